// What `init` proposes for a game that it does not know, from the names of its clips.
#pragma once

#include "core/json.h"
#include "locomotion/table/clip_readings.h"

namespace framewise {

/// Gives each of the profile's actions the one clip whose name says so most plainly, such as Run_Fwd for "run". It
/// passes over any that goes back or aside, starts, stops or turns. Where two fit alike it proposes neither, and says
/// so.
void propose_assignments(const Profile& profile, std::vector<ClipSource>& sources, std::vector<std::string>& undecided);

/// A profile to edit, which extends `base`. It declares the usual further actions that the clips are named for.
[[nodiscard]] Json starter_profile(const std::string& name, const Profile& base,
                                   const std::vector<ClipSource>& sources);

}  // namespace framewise
