#pragma once

#include <vector>

#include "core/signals/clip.h"
#include "extract/clip/unity/unity_yaml.h"

namespace framewise {

/// Each CapsuleCollider and CharacterController, at the size that its transforms give it. The body's own is a
/// CharacterController if there is one, and otherwise the solid, upright collider nearest the top of the hierarchy.
[[nodiscard]] std::vector<Capsule> find_unity_colliders(const std::vector<UnityObject>& objects);

}  // namespace framewise
