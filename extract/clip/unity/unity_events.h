// Unity's animation events. A clip's own count seconds; those in a model's .meta count shares of the clip.
#pragma once

#include <functional>

#include "extract/clip/unity/unity_yaml.h"

namespace framewise {

/// The list under `key`, with each time as it is written.
[[nodiscard]] std::vector<ClipEvent> read_unity_events(const UnityBlock& clip, std::string_view key);

/// As `add_clip`, with the clip's events. If it has any, it is kept even where its root cannot be followed.
void add_clip_with_events(ClipFile& contents, ClipTiming timing, const std::function<RootTrack()>& read);

}  // namespace framewise
