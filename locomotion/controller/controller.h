// The reference character controller: a kinematic capsule in fixed steps that sets no movement number of its own.
// It walks, runs, dashes, sprints, jumps and falls, and keeps the stamina for those.
#pragma once

#include <map>

#include "core/field.h"
#include "locomotion/controller/collision.h"

namespace framewise {

enum class MoveState { Idle, Walk, Run, Dash, Sprint, Jump, Fall };

struct ControllerInput {
    Vec3 move{};  ///< Level, in the world, of length 0 or 1.
    bool walk = false;
    bool sprint = false;  ///< Pressing it dashes, and holding it sprints on.
    bool jump = false;    ///< For this step alone.
};

class Controller {
public:
    /// `constants` has every locomotion and stamina field. `world` must outlive the controller.
    Controller(std::map<Field, double> constants, const Collision& world, Vec3 feet);

    void step(const ControllerInput& input, double seconds);

    [[nodiscard]] Vec3 feet() const { return feet_; }
    [[nodiscard]] double stamina() const { return stamina_; }
    [[nodiscard]] MoveState state() const { return state_; }

private:
    [[nodiscard]] double constant(Field field) const { return constants_.at(field); }
    [[nodiscard]] std::optional<SweepHit> sweep(Vec3 move) const;
    [[nodiscard]] bool is_walkable(Vec3 normal) const;

    void start_actions(const ControllerInput& input);
    Vec3 travel_on_ground(const ControllerInput& input, double seconds);
    Vec3 travel_in_air(double seconds);
    void move_and_slide(Vec3 move);
    void settle_on_ground(double reach);
    void spend(double cost);
    void rest(double seconds);

    std::map<Field, double> constants_;
    const Collision* world_;
    Vec3 feet_;
    Vec3 velocity_;
    Vec3 facing_{0, 0, -1};
    MoveState state_ = MoveState::Idle;
    bool grounded_ = false;
    bool sprint_was_held_ = false;
    bool exhausted_ = false;  ///< Ran out while sprinting, and has not let go since.
    bool spent_this_step_ = false;
    double dash_left_ = 0;
    double stamina_;
    double rested_ = 0;  ///< Seconds since the last cost.
};

}  // namespace framewise
