// Whose a clip, an avatar or a collider is, going by its name.
#pragma once

#include <optional>
#include <string>

#include "locomotion/profile/profile_file.h"

namespace framewise {

/// The profile's own rules, and for each other field that a clip can show, one that reads its figure off its action.
[[nodiscard]] std::vector<ClipRule> clip_rules_of(const Profile& profile);

/// The clip of the profile's that this file or animation name stands for, spelled as the profile spells it. An
/// exporter's prefix ("Armature|", "Model@") and any extension are passed over; other words mean that it is not a
/// body's clip.
[[nodiscard]] std::optional<std::string> profile_clip_in(const Profile& profile, const std::string& name);

/// The one body type that the name mentions, by either of its names; null for none or several.
[[nodiscard]] const BodyType* body_mentioned_in(const Profile& profile, const std::string& name);

}  // namespace framewise
