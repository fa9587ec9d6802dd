#include "locomotion/controller/controller.h"

#include <algorithm>
#include <utility>

namespace framewise {
namespace {

/// The capsule is swept this far above the feet, in metres, so that it never starts a sweep touching the ground.
constexpr double kSkin = 0.002;
/// A corner of three planes takes three slides.
constexpr int kMostSlides = 3;

}  // namespace

Controller::Controller(std::map<Field, double> constants, const Collision& world, Vec3 feet)
    : constants_(std::move(constants)), world_(&world), feet_(feet), stamina_(constant(Field::StaminaMax)) {
    settle_on_ground(kSkin);
}

void Controller::step(const ControllerInput& input, double seconds) {
    spent_this_step_ = false;
    start_actions(input);
    const bool was_grounded = grounded_;
    const Vec3 move = grounded_ ? travel_on_ground(input, seconds) : travel_in_air(seconds);
    move_and_slide(move);
    if (was_grounded) {
        settle_on_ground(constant(Field::StepHeight));
    } else if (velocity_.y <= 0) {
        settle_on_ground(kSkin);
    }
    if (!grounded_) {
        state_ = velocity_.y > 0 ? MoveState::Jump : MoveState::Fall;
    } else if (!was_grounded) {
        state_ = MoveState::Idle;
    }
    if (!spent_this_step_) rest(seconds);
}

void Controller::start_actions(const ControllerInput& input) {
    if (length(input.move) > 0) facing_ = input.move;
    const bool pressed = input.sprint && !sprint_was_held_;
    sprint_was_held_ = input.sprint;
    if (!input.sprint) exhausted_ = false;
    if (!grounded_) return;
    if (input.jump) {
        velocity_.y = std::sqrt(2 * constant(Field::Gravity) * constant(Field::JumpHeight));
        grounded_ = false;
        dash_left_ = 0;
    } else if (pressed && dash_left_ <= 0 && stamina_ >= constant(Field::DashStamina)) {
        spend(constant(Field::DashStamina));
        dash_left_ = constant(Field::DashSeconds);
    }
}

Vec3 Controller::travel_on_ground(const ControllerInput& input, double seconds) {
    // A dash that ends within a step hands the rest of it on, so that its length is the same at any step rate.
    const double dashing = std::min(dash_left_, seconds);
    dash_left_ -= dashing;
    const double remaining = seconds - dashing;

    double speed = 0;
    state_ = MoveState::Idle;
    if (length(input.move) > 0 && input.sprint && !exhausted_) {
        state_ = MoveState::Sprint;
        speed = constant(Field::SprintSpeed);
        if (remaining > 0) spend(constant(Field::SprintStaminaPerSecond) * remaining);
        exhausted_ = stamina_ <= 0;
    } else if (length(input.move) > 0) {
        state_ = input.walk ? MoveState::Walk : MoveState::Run;
        speed = constant(input.walk ? Field::WalkSpeed : Field::RunSpeed);
    }
    if (dashing > remaining) state_ = MoveState::Dash;
    const Vec3 move = facing_ * (constant(Field::DashSpeed) * dashing + speed * remaining);
    velocity_ = move / seconds;
    return move;
}

Vec3 Controller::travel_in_air(double seconds) {
    // By the mean velocity over the step, which is exact. Either end's would miss the apex by centimetres.
    const Vec3 before = velocity_;
    velocity_.y -= constant(Field::Gravity) * seconds;
    return (before + velocity_) * (seconds / 2);
}

std::optional<SweepHit> Controller::sweep(Vec3 move) const {
    return world_->sweep({constant(Field::CapsuleHeight), constant(Field::CapsuleRadius)}, feet_ + Vec3{0, kSkin, 0},
                         move);
}

bool Controller::is_walkable(Vec3 normal) const {
    return normal.y >= std::cos(constant(Field::MaxWalkableSlope));
}

void Controller::move_and_slide(Vec3 move) {
    for (int slide = 0; slide < kMostSlides && length(move) > 0; ++slide) {
        const std::optional<SweepHit> hit = sweep(move);
        if (!hit) {
            feet_ = feet_ + move;
            return;
        }
        feet_ = feet_ + move * hit->fraction + hit->normal * kSkin;
        Vec3 normal = hit->normal;
        // To a body on its feet, ground that is too steep is a wall.
        if (grounded_ && !is_walkable(normal) && length(level(normal)) > 0)
            normal = level(normal) / length(level(normal));
        const Vec3 left = move * (1 - hit->fraction);
        move = left - normal * dot(left, normal);
        if (!grounded_) velocity_ = velocity_ - normal * std::min(dot(velocity_, normal), 0.0);
        if (!grounded_ && is_walkable(normal)) velocity_.y = std::min(velocity_.y, 0.0);
    }
}

void Controller::settle_on_ground(double reach) {
    const double down = reach + 2 * kSkin;
    const std::optional<SweepHit> hit = sweep({0, -down, 0});
    grounded_ = hit && is_walkable(hit->normal);
    if (!grounded_) {
        dash_left_ = 0;
        return;
    }
    feet_.y += kSkin - down * hit->fraction;
    velocity_.y = 0;
}

void Controller::spend(double cost) {
    stamina_ = std::max(stamina_ - cost, 0.0);
    rested_ = 0;
    spent_this_step_ = true;
}

void Controller::rest(double seconds) {
    rested_ += seconds;
    const double refilling = std::clamp(rested_ - constant(Field::StaminaRefillDelaySeconds), 0.0, seconds);
    stamina_ = std::min(stamina_ + constant(Field::StaminaRefillPerSecond) * refilling, constant(Field::StaminaMax));
}

}  // namespace framewise
