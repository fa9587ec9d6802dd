#include "measure/count/cue_spans.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace framewise {
namespace {

/// The levels as one turn sees them: rising from 0 to 1.
class Transition {
public:
    /// The turn starts no earlier than `earliest`, and gets near its new look on frame `reached`.
    Transition(const CueSeries& series, bool turning_on, size_t earliest, size_t reached, const CueSpanOptions& options)
        : series_(series), on_(turning_on), earliest_(earliest), reached_(reached), options_(options) {}

    /// Whether the new look stays for a moment. A flash behind the element takes its contrast only in passing.
    [[nodiscard]] bool settles() const {
        for (size_t i = reached_; i < series_.frames.size() && level(i) > options_.hysteresis; ++i) {
            if (i + 1 == series_.frames.size() ||
                (level(i) > options_.settled_level && std::abs(level(i + 1) - level(i)) < options_.settled_step))
                return true;
            if (i - reached_ > options_.noise_frames && level(i) > 1 - options_.hysteresis) return true;
        }
        return level(reached_) > options_.brief_level &&
               noise_before(reached_) < options_.settled_step * options_.brief_noise_share;
    }

    [[nodiscard]] Turn turn() const {
        size_t middle = reached_;
        while (middle > earliest_ && level(middle - 1) > 0.5) --middle;
        // Outwards from the middle for as long as the steps stay large. A repeated frame is a step of nothing.
        const double steep = std::max({step(middle), step(middle - 1), step(middle + 1)}) * options_.fade_step_share;
        size_t first = middle;
        size_t last = middle;
        while (first > earliest_ && std::max(step(first - 1), step(first - 2)) > steep) --first;
        while (last + 1 < series_.frames.size() && std::max(step(last + 1), step(last + 2)) > steep) ++last;
        const bool is_abrupt = steep / options_.fade_step_share * static_cast<double>(options_.longest_fade) > 1 &&
                               level(last) - level(first - 1) > 0.5;
        if (!is_abrupt) return {static_cast<int>(middle), "it drifts, and has no first changed frame"};

        const double mean_step = (shade(last) - shade(first - 1)) / static_cast<double>(last - first + 1);
        const bool is_still = noise_before(first) < options_.still_backdrop;
        const double plateau = plateau_before(first);
        const double least = std::max((is_still ? options_.first_step_if_still : options_.first_step) * mean_step,
                                      options_.faintest_step);
        size_t frame = middle;
        while (frame > earliest_ && frame + 2 > first && shade(frame - 1) - plateau > least) --frame;
        const bool is_sharp = step(frame) > 0.5;
        Turn turn{static_cast<int>(frame), series_.doubt};
        const bool is_clear = step(frame) > options_.clear_step * mean_step &&
                              std::abs(step(frame - 1)) < (1 - options_.clear_step) * mean_step / 2;
        if (!is_sharp && !is_clear) turn.slack = last - first < options_.short_fade ? 1 : 2;
        if (!is_sharp && noise_before(first) > mean_step / options_.steps_per_noise)
            turn.doubt = "the world behind it changes too much to see its fade start";
        if (!series_.frames[frame - 1].seen)
            turn.doubt = "the frames before it were passed over; cut the video shorter";
        return turn;
    }

private:
    [[nodiscard]] double level(size_t i) const { return on_ ? series_.frames[i].level : 1 - series_.frames[i].level; }
    [[nodiscard]] double shade(size_t i) const { return on_ ? series_.frames[i].shade : 1 - series_.frames[i].shade; }
    [[nodiscard]] double step(size_t i) const {
        return i >= earliest_ && i < series_.frames.size() ? shade(i) - shade(i - 1) : 0;
    }

    [[nodiscard]] double noise_before(size_t frame) const {
        std::vector<double> steps;
        for (size_t i = frame - 1; i > earliest_ && steps.size() < options_.noise_frames; --i)
            steps.push_back(std::abs(step(i)));
        return median(steps);
    }

    [[nodiscard]] double plateau_before(size_t frame) const {
        std::vector<double> shades;
        for (size_t i = frame; i >= earliest_ && shades.size() < options_.plateau_frames; --i)
            shades.push_back(shade(i - 1));
        return median(shades);
    }

    const CueSeries& series_;
    bool on_;
    size_t earliest_;
    size_t reached_;
    const CueSpanOptions& options_;
};

/// A HUD's turns are all alike. Where many are doubtful, the rest are probably the world's too, and only look clean by
/// chance.
void spread_doubt(std::vector<CueSpan>& spans, size_t turns) {
    size_t doubted = 0;
    for (CueSpan& span : spans) {
        for (Turn* turn : {&span.on, &span.off}) {
            if (turns <= 2 && turn->slack > 0 && turn->doubt.empty()) turn->doubt = "it is blurred, and does not recur";
            doubted += size_t{!turn->doubt.empty()};
        }
    }
    if (doubted < 2 || 2 * doubted < spans.size()) return;
    for (CueSpan& span : spans) {
        for (Turn* turn : {&span.on, &span.off}) {
            if (turn->doubt.empty()) turn->doubt = "others of this cue's turns are in doubt";
        }
    }
}

}  // namespace

std::vector<CueSpan> find_spans(const CueSeries& series, const CueSpanOptions& options) {
    const Turn end{static_cast<int>(series.frames.size())};
    std::vector<CueSpan> spans;
    bool active = !series.frames.empty() && series.frames.front().level > 0.5;
    if (active) spans.push_back({{}, end});
    size_t turns = 0;
    for (size_t i = 1, earliest = 1; i < series.frames.size(); ++i) {
        const float level = series.frames[i].level;
        const Transition transition(series, !active, earliest, i, options);
        if ((active ? level : 1 - level) > options.hysteresis || !transition.settles()) continue;
        active = !active;
        ++turns;
        if (active) {
            spans.push_back({transition.turn(), end});
        } else {
            spans.back().off = transition.turn();
        }
        earliest = i + 1;
    }
    if (turns == 0 && series.mark.active != CueActive::AsOnFrame) return {};
    spread_doubt(spans, turns);
    return spans;
}

bool correct_spans(std::vector<CueSpan>& spans, const Correction& correction) {
    const int end = correction.strike ? correction.start + 1 : correction.end;
    const size_t removed = std::erase_if(
        spans, [&](const CueSpan& span) { return span.on.frame < end && correction.start < span.off.frame; });
    if (correction.strike) return removed > 0;
    spans.push_back({{.frame = correction.start, .corrected = true}, {.frame = end, .corrected = true}});
    std::ranges::sort(spans, {}, [](const CueSpan& span) { return span.on.frame; });
    return true;
}

bool correct_turns(std::vector<Turn>& turns, const Correction& correction) {
    const int end = correction.strike ? correction.start + 1 : correction.end;
    const size_t removed =
        std::erase_if(turns, [&](const Turn& turn) { return correction.start <= turn.frame && turn.frame < end; });
    if (correction.strike) return removed > 0;
    turns.push_back({.frame = correction.start, .corrected = true});
    std::ranges::sort(turns, {}, &Turn::frame);
    return true;
}

}  // namespace framewise
