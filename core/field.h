// The constants of the reference controller, which is one game's. What is measured is declared by a profile instead.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

enum class Topic { Locomotion, Stamina, Hitlag, FrameData };

enum class Field {
    WalkSpeed,
    RunSpeed,
    SprintSpeed,
    DashSpeed,
    DashSeconds,
    ClimbSpeed,
    ClimbJumpHeight,
    ClimbJumpSeconds,
    SwimSpeed,
    SwimDashSpeed,
    DrownSeconds,
    JumpHeight,
    Gravity,
    GlideForwardSpeed,
    GlideSinkSpeed,
    GlideMinHeight,
    PlungeSpeed,
    StepHeight,
    MaxWalkableSlope,
    SwimDepth,
    SlideSpeed,
    CapsuleHeight,
    CapsuleRadius,
    StaminaMax,
    StaminaRefillPerSecond,
    StaminaRefillDelaySeconds,
    DashStamina,
    SprintStaminaPerSecond,
    ClimbJumpStamina,
    ClimbStartStamina,
    ClimbStaminaPerSecond,
    SwimStrokeStamina,
    SwimStrokeSeconds,
    SwimDashStamina,
    SwimDashStaminaPerSecond,
    GlideStaminaPerSecond,
    TreadStaminaPerSecond,
    Hitlag,
    FrameCount,
};

struct FieldInfo {
    Field field;
    std::string_view name;
    std::string_view unit;
    Topic topic;
    std::string_view action;   ///< What the body does in a recording or a trial that shows it.
    std::string_view meaning;  ///< Completes "What is ...?".
};

[[nodiscard]] std::span<const FieldInfo> all_fields();
[[nodiscard]] std::vector<Field> fields_of(Topic topic);
[[nodiscard]] const FieldInfo& info(Field field);
[[nodiscard]] std::string name_of(Field field);
[[nodiscard]] std::string name_of(Topic topic);

/// Whether the table holds it. The others belong to a recording or a move, not to a body type.
[[nodiscard]] bool is_in_the_table(Field field);

/// The locomotion or stamina field of that name, in any letter case. Throws an `Error` about `file` for any other.
[[nodiscard]] Field table_field_named(std::string_view name, const std::string& file);

}  // namespace framewise
