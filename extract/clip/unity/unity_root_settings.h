// The settings of Unity's Animation tab that change what a clip's curves do to the game object.
#pragma once

#include "extract/clip/clip_file.h"

namespace framewise {

struct UnityRootSettings {
    bool is_mirrored = false;
    /// Bake Into Pose: that part of the motion shifts the pose, and leaves the game object where it is.
    bool bakes_level = false;
    bool bakes_rise = false;
    bool bakes_turn = false;
};

/// Mirrors the track, and says which of its figures Unity does not apply. A root that the user named is followed as it
/// is.
void apply_root_settings(const UnityRootSettings& settings, const ClipOptions& options, RootTrack& track);

}  // namespace framewise
