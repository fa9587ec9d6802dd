#include "combat/check/move_measures.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace framewise {
namespace {

/// The first and the last step that are set; -1 for none.
std::pair<int, int> ends_of(const std::vector<bool>& flags) {
    const auto first = std::find(flags.begin(), flags.end(), true);
    if (first == flags.end()) return {-1, -1};
    return {static_cast<int>(first - flags.begin()),
            static_cast<int>(flags.rend() - std::find(flags.rbegin(), flags.rend(), true)) - 1};
}

/// One trial, as it was played.
class Playthrough {
public:
    Playthrough(const AttackTrace& trace, std::string trial, double step_seconds)
        : trace_(trace), trial_(std::move(trial)), step_seconds_(step_seconds) {
        std::tie(first_, last_) = ends_of(trace.busy);
        contact_ = ends_of(trace.contact).first;
    }

    [[nodiscard]] bool has_contact() const { return contact_ >= 0; }

    [[nodiscard]] MeasuredTicks hitmark() const {
        if (const auto none = obstacle(trace_.contact, "contact")) return *none;
        return has_contact() ? found(contact_ - first_ + 1) : fault("the attack never lands");
    }

    [[nodiscard]] MeasuredTicks hitlag() const {
        if (MeasuredTicks hit = hitmark(); !hit.ticks) return hit;
        if (const auto none = obstacle(trace_.clock, "clock")) return *none;
        int irregular = 0;
        constexpr double kFastestPlayback = 10;
        for (int step = first_ + 1; step <= std::min(contact_, last_); ++step)
            irregular += int{is_held(step) || gain(step) > kFastestPlayback};
        if (irregular > 1 && 3 * irregular > contact_ - first_)
            return fault("even before the hit, the clock does not gain about a step's seconds in each step");
        return found(static_cast<int>(held_steps().size()));
    }

    [[nodiscard]] MeasuredTicks total() const {
        if (const auto none = obstacle(trace_.busy, "busy")) return *none;
        if (trial_ != "whiff" && trace_.contact.empty()) return *obstacle(trace_.contact, "contact");
        if (!has_contact()) return found(last_ - first_ + 1);
        const MeasuredTicks held = hitlag();
        return held.ticks ? found(last_ - first_ + 1 - *held.ticks) : held;
    }

    /// The ticks of animation that were played during a hitlag that crawls. A move that ends by its clock is that much
    /// shorter after it.
    [[nodiscard]] int crawled() const {
        double gained = 0;
        for (const int step : held_steps()) gained += gain(step);
        return static_cast<int>(std::lround(gained));
    }

    [[nodiscard]] MeasuredTicks advantage() const {
        if (const auto none = obstacle(trace_.stun, "stun")) return *none;
        const auto [first, last] = ends_of(trace_.stun);
        if (first < 0) return fault("the target is never stunned");
        if (first < std::max(contact_, first_))
            return fault(fmt::format("the target is stunned at step {}, before the attack lands", first));
        return trace_.stun.back() ? fault("the target is still stunned when the trial ends") : found(last - last_);
    }

    /// `plain` is the same trial with no second input.
    [[nodiscard]] MeasuredTicks cancel(const Playthrough& plain) const {
        if (trace_.unsupported || trace_.clock.empty()) return *obstacle(trace_.clock, "clock");
        if (const auto none = plain.obstacle(plain.trace_.clock, "clock")) return *none;
        if (MeasuredTicks held = plain.hitlag(); plain.has_contact() && !held.ticks) return held;
        if (first_ != plain.first_) return fault("the attack does not begin on the step on which it does alone");
        const std::vector<int> held = plain.held_steps();
        const int end = std::min(plain.last_ + 1, static_cast<int>(trace_.busy.size()) - 1);
        for (int step = first_ + 1; step <= end; ++step) {
            // Straight after its first step, a clock that starts again only seems to stand.
            const bool stands = step == first_ + 1 && is_held(step) && !plain.is_held(step);
            const bool restarts = stands || (has_restarted(step) && (step > plain.last_ || !plain.has_restarted(step)));
            if (restarts || !trace_.busy[static_cast<size_t>(step)])
                return found(step - first_ + 1 - static_cast<int>(std::ranges::lower_bound(held, step) - held.begin()));
        }
        return fault("the clock never starts again, so the second input cannot be seen to take effect");
    }

private:
    [[nodiscard]] MeasuredTicks found(int ticks) const { return {ticks, trial_}; }
    [[nodiscard]] MeasuredTicks fault(const std::string& why) const {
        return {{}, trial_, fmt::format("in the {} trial, {}", trial_, why)};
    }

    /// Why nothing can be read from those samples, if so.
    template <typename Samples>
    [[nodiscard]] std::optional<MeasuredTicks> obstacle(const Samples& samples, const char* name) const {
        if (trace_.unsupported)
            return MeasuredTicks{{}, trial_, fmt::format("the engine does not support its {} trial", trial_), true};
        if (samples.empty())
            return MeasuredTicks{{}, trial_, fmt::format("the engine's trace has no \"{}\"", name), true};
        if (first_ < 0) return fault("the attacker is never busy: the press does nothing");
        if (first_ < kAttackStep)
            return fault(fmt::format("the attacker is busy at step {}, before the press", first_));
        if (trace_.busy.back())
            return fault(fmt::format("the attacker is still busy after {} steps", trace_.busy.size()));
        if (std::count(trace_.busy.begin(), trace_.busy.end(), true) != last_ - first_ + 1)
            return fault("the attacker is busy twice, after one press");
        if (has_contact() && trial_ == "whiff") return fault("the attack lands, with no target");
        if (has_contact() && contact_ < first_) return fault("the attack lands before the attacker is busy");
        return std::nullopt;
    }

    /// In steps.
    [[nodiscard]] double gain(int step) const {
        return (trace_.clock[static_cast<size_t>(step)] - trace_.clock[static_cast<size_t>(step - 1)]) / step_seconds_;
    }

    /// A clock that goes back has started another animation.
    [[nodiscard]] bool has_restarted(int step) const {
        constexpr double kRounding = 0.01;
        return gain(step) < -kRounding;
    }

    [[nodiscard]] bool is_held(int step) const { return gain(step) < 0.5 && !has_restarted(step); }

    /// The busy steps after contact in which the clock gained under half a step.
    [[nodiscard]] std::vector<int> held_steps() const {
        std::vector<int> held;
        if (!has_contact() || trace_.clock.empty()) return held;
        // A clock that stands from some step to the move's end, with no hit just before, has only run out of animation.
        int end = last_;
        while (end > contact_ && is_held(end) && !trace_.contact[static_cast<size_t>(end)]) --end;
        if (end >= 0 && trace_.contact[static_cast<size_t>(end)]) end = last_;
        for (int step = contact_ + 1; step <= end; ++step) {
            if (is_held(step)) held.push_back(step);
        }
        return held;
    }

    const AttackTrace& trace_;
    std::string trial_;
    double step_seconds_;
    int first_ = -1;  ///< These two are of the busy steps.
    int last_ = -1;
    int contact_ = -1;  ///< The first.
};

MeasuredTicks differing(const MeasuredTicks& one, const MeasuredTicks& other) {
    return {{},
            other.trial,
            fmt::format("it is {} in the {} trial, and {} in the {} trial", *one.ticks, one.trial, *other.ticks,
                        other.trial)};
}

MeasuredTicks hitmark_of(const Playthrough& hit, const Playthrough& block) {
    MeasuredTicks landed = hit.hitmark();
    MeasuredTicks blocked = block.hitmark();
    if (landed.is_skipped && !blocked.is_skipped) return blocked;
    return landed.ticks && blocked.ticks && landed.ticks != blocked.ticks ? differing(landed, blocked) : landed;
}

MeasuredTicks total_of(const Playthrough& hit, const Playthrough& block, const Playthrough* whiff) {
    // A whiff has no hitlag to take out, and so is the surest.
    MeasuredTicks total = whiff != nullptr ? whiff->total() : hit.total();
    for (const Playthrough* landed : {&hit, &block}) {
        MeasuredTicks own = landed->total();
        // With no contact, a hitlag could not be told from the move.
        if (own.is_skipped || (own.ticks && !total.is_skipped && !landed->has_contact())) continue;
        if (total.is_skipped || (total.ticks && !own.ticks)) total = own;
        if (total.ticks && (own.ticks > total.ticks || *own.ticks + landed->crawled() < *total.ticks))
            return differing(total, own);
    }
    return total;
}

/// A move that goes by its clock is ahead after a hitlag that crawls, by as much as it is shorter than on a whiff.
MeasuredTicks cancel_of(const Playthrough& cancel, const Playthrough& hit, const Playthrough& whiff) {
    MeasuredTicks found = cancel.cancel(hit);
    const std::optional<int> landed = hit.total().ticks;
    const std::optional<int> missed = whiff.total().ticks;
    if (found.ticks > hit.hitmark().ticks && landed && missed > landed && *missed - *landed <= hit.crawled())
        *found.ticks += *missed - *landed;
    return found;
}

}  // namespace

bool is_unfinished(const AttackTrace& trace) {
    return (!trace.busy.empty() && trace.busy.back()) || (!trace.stun.empty() && trace.stun.back());
}

MeasuredTicks measure_move(const MoveTraces& traces, MoveFigure figure, double step_seconds, bool whiffs_differently) {
    const Playthrough hit(traces.hit, "hit", step_seconds);
    const Playthrough block(traces.block, "block", step_seconds);
    const Playthrough whiff(traces.whiff, "whiff", step_seconds);
    switch (figure) {
        case MoveFigure::Hitmark:
            return hitmark_of(hit, block);
        case MoveFigure::Hitlag:
            return hit.hitlag();
        case MoveFigure::Total:
            return total_of(hit, block, whiffs_differently ? nullptr : &whiff);
        case MoveFigure::OnHit:
            return hit.advantage();
        case MoveFigure::OnBlock:
            return block.advantage();
        case MoveFigure::Cancel:
            return cancel_of(Playthrough(traces.cancel, "cancel", step_seconds), hit, whiff);
        case MoveFigure::BlockHitlag:
            return block.hitlag();
        case MoveFigure::WhiffTotal:
            return whiff.total();
    }
    return {};
}

}  // namespace framewise
