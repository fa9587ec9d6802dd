#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "measure/count/trials.h"

namespace framewise {
namespace {

class MoveCounter {
public:
    MoveCounter(const Footage& footage, const MoveRead& read) : footage_(footage), read_(read) {}

    void add_trial(const CueSpan& busy) {
        const ActorHitlag& subject = footage_.actors.front();
        std::vector<Hitlag> hits;
        std::ranges::copy_if(subject.events, std::back_inserter(hits), [&](const Hitlag& event) {
            return event.is_sure() && event.start >= busy.on.frame && event.start < busy.off.frame;
        });
        const bool should_land = !same_ignoring_case(read_.outcome, "whiff");
        if (!read_.outcome.empty() && should_land == hits.empty()) {
            // A hitlag that was missed would be counted into the total.
            return pass_over(busy, should_land ? "has no sure hitlag" : "has a hitlag, so it is no whiff");
        }
        const Event start{EventKind::CueOn, read_.busy};
        for (size_t i = 0; i < hits.size(); ++i) {
            const Turn hit{.frame = hits[i].start, .corrected = hits[i].corrected};
            add(i == 0 ? "hitmark" : fmt::format("hit {}", i + 1), start,
                {.kind = EventKind::Hitlag, .nth = static_cast<int>(i + 1)},
                trial_between(footage_, busy.on, hit, &subject));
        }
        if (!hits.empty()) add("hitlag", {EventKind::Hitlag}, {EventKind::Hitlag}, all_hitlag(hits));
        add("total", start, {EventKind::CueOff, read_.busy}, trial_between(footage_, busy.on, busy.off, &subject));
        if (!read_.stun.empty() && !hits.empty()) add_stun(busy);
    }

    void pass_over(const CueSpan& busy, std::string_view why) {
        result.warnings.push_back(
            fmt::format("{}: the trial at frame {} {}, and is passed over", read_.name, busy.on.frame, why));
    }

    Counted result;

private:
    static CountTrial all_hitlag(const std::vector<Hitlag>& hits) {
        CountTrial trial{hits.front().start, hits.back().end};
        for (const Hitlag& hit : hits) {
            const TickCount sum = trial.count;
            trial.count = {sum.ticks + hit.count.ticks, sum.low + hit.count.low, sum.high + hit.count.high,
                           sum.touches_fault || hit.count.touches_fault};
            trial.corrected = trial.corrected || hit.corrected;
        }
        return trial;
    }

    /// The last stun that starts during the move, which for a multi-hit is the one that the advantage follows from.
    void add_stun(const CueSpan& busy) {
        const Cue& cue = footage_.cue(read_.stun);
        const CueSpan* stun = nullptr;
        for (const CueSpan& span : cue.spans) {
            if (cue.is_believed(span) && span.on.frame >= busy.on.frame && span.on.frame < busy.off.frame) stun = &span;
        }
        if (stun == nullptr || !cue.is_a_turn(stun->off)) return;
        const Event end{EventKind::CueOff, read_.stun};
        add("stun", {EventKind::CueOn, read_.stun}, end,
            trial_between(footage_, stun->on, stun->off, &footage_.actors.back()));
        add("advantage", {EventKind::CueOff, read_.busy}, end, trial_between(footage_, busy.off, stun->off, nullptr));
    }

    void add(const std::string& figure, const Event& from, const Event& to, const CountTrial& trial) {
        const auto known = std::ranges::find(result.counts, figure, &Count::figure);
        Count& count = known != result.counts.end()
                           ? *known
                           : result.counts.emplace_back(Count{read_.name, read_.outcome, figure, from, to});
        count.trials.push_back(trial);
    }

    const Footage& footage_;
    const MoveRead& read_;
};

}  // namespace

Counted count_move(const Footage& footage, const MoveRead& read) {
    MoveCounter counter(footage, read);
    const Cue& busy = footage.cue(read.busy);
    for (const CueSpan& span : busy.spans) {
        if (!busy.is_believed(span) || !read.frames.holds(span.on.frame) || footage.actors.empty()) continue;
        if (busy.is_a_turn(span.on) && busy.is_a_turn(span.off)) {
            counter.add_trial(span);
        } else {
            counter.pass_over(span, "is cut off by an end of the video");
        }
    }
    Counted& result = counter.result;
    const auto has = [&](std::string_view figure) {
        return std::ranges::count(result.counts, figure, &Count::figure) > 0;
    };
    if (result.counts.empty()) {
        result.failures.push_back(fmt::format("{}: no whole trial was found in the cue \"{}\"{}", read.name, read.busy,
                                              busy.series.changes ? "" : ", which never changes, so check its box"));
    } else if (!read.stun.empty() && has("hitmark") && !has("stun")) {
        result.failures.push_back(
            fmt::format("{}: the cue \"{}\" shows no whole stun, so there is no advantage", read.name, read.stun));
    }
    for (Count& count : result.counts) pool_trials(count);
    return result;
}

}  // namespace framewise
