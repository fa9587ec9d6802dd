#include "measure/motion/stretch_match.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// The kinds of stretch that can show the action, the likeliest first. None if it may be anything.
std::vector<StretchKind> kinds_for(const FilmedAction& action) {
    using enum FigureKind;
    const auto shows_any = [&](std::initializer_list<FigureKind> figures) {
        return std::ranges::any_of(figures, [&](FigureKind figure) { return action.shows(figure); });
    };
    if (action.shows(SlopeSpeed)) return {StretchKind::Slide, StretchKind::Glide, StretchKind::Plunge};
    if (shows_any({Apex, Gravity, AirSeconds})) return {StretchKind::Jump};
    if (action.shows(FallGravity)) return {StretchKind::Fall, StretchKind::Jump};
    if (action.shows(RisePerSecond)) return {StretchKind::Climb};
    if (action.shows(FallSpeed))
        return action.shows(Speed) ? std::vector{StretchKind::Glide} : std::vector{StretchKind::Plunge};
    if (action.setting == Setting::Wall && shows_any({Rise, Seconds})) return {StretchKind::Leap};
    if (shows_any({Speed, SecondsToSpeed, SecondsToStop})) return {StretchKind::Gait};
    return {};
}

bool has_a_speed(StretchKind kind) {
    return kind != StretchKind::Standing && kind != StretchKind::Jump && kind != StretchKind::Fall &&
           kind != StretchKind::Leap;
}

std::string stretch_text(const PathStretch& stretch) {
    return fmt::format("{}{} on frames {} to {}", name_of(stretch.kind),
                       has_a_speed(stretch.kind) ? " at about " + number_text(stretch.speed, 1) + " m/s" : "",
                       stretch.first, stretch.last);
}

std::string what_was_seen(const std::vector<PathStretch>& stretches) {
    constexpr size_t kMostNamed = 12;
    std::vector<std::string> texts;
    for (size_t i = 0; i < std::min(stretches.size(), kMostNamed); ++i) texts.push_back(stretch_text(stretches[i]));
    if (stretches.size() > kMostNamed) texts.push_back(fmt::format("{} more", stretches.size() - kMostNamed));
    return texts.empty() ? "nothing steady was seen" : "what was seen: " + join(texts, ", ");
}

/// Aligns the actions with the stretches by dynamic programming. The most actions are matched, and then the longest
/// stretches are preferred.
class StretchMatcher {
public:
    StretchMatcher(const std::vector<FilmedAction>& actions, const std::vector<PathStretch>& stretches,
                   const std::vector<double>& seconds, const StretchMatchOptions& options)
        : actions_(actions), stretches_(stretches), seconds_(seconds), options_(options) {
        std::ranges::transform(actions, std::back_inserter(kinds_), kinds_for);
    }

    /// For each action, its stretch. `barred` says which pairs may not be made.
    template <typename Barred>
    [[nodiscard]] std::vector<std::optional<size_t>> align(const Barred& barred) const {
        struct Chain {
            double score = 0;
            std::vector<std::optional<size_t>> matches;
        };
        // Chain i is the best that ends on stretch i - 1. The first is empty.
        std::vector<Chain> chains(stretches_.size() + 1, {0, std::vector<std::optional<size_t>>(actions_.size())});
        for (size_t action = 0; action < actions_.size(); ++action) {
            for (size_t stretch = stretches_.size(); stretch-- > 0;) {
                const double worth = worth_of(action, stretch);
                if (worth == 0 || barred(action, stretch)) continue;
                for (size_t before = 0; before <= stretch; ++before) {
                    const Chain& chain = chains[before];
                    if (chain.score + worth <= chains[stretch + 1].score ||
                        repeats_a_gait(chain.matches, action, stretch))
                        continue;
                    chains[stretch + 1] = {chain.score + worth, chain.matches};
                    chains[stretch + 1].matches[action] = stretch;
                }
            }
        }
        return std::ranges::max_element(chains, {}, &Chain::score)->matches;
    }

    [[nodiscard]] bool is_of_a_kind(size_t action) const { return !kinds_[action].empty(); }

    /// Its frames, unless the footage leaves open which stretch is meant.
    [[nodiscard]] MatchedFrames frames_of(size_t action, const std::vector<std::optional<size_t>>& best) const {
        const auto matched = [](const auto& matches) {
            return std::ranges::count(matches, true, &std::optional<size_t>::has_value);
        };
        const auto failed = [&](const std::string& why) {
            return MatchedFrames{
                0, static_cast<int>(seconds_.size()) - 1,
                fmt::format("{}; {}. Give each read its \"frames\", or list one for each stretch, in order", why,
                            what_was_seen(stretches_))};
        };
        const std::string_view kind = name_of(kinds_[action].front());
        if (!best[action]) return failed(fmt::format("there is no {} for it", kind));
        if (matched(align([&](size_t other, size_t) { return other == action; })) == matched(best))
            return failed(fmt::format("there are too few stretches to tell which read has which {}", kind));
        const PathStretch& own = stretches_[*best[action]];
        MatchedFrames frames = frames_to_read(actions_[action], stretches_, *best[action], seconds_, options_);
        const std::vector<std::optional<size_t>> second = align([&](size_t other, size_t stretch) {
            return other == action && (stretches_[stretch].kind != own.kind || is_as_fast(stretches_[stretch], own));
        });
        if (!has_a_speed(own.kind) || !second[action] || matched(second) < matched(best)) return frames;
        const PathStretch& rival = stretches_[*second[action]];
        if (rival.seconds(seconds_) > options_.rival_share * own.seconds(seconds_))
            return failed("it could be either of two stretches at different speeds");
        frames.warning = fmt::format("{} is read from the longest {}, and not from the {}", actions_[action].name, kind,
                                     stretch_text(rival));
        return frames;
    }

private:
    [[nodiscard]] bool is_as_fast(const PathStretch& a, const PathStretch& b) const {
        return std::abs(a.speed - b.speed) < options_.same_speed * std::max(a.speed, b.speed);
    }

    /// Two gaits that have different names have different speeds.
    [[nodiscard]] bool repeats_a_gait(const std::vector<std::optional<size_t>>& matches, size_t action,
                                      size_t stretch) const {
        for (size_t other = 0; other < action && stretches_[stretch].kind == StretchKind::Gait; ++other) {
            if (matches[other] && actions_[other].name != actions_[action].name && kinds_[other] == kinds_[action] &&
                is_as_fast(stretches_[*matches[other]], stretches_[stretch]))
                return true;
        }
        return false;
    }

    /// 0 if it cannot be that stretch. A match outweighs any kind, and the likeliest kind any length.
    [[nodiscard]] double worth_of(size_t action, size_t stretch) const {
        constexpr double kMatch = 1e9;
        constexpr double kKind = 1e5;
        const auto kind = std::ranges::find(kinds_[action], stretches_[stretch].kind);
        if (kind == kinds_[action].end()) return 0;
        return kMatch - kKind * static_cast<double>(kind - kinds_[action].begin()) +
               stretches_[stretch].seconds(seconds_);
    }

    const std::vector<FilmedAction>& actions_;
    const std::vector<PathStretch>& stretches_;
    const std::vector<double>& seconds_;
    std::vector<std::vector<StretchKind>> kinds_;
    const StretchMatchOptions& options_;
};

}  // namespace

MatchedFrames frames_to_read(const FilmedAction& action, const std::vector<PathStretch>& stretches, size_t index,
                             const std::vector<double>& seconds, const StretchMatchOptions& options) {
    using enum StretchKind;
    const PathStretch& stretch = stretches[index];
    const PathStretch* before = index > 0 ? &stretches[index - 1] : nullptr;
    const PathStretch* after = index + 1 < stretches.size() ? &stretches[index + 1] : nullptr;
    const auto frame_at = [&](int frame, double shift) {
        const auto at = std::ranges::lower_bound(seconds, seconds[static_cast<size_t>(frame)] + shift);
        return static_cast<int>(std::min(at, seconds.end() - 1) - seconds.begin());
    };
    const auto is_at_ease = [](const PathStretch* other) {
        return other == nullptr || other->kind == Standing || other->kind == Gait;
    };
    MatchedFrames frames{stretch.first, stretch.last};
    if (stretch.kind == Jump || stretch.kind == Fall || stretch.kind == Leap) {
        frames = {std::max(frame_at(stretch.first, -options.margin_seconds), is_at_ease(before) ? 0 : before->last),
                  std::min(frame_at(stretch.last, options.margin_seconds),
                           is_at_ease(after) ? frame_at(0, INFINITY) : after->first)};
    }
    if (stretch.kind == Fall && after != nullptr && after->kind == Plunge && action.shows(FigureKind::FallSpeed))
        frames.last = after->last;
    if (action.shows(FigureKind::SecondsToSpeed) && before != nullptr && before->kind == Standing)
        frames.first = before->first;
    if (action.shows(FigureKind::SecondsToStop) && after != nullptr && after->kind == Standing)
        frames.last = after->last;
    return frames;
}

std::vector<MatchedFrames> match_stretches(const std::vector<FilmedAction>& actions,
                                           const std::vector<PathStretch>& stretches,
                                           const std::vector<double>& seconds, const StretchMatchOptions& options) {
    const StretchMatcher matcher(actions, stretches, seconds, options);
    const std::vector<std::optional<size_t>> best = matcher.align([](size_t, size_t) { return false; });
    std::vector<MatchedFrames> all;
    for (size_t action = 0; action < actions.size(); ++action) {
        if (matcher.is_of_a_kind(action)) {
            all.push_back(matcher.frames_of(action, best));
            continue;
        }
        // It takes in a part of each neighbour, since a dash or a roll is read against the speeds either side of it.
        MatchedFrames& frames = all.emplace_back(MatchedFrames{0, static_cast<int>(seconds.size()) - 1});
        for (size_t other = 0; other < actions.size(); ++other) {
            if (!best[other]) continue;
            const int middle = (stretches[*best[other]].first + stretches[*best[other]].last) / 2;
            if (other < action) frames.first = middle;
            if (other > action) frames.last = std::min(frames.last, middle);
        }
    }
    return all;
}

FilmedAction action_of(StretchKind kind) {
    using enum FigureKind;
    const auto with = [&](std::optional<Setting> setting, std::initializer_list<FigureKind> figures) {
        FilmedAction action{std::string(name_of(kind)), setting};
        for (const FigureKind figure : figures) {
            FieldSpec& field = action.fields.emplace_back();
            field.name = info(figure).name;
            field.figure = figure;
        }
        return action;
    };
    switch (kind) {
        case StretchKind::Gait:
            return with(Setting::Floor, {Speed});
        case StretchKind::Jump:
            return with({}, {Apex, AirSeconds, Gravity, FallGravity});
        case StretchKind::Fall:
            return with(Setting::Air, {FallGravity});
        case StretchKind::Climb:
            return with(Setting::Wall, {RisePerSecond});
        case StretchKind::Leap:
            return with(Setting::Wall, {Rise, Seconds});
        case StretchKind::Glide:
            return with(Setting::Air, {Speed, FallSpeed});
        case StretchKind::Plunge:
            return with(Setting::Air, {FallSpeed});
        case StretchKind::Slide:
            return with(Setting::Slope, {SlopeSpeed});
        default:
            return with(Setting::Floor, {});
    }
}

}  // namespace framewise
