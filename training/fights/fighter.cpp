#include "training/fights/fighter.h"

#include <algorithm>

namespace framewise::training {

Fighter::Fighter(const Rules& rules, Dice& dice, bool is_player, cv::Point3f start)
    : look(random_look(dice, rules, is_player)),
      shown{look.rest},
      place(start),
      is_dummy(!is_player && dice.odds(0.1)),
      rules_(&rules),
      dice_(&dice),
      pose_(look.rest),
      age_(dice.real(0, 99)) {}

void Fighter::play(Doing what) {
    doing = what;
    clock_ = 0;
    keys_ = {{0, pose_}};
    blows_.clear();
    charge_ = {};
    smear_ = 0;
    is_struck_pose_shown_ = false;
}

void Fighter::add_key(float ticks, const Pose& pose) {
    keys_.push_back({keys_.back().time + std::max(std::round(ticks), 1.0F), pose});
}

void Fighter::add_blow() {
    Dice& dice = *dice_;
    Pose strike = pose_near(look.rest, dice.real(0.25, 0.7), dice);
    strike[dice.pick({kArm, kArm, kThigh})] = dice.real(1.2, 2);
    add_key(dice.real(1, 5), strike);
    blows_.push_back(keys_.back().time);
}

void Fighter::recover(float ticks) {
    if (!rules_->animation.snaps_back) return add_key(ticks, look.rest);
    add_key(ticks, (keys_.back().pose + look.rest) * 0.5F);
    add_key(1, look.rest);
}

void Fighter::attack(bool is_follow_up) {
    Dice& dice = *dice_;
    const AnimationRules& animation = rules_->animation;
    if (animation.snaps) pose_ = pose_near(look.rest, 0.3F, dice);
    play(Doing::Attacking);
    throws = dice.odds(rules_->habits.throwing);
    add_key(dice.real(1, is_follow_up ? 5 : 12) * animation.pace, pose_near(look.rest, 0.55F, dice));
    if (!is_follow_up && dice.odds(rules_->habits.charging)) {
        charge_[0] = keys_.back().time;
        add_key(dice.real(5, 30), Pose(keys_.back().pose));
        charge_[1] = keys_.back().time;
        if (dice.odds(0.3)) return add_key(dice.real(5, 15), look.rest);  // A feint.
    }
    add_blow();
    for (int more = dice.maybe(rules_->habits.many_hits, dice.whole(1, 3)); more > 0; --more) {
        if (dice.odds(0.5)) add_key(dice.real(1, 5), pose_near(keys_.back().pose, 0.4F, dice));
        add_blow();
    }
    const Pose strike = keys_.back().pose;
    if (animation.strike_hold > 0) add_key(dice.real(0.4, 1) * static_cast<float>(animation.strike_hold), strike);
    add_key(dice.real(2, 8), pose_near(strike, dice.pick({0.06F, 0.2F, 0.5F, 0.5F}), dice));
    recover(dice.real(5, 18) * animation.pace);
    if (!is_airborne()) velocity.x = shown.facing * animation.lunge * dice.real(0, 1);
    if (is_airborne() && dice.odds(rules_->habits.hanging)) hanging_ = keys_.back().time;
    wait_ = 0;
}

void Fighter::jump() {
    velocity = {shown.facing * dice_->real(-0.015, 0.03), -dice_->real(0.04, 0.085)};
    place.y = -1e-3F;
    play(Doing::Nothing);
    wait_ = 0;
    add_key(dice_->real(2, 8), pose_near(look.rest, 0.5F, *dice_));
    add_key(dice_->real(8, 25), pose_near(keys_.back().pose, dice_->maybe(0.6, 0.4F), *dice_));
}

void Fighter::walk(float way) {
    doing = Doing::Walking;
    wait_ = 0;
    velocity.x = way * dice_->real(0.02, 0.08);
}

void Fighter::stand() {
    doing = Doing::Nothing;
    velocity.x = 0;
}

void Fighter::reel(bool guards, int ticks) {
    Dice& dice = *dice_;
    reeled_from_ = shown.pose;
    reeling_ = ticks;
    reeled_ = 0;
    const float size = is_dummy ? 0.08F : dice.real(0.15, guards ? 0.3 : 0.7);
    pose_ = pose_near(look.rest, size, dice);
    pose_[kLean] -= size;
    play(Doing::Reeling);
    add_key(dice.real(2, 9), pose_near(pose_, size * dice.pick({0.0F, 0.5F, 0.8F, 0.8F}), dice));
    recover(dice.real(8, 22));
    hanging_ = 0;
    wait_ = std::min(wait_, static_cast<float>(rules_->animation.most_hold));
    if (ticks == 0) show();
}

bool Fighter::strikes() {
    if (blows_.empty() || clock_ < blows_.front() - 1e-3F) return false;
    if (!is_struck_pose_shown_) {
        is_struck_pose_shown_ = true;
        smear_ = rules_->animation.has_smear ? 1 : 0;
        show();
        if (!rules_->animation.hits_on_new_pose) blows_.front() += std::floor(dice_->real(0, wait_));
        if (clock_ < blows_.front() - 1e-3F) return false;
    }
    is_struck_pose_shown_ = false;
    blows_.erase(blows_.begin());
    return true;
}

void Fighter::animate() {
    const AnimationRules& animation = rules_->animation;
    const auto next = std::ranges::find_if(keys_, [&](const Key& key) { return key.time > clock_; });
    if (next != keys_.end()) {
        const Key& last = next[-1];
        const float done = (clock_ - last.time) / (next->time - last.time);
        // A curve that starts steeply would leap in the first hundredth of a tick.
        const float eased = animation.easing < 1 ? 1 - std::pow(1 - done, 1 / animation.easing)
                                                 : std::lerp(done, done * done, animation.easing - 1);
        pose_ = last.pose + (next->pose - last.pose) * eased;
        if (next->pose != last.pose && blows_.empty() && animation.most_hold == 1) smear_ *= 0.9F;
        return;
    }
    if (!keys_.empty()) doing = doing == Doing::Walking ? doing : Doing::Nothing;
    keys_.clear();
    smear_ = 0;
    Pose wanted = look.rest;
    for (int joint = 0; joint < kJoints && !is_dummy; ++joint)
        wanted[joint] += look.sway[joint] * animation.idling * std::sin(age_ * animation.tempo + look.sway[joint]);
    const Pose stride{0.05F, 0, 0.3F, 0.5F, 0.2F, -0.5F, 0.2F, -0.7F, 0.3F, 0.7F, 0.3F, 0};
    pose_ = doing == Doing::Walking ? wanted + stride * std::sin(age_ * 0.25F) : wanted;
}

void Fighter::show() {
    const AnimationRules& animation = rules_->animation;
    if (shown.pose != pose_) shown.redrawn += dice_->normal(animation.redrawing);
    shown.pose = pose_;
    shown.smear = smear_ > 0.3F ? smear_ : 0;
    if (!animation.cloth_runs && animation.idling > 0 && !is_dummy) shown.cloth_clock = age_;
    wait_ = static_cast<float>(dice_->whole(animation.least_hold, animation.most_hold));
    if (doing == Doing::Nothing && !is_airborne()) wait_ *= static_cast<float>(animation.idle_hold);
    if (animation.most_hold > 1) smear_ *= 0.5F;
}

bool Fighter::move(float rate) {
    hanging_ -= rate;
    if (hanging_ > 0) return false;
    place += cv::Point3f(velocity.x, velocity.y, 0) * rate;
    if (doing != Doing::Walking && !is_airborne()) velocity.x *= std::pow(rules_->animation.friction, rate);
    if (std::abs(velocity.x) < 0.002F) velocity.x = 0;
    if (is_airborne()) velocity.y += 0.0055F * rate;
    if (is_airborne() && doing == Doing::Nothing && velocity.y > 0 && dice_->odds(0.05 * rate * rules_->habits.hanging))
        hanging_ = dice_->real(6, 30);  // From a ledge.
    if (place.y <= 0) return false;
    place.y = velocity.y = 0;
    return true;
}

bool Fighter::advance(float rate) {
    if (rate > 0) {
        clock_ += rate;
        age_ += rate;
        wait_ -= rate;
        animate();
        const bool is_smooth = rules_->animation.most_hold == 1;
        if (is_smooth || (wait_ < 1e-3F && !is_struck_pose_shown_)) show();
    }
    if (reeled_ < reeling_) {
        ++reeled_;
        const float left = 1 - static_cast<float>(reeled_) / static_cast<float>(reeling_);
        if (reeled_ % rules_->animation.least_hold == 0 || reeled_ == 1)
            shown.pose = pose_ + (reeled_from_ - pose_) * (left * left);
    }
    return move(rate);
}

}  // namespace framewise::training
