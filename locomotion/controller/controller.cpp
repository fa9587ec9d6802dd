#include "locomotion/controller/controller.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "locomotion/controller/capsule_mover.h"
#include "locomotion/controller/stamina_meter.h"

namespace framewise {
namespace {

using enum Field;
using enum MoveState;

constexpr Vec3 kUp{0, 1, 0};
/// Seconds or metres under which a remainder is rounding.
constexpr double kNothing = 1e-9;
/// A move is into a wall if it is within 60 degrees of straight at it.
constexpr double kHeadOn = 0.5;

class Numbers {
public:
    explicit Numbers(const Controller::Constants& constants) {
        for (size_t i = 0; i < values_.size(); ++i) {
            const auto found = constants.find(static_cast<Field>(i));
            if (found == constants.end() || !std::isfinite(found->second) || found->second < 0)
                throw std::invalid_argument("a controller needs every field of the table, finite and not negative");
            values_[i] = found->second;
        }
    }

    double operator[](Field field) const { return values_[static_cast<size_t>(field)]; }

private:
    std::array<double, static_cast<size_t>(Hitlag)> values_{};
};

/// Takes up to one step from a timer. An action that ends within a step hands the rest of it on, so that its length is
/// the same at any step rate.
double take(double& left, double seconds) {
    const double taken = std::min(left, seconds);
    left = left - taken < kNothing ? 0 : left - taken;
    return taken;
}

}  // namespace

class Controller::Body {
public:
    Body(const Constants& constants, const Collision& world, Vec3 feet, std::optional<double> stamina)
        : table(constants),
          mover(world, {{table[CapsuleHeight], table[CapsuleRadius]}, table[StepHeight], table[MaxWalkableSlope]},
                feet),
          meter({table[StaminaMax], table[StaminaRefillPerSecond], table[StaminaRefillDelaySeconds]},
                stamina.value_or(table[StaminaMax])),
          world_(world),
          last_dry_(feet) {
        land_or_fall();
    }

    void step(const ControllerInput& input, double seconds) {
        input_ = input;
        input_.move = unit(level(input.move));
        seconds_ = seconds;
        if (is_moving()) facing_ = input_.move;
        sprint_pressed_ = input.sprint && !std::exchange(sprint_was_held_, true);
        if (!input.sprint) sprint_was_held_ = exhausted_ = false;
        if (!is_moving_into(wall_)) has_let_go_ = false;
        act();
        meter.end_step(seconds, is_any({Idle, Walk, Run, Dash, Sprint, Jump, Fall, Plunge, Slide}));
    }

    const Numbers table;
    CapsuleMover mover;
    StaminaMeter meter;
    MoveState state = Fall;

private:
    void act() {
        if (state == Drown) return drown();
        if (is_any({Swim, SwimDash})) return swim();
        if (is_any({Climb, ClimbJump})) return climb();
        if (is_any({Jump, Fall, Glide, Plunge})) return fly();
        if (state == Slide) return slide();
        if (!input_.jump) return travel_on_ground();
        jump();
    }

    [[nodiscard]] bool is_any(std::initializer_list<MoveState> states) const {
        return std::ranges::count(states, state) > 0;
    }
    [[nodiscard]] bool is_moving() const { return length(input_.move) > 0; }
    [[nodiscard]] bool is_moving_into(Vec3 normal) const { return dot(input_.move, unit(level(normal))) < -kHeadOn; }
    [[nodiscard]] double gait_speed() const { return table[input_.walk ? WalkSpeed : RunSpeed]; }

    /// How far the feet are under the depth that is waded to.
    [[nodiscard]] double out_of_depth() const {
        const std::optional<double> water = world_.water_level(mover.feet());
        return water ? *water - table[SwimDepth] - mover.feet().y : -INFINITY;
    }

    void enter(MoveState next) {
        state = next;
        action_left_ = 0;
        air_speed_ = length(level(velocity_));
    }

    /// Sets the state by what the body is now in or on, looking `reach` down for ground.
    void land_or_fall(double reach = 0) {
        const bool stands = velocity_.y <= 0 && mover.settle(reach);
        if (out_of_depth() > kNothing) return enter(Swim);
        if (stands) {
            if (!is_any({Idle, Walk, Run, Dash, Sprint})) enter(Idle);
            velocity_.y = 0;
            last_dry_ = mover.feet();
            has_let_go_ = false;
        } else if (const std::optional<Vec3> steep = velocity_.y <= 0 ? mover.settle_on_steep(reach) : std::nullopt) {
            wall_ = *steep;
            enter(Slide);
        } else if (!is_any({Glide, Plunge})) {
            if (!is_any({Jump, Fall})) enter(Fall);
            state = velocity_.y > 0 ? Jump : Fall;
        }
    }

    bool grab(const std::optional<SweepHit>& hit) {
        if (!hit || !hit->climbable || mover.is_walkable(hit->normal) || !is_moving_into(hit->normal)) return false;
        if (has_let_go_ || meter.is_empty() || meter.level() < table[ClimbStartStamina]) return false;
        wall_ = hit->normal;
        velocity_ = {};
        enter(Climb);
        return true;
    }

    void travel_on_ground() {
        if (sprint_pressed_ && action_left_ == 0 && meter.pay(table[DashStamina])) action_left_ = table[DashSeconds];
        const double dashing = take(action_left_, seconds_);
        const double remaining = seconds_ - dashing;
        exhausted_ = input_.sprint && (exhausted_ || meter.is_empty());
        double speed = 0;
        state = Idle;
        if (is_moving() && input_.sprint && !exhausted_) {
            state = Sprint;
            speed = table[SprintSpeed];
            meter.spend(table[SprintStaminaPerSecond] * remaining);
        } else if (is_moving()) {
            state = input_.walk ? Walk : Run;
            speed = gait_speed();
        }
        if (dashing > remaining) state = Dash;
        const Vec3 move = facing_ * (table[DashSpeed] * dashing + speed * remaining);
        velocity_ = move / seconds_;
        if (!grab(mover.walk(move))) land_or_fall(table[StepHeight]);
    }

    void jump() {
        velocity_.y = std::sqrt(2 * table[Gravity] * table[JumpHeight]);
        enter(Jump);
        input_.jump = false;
        fly();
    }

    [[nodiscard]] bool has_room_to_glide() const {
        const std::optional<double> water = world_.water_level(mover.feet());
        return mover.feet().y - water.value_or(-INFINITY) >= table[GlideMinHeight] &&
               !mover.sweep(kUp * -table[GlideMinHeight]);
    }

    void fly() {
        if (input_.plunge) {
            state = Plunge;
        } else if (state == Glide) {
            if (input_.jump || input_.drop || meter.is_empty()) enter(Fall);
        } else if (input_.jump && state != Plunge && !meter.is_empty() && has_room_to_glide()) {
            state = Glide;
        }
        Vec3 move;
        if (state == Plunge) {
            velocity_ = kUp * -table[PlungeSpeed];
            move = velocity_ * seconds_;
        } else if (state == Glide) {
            meter.spend(table[GlideStaminaPerSecond] * seconds_);
            velocity_ = input_.move * table[GlideForwardSpeed] - kUp * table[GlideSinkSpeed];
            move = velocity_ * seconds_;
        } else {
            if (is_moving()) velocity_ = input_.move * std::max(air_speed_, gait_speed()) + kUp * velocity_.y;
            // By the mean velocity over the step, which is exact. Either end's would miss the apex by centimetres.
            move = (velocity_ - kUp * (table[Gravity] * seconds_ / 2)) * seconds_;
            velocity_.y -= table[Gravity] * seconds_;
        }
        const std::optional<SweepHit> hit = mover.slide(move);
        if (state != Plunge && grab(hit)) return;
        if (hit && (hit->normal.y < -kHeadOn || mover.is_walkable(hit->normal)))
            velocity_.y = std::min(velocity_.y, 0.0);
        land_or_fall();
    }

    void slide() {
        if (grab(mover.sweep(wall_ * -table[CapsuleRadius]))) return;
        const Vec3 from = mover.feet();
        velocity_ = unit(wall_ * wall_.y - kUp) * table[SlideSpeed];
        mover.slide(velocity_ * seconds_);
        // Wedged between two steep faces, it has no other way out.
        if (input_.jump && from.y - mover.feet().y < -velocity_.y * seconds_ / 2) return jump();
        land_or_fall(table[SlideSpeed] * seconds_);
    }

    void climb() {
        if (input_.drop || (meter.is_empty() && action_left_ == 0)) {
            has_let_go_ = true;
            enter(Fall);
            return fly();
        }
        if (input_.jump && action_left_ == 0 && meter.pay(table[ClimbJumpStamina]))
            action_left_ = table[ClimbJumpSeconds];
        const double jumping = take(action_left_, seconds_);
        const double climbing = is_moving() ? seconds_ - jumping : 0;
        state = 2 * jumping > seconds_ ? ClimbJump : Climb;
        meter.spend(table[ClimbStaminaPerSecond] * climbing);

        const Vec3 outwards = unit(level(wall_));
        const Vec3 upwards = unit(kUp - wall_ * wall_.y);
        const double into = -dot(input_.move, outwards);
        Vec3 move = (upwards * into + input_.move + outwards * into) * (table[ClimbSpeed] * climbing);
        if (jumping > 0) move = move + upwards * (table[ClimbJumpHeight] * jumping / table[ClimbJumpSeconds]);
        if (length(move) > 0) move_on_wall(move);
    }

    void move_on_wall(Vec3 move) {
        const Vec3 from = mover.feet();
        const std::optional<SweepHit> met = mover.slide(move);
        const Vec3 moved = mover.feet();
        const bool has_met_another = met && !mover.is_walkable(met->normal) && length(level(met->normal)) > kHeadOn;
        const std::optional<SweepHit> hold =
            has_met_another ? met : mover.advance(wall_ * -(table[CapsuleRadius] + length(move)));
        if (hold && !hold->climbable && !mover.is_walkable(hold->normal)) return mover.place(from);
        if (!hold) mover.place(moved);
        // Over the top, off the end, or down at the foot or in the water.
        const bool is_down = move.y < 0 && (out_of_depth() > 0 || mover.settle(0));
        if (!hold || is_down || mover.is_walkable(hold->normal)) return land_or_fall(hold ? table[StepHeight] : 0);
        wall_ = hold->normal;
    }

    void swim() {
        if (meter.is_empty()) {
            state = Drown;
            action_left_ = table[DrownSeconds];
            return drown();
        }
        const bool dashes = is_moving() && input_.sprint;
        stroke_left_ -= seconds_;
        if (dashes) {
            meter.spend((state == SwimDash ? 0 : table[SwimDashStamina]) + table[SwimDashStaminaPerSecond] * seconds_);
        } else if (!is_moving()) {
            meter.spend(table[TreadStaminaPerSecond] * seconds_);
        } else if (stroke_left_ < -kNothing) {
            meter.spend(table[SwimStrokeStamina]);
            stroke_left_ += table[SwimStrokeSeconds];
        }
        stroke_left_ = std::max(stroke_left_, 0.0);
        state = dashes ? SwimDash : Swim;
        velocity_ = input_.move * table[dashes ? SwimDashSpeed : SwimSpeed];
        mover.advance(kUp * std::clamp(out_of_depth(), 0.0, table[SwimSpeed] * seconds_));
        mover.lose_footing();
        if (grab(mover.walk(velocity_ * seconds_))) return;
        if (out_of_depth() < -kNothing) land_or_fall(table[StepHeight]);
    }

    /// Once drowned, the body is back where it last stood, rested.
    void drown() {
        if (2 * take(action_left_, seconds_) >= seconds_) return;
        mover.place(last_dry_);
        meter.fill();
        velocity_ = {};
        land_or_fall();
    }

    const Collision& world_;
    ControllerInput input_;
    double seconds_ = 0;
    Vec3 velocity_;
    Vec3 facing_{0, 0, -1};
    Vec3 wall_;  ///< The normal of what it climbs or slides down.
    Vec3 last_dry_;
    double air_speed_ = 0;    ///< The level speed at which it left the ground.
    double action_left_ = 0;  ///< Seconds of a dash, a climb jump or drowning.
    double stroke_left_ = 0;
    bool sprint_was_held_ = false;
    bool sprint_pressed_ = false;
    bool exhausted_ = false;   ///< Ran out while sprinting, and has not let go since.
    bool has_let_go_ = false;  ///< Of a wall, and is still moving into it.
};

Controller::Controller(const Constants& constants, const Collision& world, Vec3 feet, std::optional<double> stamina)
    : body_(std::make_unique<Body>(constants, world, feet, stamina)) {}
Controller::Controller(Controller&&) noexcept = default;
Controller& Controller::operator=(Controller&&) noexcept = default;
Controller::~Controller() = default;

void Controller::step(const ControllerInput& input, double seconds) {
    body_->step(input, seconds);
}
Vec3 Controller::feet() const {
    return body_->mover.feet();
}
double Controller::stamina() const {
    return body_->meter.level();
}
MoveState Controller::state() const {
    return body_->state;
}

}  // namespace framewise
