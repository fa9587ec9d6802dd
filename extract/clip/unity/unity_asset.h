#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

/// The clips, avatars and colliders in a Unity text asset: `.anim`, `.asset` or `.prefab`.
[[nodiscard]] ClipFile read_unity_asset(const Path& file, const ClipOptions& options);

}  // namespace framewise
