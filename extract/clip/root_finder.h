#pragma once

#include <functional>
#include <string>

#include "extract/clip/clip_file.h"

namespace framewise {

struct Rig;

/// Why one clip cannot be measured. The file's other clips still can.
struct UnusableClip {
    std::string why;
};

/// Throws an `UnusableClip` for a span that is empty, backwards or absurdly long.
void require_span(double start, double stop);

/// Follows the rig's root through its clip: the node that the options name, or else the topmost node that carries
/// the skeleton's travel, or the hips where nothing travels. Throws an `UnusableClip`.
[[nodiscard]] RootTrack track_root(Rig rig, const ClipOptions& options);

/// Adds the clip that `read` returns, or the reason it throws.
void add_clip(ClipFile& contents, const std::string& name, const std::function<RootTrack()>& read);

}  // namespace framewise
