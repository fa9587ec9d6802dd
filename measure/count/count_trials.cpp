#include <algorithm>

#include <fmt/core.h>

#include "measure/count/trials.h"

namespace framewise {
namespace {

std::vector<Turn> turns_of(const Footage& footage, const Event& event, const Window& frames) {
    std::vector<Turn> turns;
    if (event.kind == EventKind::Frame) turns.push_back({event.frame});
    if (event.kind == EventKind::Onset) turns = footage.onsets;
    if (event.kind == EventKind::Cut) turns = footage.cuts;
    if (event.kind == EventKind::Hitlag && !footage.actors.empty()) {
        for (const Hitlag& halt : footage.actors.front().events) {
            if (halt.is_sure()) turns.push_back({.frame = halt.start, .corrected = halt.corrected});
        }
    }
    if (!event.cue.empty()) {
        const Cue& cue = footage.cue(event.cue);
        for (const CueSpan& span : cue.spans) {
            const Turn& turn = event.kind == EventKind::CueOn ? span.on : span.off;
            if (cue.is_a_turn(turn) && cue.is_believed(span)) turns.push_back(turn);
        }
    }
    std::erase_if(turns, [&](const Turn& turn) { return !frames.holds(turn.frame); });
    return turns;
}

const Turn* nth_from(const std::vector<Turn>& turns, int frame, int nth) {
    const auto first = std::ranges::lower_bound(turns, frame, {}, &Turn::frame);
    return turns.end() - first >= nth ? &first[nth - 1] : nullptr;
}

/// The first frame at rest from this one on. With no subject to go by, that is this one.
std::optional<int> rest_from(const Footage& footage, int frame, const TrialOptions& options) {
    if (footage.actors.empty()) return frame;
    const auto rest = std::ranges::upper_bound(footage.rests, frame + options.cue_lead, {}, &Stretch::end);
    return rest == footage.rests.end() ? std::nullopt : std::optional{std::max(rest->start, frame)};
}

std::string why_none(const Footage& footage, const CountRead& read, const Turn* from) {
    const Event& event = from == nullptr ? read.from : read.to;
    std::string why = fmt::format("{}: no \"{}\" was found", read.name, event_text(event));
    if (from != nullptr) why += fmt::format(" after frame {}", from->frame);
    if (read.frames.first > 0 || read.frames.last < footage.frames() - 1) why += " within the frames given";
    if (!event.cue.empty() && !footage.cue(event.cue).series.changes)
        why += "; that cue never changes, so check its box";
    if (event.kind != EventKind::Hitlag || footage.actors.empty()) return why;
    for (const Hitlag& halt : footage.actors.front().events) {
        if (!halt.is_sure() && read.frames.holds(halt.start))
            return why + fmt::format("; settle the doubtful one at frame {} with a correction", halt.start);
    }
    return why;
}

class TrialFinder {
public:
    TrialFinder(const Footage& footage, const CountRead& read, const TrialOptions& options)
        : footage_(footage),
          read_(read),
          starts_(turns_of(footage, read.from, read.frames)),
          ends_(turns_of(footage, read.to, read.frames)),
          options_(options) {
        result.counts.push_back(count_for(1));
    }

    /// Takes the first trial from that frame on, and gives the frame from which to look for the next.
    std::optional<int> take_trial(int free) {
        const Turn* from = find(starts_, read_.from, free);
        const Turn* to = from == nullptr ? nullptr : find(ends_, read_.to, from->frame + 1);
        if (to == nullptr) {
            if (result.counts.front().trials.empty()) result.failures.push_back(why_none(footage_, read_, from));
            return std::nullopt;
        }
        // An attempt that missed would be counted up to the next one's hit.
        if (const Stretch* rest = rest_before_another_start(*from, to->frame - 1, 0);
            rest != nullptr && read_.to.kind == EventKind::Hitlag) {
            result.warnings.push_back(
                fmt::format("{}: the attempt at frame {} came to rest with no \"{}\", and is passed over", read_.name,
                            from->frame, event_text(read_.to)));
            return rest->start;
        }
        const std::optional<int> next = rest_from(footage_, to->frame + 1, options_);
        add(1, *from, *to);
        const Turn* const last = ends_.data() + ends_.size() - 1;
        for (int nth = 2; read_.to.nth == kEach && to != last && to[1].frame < next.value_or(footage_.frames()); ++nth)
            add(nth, *from, *++to);
        return next;
    }

    Counted result;

private:
    [[nodiscard]] const Turn* find(const std::vector<Turn>& turns, const Event& event, int frame) const {
        for (const Event& first : event.after) {
            const std::vector<Turn> firsts = turns_of(footage_, first, read_.frames);
            const Turn* found = find(firsts, first, frame);
            if (found == nullptr) return nullptr;
            frame = found->frame;
        }
        return nth_from(turns, frame, std::max(event.nth, 1));
    }

    [[nodiscard]] const Stretch* rest_before_another_start(const Turn& from, int by_frame, double least_seconds) const {
        for (const Stretch& rest : footage_.rests) {
            const Turn* again = nth_from(starts_, rest.start, 1);
            if (rest.start <= from.frame || again == nullptr || again->frame > by_frame) continue;
            const std::vector<double>& seconds = footage_.frame_seconds;
            if (seconds[static_cast<size_t>(rest.end - 1)] - seconds[static_cast<size_t>(rest.start)] >= least_seconds)
                return &rest;
        }
        return nullptr;
    }

    [[nodiscard]] Count count_for(int nth) const {
        Count count{.name = read_.name, .from = read_.from, .to = read_.to};
        if (read_.to.nth != kEach) return count;
        count.to.nth = nth;
        count.name += fmt::format(" {}", nth);
        return count;
    }

    void add(int nth, const Turn& from, const Turn& to) {
        CountTrial trial =
            trial_between(footage_, from, to, footage_.actors.empty() ? nullptr : &footage_.actors.front());
        const bool is_the_same = read_.from.kind == read_.to.kind && read_.from.cue == read_.to.cue;
        if (!is_the_same && read_.to.nth == 1 && read_.to.after.empty() &&
            std::ranges::count(ends_, from.frame, &Turn::frame) > 0)
            trial.doubts.push_back(
                fmt::format("\"{}\" is also on the frame that it starts from", event_text(read_.to)));
        if (const Stretch* rest = rest_before_another_start(from, to.frame, options_.pause_between_trials))
            trial.doubts.push_back(fmt::format(
                "the subject rests from frame {} and starts again, so this may be two attempts", rest->start));
        if (result.counts.size() < static_cast<size_t>(nth)) result.counts.push_back(count_for(nth));
        result.counts[static_cast<size_t>(nth - 1)].trials.push_back(trial);
    }

    const Footage& footage_;
    const CountRead& read_;
    std::vector<Turn> starts_;
    std::vector<Turn> ends_;
    const TrialOptions& options_;
};

}  // namespace

Counted count_trials(const Footage& footage, const CountRead& read, const TrialOptions& options) {
    TrialFinder finder(footage, read, options);
    for (std::optional<int> free = 0; free;) free = finder.take_trial(*free);
    for (Count& count : finder.result.counts) pool_trials(count);
    return finder.result;
}

}  // namespace framewise
