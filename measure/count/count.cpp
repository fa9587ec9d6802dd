#include "measure/count/count.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/statistics.h"

namespace framewise {
namespace {

bool allows(const CountTrial& trial, int ticks) {
    return ticks >= trial.count.low && ticks <= trial.count.high;
}

void leave_out(const Hitlag& event, const Footage& footage, CountTrial& trial) {
    const int start = std::max(event.start, trial.from);
    const int end = std::min(event.end, trial.to);
    if (start >= end) return;
    const TickCount halt = start == event.start && end == event.end ? event.count : ticks_between(footage, start, end);
    trial.count.low = std::max(trial.count.low - halt.high, 0);
    if (!event.is_sure()) {
        trial.doubts.push_back(fmt::format("a doubtful hitlag at frame {} is not left out", event.start));
        return;
    }
    trial.hitlag += halt.ticks;
    trial.count.ticks = std::max(trial.count.ticks - halt.ticks, 0);
    trial.count.high = std::max(trial.count.high - halt.low, 0);
    trial.corrected = trial.corrected || event.corrected;
}

}  // namespace

std::string event_text(const Event& event) {
    if (event.kind == EventKind::Frame) return fmt::format("frame {}", event.frame);
    constexpr std::array kNames{" on", " off", "hitlag", "onset", "cut"};
    return event.cue + kNames.at(static_cast<size_t>(event.kind)) +
           (event.nth > 1 ? fmt::format(" {}", event.nth) : "");
}

std::vector<std::string> CountTrial::flags() const {
    std::vector<std::string> all = doubts;
    if (count.touches_fault) all.insert(all.begin(), "touches a repeated or dropped frame");
    if (disagrees) all.insert(all.begin(), "disagrees");
    return all;
}

std::string Count::title() const {
    if (figure.empty()) return name;
    return fmt::format("{}{}: {}", name, outcome.empty() ? "" : " on " + outcome, figure);
}

CountTrial trial_between(const Footage& footage, const Turn& from, const Turn& to, const ActorHitlag* halted) {
    CountTrial trial{.from = from.frame,
                     .to = to.frame,
                     .count = ticks_between(footage, from.frame, to.frame),
                     .corrected = from.corrected || to.corrected};
    for (const Turn* turn : {&from, &to}) {
        if (!turn->doubt.empty())
            trial.doubts.push_back(fmt::format("frame {} is doubtful: {}", turn->frame, turn->doubt));
    }
    const auto slack = static_cast<int>(std::lround((from.slack + to.slack) * footage.timeline.game_fps /
                                                    std::max(footage.timeline.health.capture_fps, 1.0)));
    trial.count.low -= slack;
    trial.count.high += slack;
    if (halted == nullptr) return trial;
    for (const Hitlag& event : halted->events) leave_out(event, footage, trial);
    return trial;
}

void pool_trials(Count& count) {
    std::vector<CountTrial> voters = count.trials;
    if (std::ranges::any_of(voters, &CountTrial::is_clean))
        std::erase_if(voters, [](const CountTrial& trial) { return !trial.is_clean(); });
    // The ranges that overlap most do so on one of their own low ends.
    const auto allowing = [&](int ticks) {
        std::vector<size_t> group;
        for (size_t i = 0; i < voters.size(); ++i) {
            if (allows(voters[i], ticks)) group.push_back(i);
        }
        return group;
    };
    std::vector<size_t> largest;
    bool tied = true;
    for (const CountTrial& trial : voters) {
        const std::vector<size_t> group = allowing(trial.count.low);
        if (group.size() >= largest.size() && group != largest) tied = group.size() == largest.size();
        if (group.size() > largest.size()) largest = group;
    }
    count.pooled.reset();
    if (!tied) {
        TickCount pooled = voters[largest.front()].count;
        std::vector<double> ticks;
        for (const size_t i : largest) {
            const TickCount& own = voters[i].count;
            pooled = {0, std::max(pooled.low, own.low), std::min(pooled.high, own.high),
                      pooled.touches_fault && own.touches_fault};
            ticks.push_back(own.ticks);
        }
        pooled.ticks = std::clamp(static_cast<int>(std::lround(median(ticks))), pooled.low, pooled.high);
        count.pooled = pooled;
    }
    for (CountTrial& trial : count.trials) trial.disagrees = !count.pooled || !allows(trial, count.pooled->ticks);
}

}  // namespace framewise
