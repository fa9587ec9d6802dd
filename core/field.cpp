#include "core/field.h"

#include <array>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

using enum Field;
constexpr Topic kBody = Topic::Locomotion;
constexpr Topic kStamina = Topic::Stamina;

constexpr auto kFields = std::to_array<FieldInfo>({
    {WalkSpeed, "walkSpeed", "m/s", kBody, "walk", "the steady walking speed"},
    {RunSpeed, "runSpeed", "m/s", kBody, "run", "the steady running speed"},
    {SprintSpeed, "sprintSpeed", "m/s", kBody, "sprint", "the steady sprinting speed"},
    {DashSpeed, "dashSpeed", "m/s", kBody, "dash", "the speed of a dash"},
    {DashSeconds, "dashSeconds", "s", kBody, "dash", "the duration of a dash"},
    {ClimbSpeed, "climbSpeed", "m/s", kBody, "climb", "the speed of climbing straight up"},
    {ClimbJumpHeight, "climbJumpHeight", "m", kBody, "climbJump", "the height gained by a jump on a wall"},
    {ClimbJumpSeconds, "climbJumpSeconds", "s", kBody, "climbJump", "the duration of a jump on a wall"},
    {SwimSpeed, "swimSpeed", "m/s", kBody, "swim", "the steady swimming speed"},
    {SwimDashSpeed, "swimDashSpeed", "m/s", kBody, "swimDash", "the speed of a dash in water"},
    {DrownSeconds, "drownSeconds", "s", kBody, "drown", "the time it takes to drown"},
    {JumpHeight, "jumpHeight", "m", kBody, "jump", "the height of a jump's apex"},
    {Gravity, "gravity", "m/s²", kBody, "fall", "the acceleration of a fall"},
    {GlideForwardSpeed, "glideForwardSpeed", "m/s", kBody, "glide", "the level speed of a glide"},
    {GlideSinkSpeed, "glideSinkSpeed", "m/s", kBody, "glide", "the speed at which a glide sinks"},
    {GlideMinHeight, "glideMinHeight", "m", kBody, "glideOpen", "the least height at which the glider opens"},
    {PlungeSpeed, "plungeSpeed", "m/s", kBody, "plunge", "the speed of a plunge"},
    {StepHeight, "stepHeight", "m", kBody, "step", "the highest step that is walked up"},
    {MaxWalkableSlope, "maxWalkableSlope", "rad", kBody, "slope", "the steepest slope that is walked up"},
    {SwimDepth, "swimDepth", "m", kBody, "wade", "the depth at which wading becomes swimming"},
    {SlideSpeed, "slideSpeed", "m/s", kBody, "slide", "the speed of a slide down ground too steep to stand on"},
    {CapsuleHeight, "capsuleHeight", "m", kBody, "capsule", "the height of the body's capsule"},
    {CapsuleRadius, "capsuleRadius", "m", kBody, "capsule", "the radius of the body's capsule"},
    {StaminaMax, "staminaMax", "stamina", kStamina, "refill", "the stamina that a full meter holds"},
    {StaminaRefillPerSecond, "staminaRefillPerSecond", "stamina/s", kStamina, "refill", "the rate of the refill"},
    {StaminaRefillDelaySeconds, "staminaRefillDelaySeconds", "s", kStamina, "refill", "the wait before the refill"},
    {DashStamina, "dashStamina", "stamina", kStamina, "dash", "the cost of a dash"},
    {SprintStaminaPerSecond, "sprintStaminaPerSecond", "stamina/s", kStamina, "sprint", "the cost of sprinting"},
    {ClimbJumpStamina, "climbJumpStamina", "stamina", kStamina, "climbJump", "the cost of a jump on a wall"},
    {ClimbStartStamina, "climbStartStamina", "stamina", kStamina, "climb", "the stamina needed to start a climb"},
    {ClimbStaminaPerSecond, "climbStaminaPerSecond", "stamina/s", kStamina, "climb", "the cost of climbing"},
    {SwimStrokeStamina, "swimStrokeStamina", "stamina", kStamina, "swim", "the cost of a swimming stroke"},
    {SwimStrokeSeconds, "swimStrokeSeconds", "s", kStamina, "swim", "the time from one stroke to the next"},
    {SwimDashStamina, "swimDashStamina", "stamina", kStamina, "swimDash", "the cost of starting a dash in water"},
    {SwimDashStaminaPerSecond, "swimDashStaminaPerSecond", "stamina/s", kStamina, "swimDash",
     "the cost of dashing in water"},
    {GlideStaminaPerSecond, "glideStaminaPerSecond", "stamina/s", kStamina, "glide", "the cost of gliding"},
    {TreadStaminaPerSecond, "treadStaminaPerSecond", "stamina/s", kStamina, "tread", "the cost of treading water"},
    {Hitlag, "hitlag", "ticks", Topic::Hitlag, "attack", "the length of the halt when an attack lands"},
    {FrameCount, "frameCount", "ticks", Topic::FrameData, "count", "the time between two events, less any hitlag"},
});

constexpr bool follows_the_enum() {
    for (size_t i = 0; i < kFields.size(); ++i) {
        if (static_cast<size_t>(kFields[i].field) != i) return false;
    }
    return kFields.back().field == FrameCount;
}
static_assert(follows_the_enum());

}  // namespace

std::span<const FieldInfo> all_fields() {
    return kFields;
}

std::vector<Field> fields_of(Topic topic) {
    std::vector<Field> fields;
    for (const FieldInfo& entry : kFields) {
        if (entry.topic == topic) fields.push_back(entry.field);
    }
    return fields;
}

const FieldInfo& info(Field field) {
    return kFields.at(static_cast<size_t>(field));
}

std::string name_of(Field field) {
    return std::string(info(field).name);
}

std::string name_of(Topic topic) {
    constexpr std::array kNames{"locomotion", "stamina", "hitlag", "frame data"};
    return kNames.at(static_cast<size_t>(topic));
}

bool is_in_the_table(Field field) {
    return info(field).topic == Topic::Locomotion || info(field).topic == Topic::Stamina;
}

Field table_field_named(std::string_view name, const std::string& file) {
    std::vector<std::string> known;
    for (const FieldInfo& entry : kFields) {
        if (!is_in_the_table(entry.field)) continue;
        if (same_ignoring_case(entry.name, trim(name))) return entry.field;
        known.emplace_back(entry.name);
    }
    throw Error(file, unknown_name("field", name, known));
}

}  // namespace framewise
