#include "combat/convention.h"

#include <algorithm>
#include <array>
#include <functional>

namespace framewise {
namespace {

/// Tries each rule in `choice`, which `tally` then scores.
template <typename Rule>
void detect(Choice<Rule>& choice, std::optional<Rule> given, size_t count, const ConventionOptions& options,
            const std::function<void()>& tally) {
    std::vector<Choice<Rule>> tried;
    for (size_t i = 0; i < count; ++i) {
        choice = {static_cast<Rule>(i)};
        tally();
        tried.push_back(choice);
    }
    const Choice<Rule> best = std::ranges::max(tried, {}, &Choice<Rule>::fits);
    const bool is_shown = best.fits > 0 && options.rows_per_fit * best.fits >= best.rows;
    choice = tried[static_cast<size_t>(given.value_or(is_shown ? best.rule : Rule{}))];
    if (is_shown) choice.basis = Basis::Detected;
    if (given) choice.basis = Basis::Given;
}

template <typename Rule>
void score(Choice<Rule>& choice, std::optional<int> worked, std::optional<int> published) {
    choice.rows += int{worked && published};
    choice.fits += int{worked && worked == published};
}

}  // namespace

const std::vector<std::string>& startup_names() {
    static const std::vector<std::string> names{"startup-before-active", "startup-includes-active"};
    return names;
}

const std::vector<std::string>& left_to_play_names() {
    static const std::vector<std::string> names{"recovery", "later-active", "all-active"};
    return names;
}

std::string name_of(Basis basis) {
    return std::array{"assumed", "detected", "given"}.at(static_cast<size_t>(basis));
}

Column stun_of(Column side) {
    return side == Column::OnHit ? Column::Hitstun : Column::Blockstun;
}

std::string Convention::total_formula() const {
    return startup.rule == StartupCounts::Contact ? "startup - 1 + active + recovery" : "startup + active + recovery";
}

std::string Convention::advantage_formula() const {
    return std::array{"stun - recovery", "stun - (active - 1 + recovery)", "stun - (active + recovery)"}.at(
        static_cast<size_t>(left.rule));
}

std::optional<int> Convention::total(const SheetMove& move) const {
    if (!move.number(Column::Startup) || !move.number(Column::Active) || !move.number(Column::Recovery))
        return std::nullopt;
    return *move.number(Column::Startup) - int{startup.rule == StartupCounts::Contact} + *move.number(Column::Active) +
           *move.number(Column::Recovery);
}

std::optional<int> Convention::left_to_play(const SheetMove& move) const {
    const std::optional<int> recovery = move.number(Column::Recovery);
    if (left.rule == LeftToPlay::Recovery) return recovery;
    const int contact = int{left.rule == LeftToPlay::LaterActive};
    if (recovery && move.number(Column::Active)) return *move.number(Column::Active) - contact + *recovery;
    // A sheet may give a move's length in place of its parts.
    if (move.has(Column::Active) || recovery || !move.number(Column::Total) || !move.number(Column::Startup))
        return std::nullopt;
    return *move.number(Column::Total) - *move.number(Column::Startup) + int{startup.rule == StartupCounts::Contact} -
           contact;
}

std::optional<int> Convention::advantage(const SheetMove& move, Column side) const {
    const std::optional<int> stun = move.number(stun_of(side));
    const std::optional<int> rest = left_to_play(move);
    return stun && rest ? std::optional(*stun - *rest) : std::nullopt;
}

Convention detect_convention(const std::vector<const FrameSheet*>& sheets, std::optional<StartupCounts> startup,
                             std::optional<LeftToPlay> left, const ConventionOptions& options) {
    if (sheets.at(0)->is_counted) {
        startup = startup.value_or(StartupCounts::Contact);
        left = left.value_or(LeftToPlay::Recovery);
    }
    std::vector<const SheetMove*> moves;
    for (const FrameSheet* sheet : sheets) {
        for (const SheetMove& move : sheet->moves) moves.push_back(&move);
    }
    Convention convention;
    detect(convention.startup, startup, startup_names().size(), options, [&] {
        for (const SheetMove* move : moves)
            score(convention.startup, convention.total(*move), move->number(Column::Total));
    });
    const auto has = [&](Column column) {
        return std::ranges::any_of(sheets, [&](const FrameSheet* sheet) { return sheet->columns.contains(column); });
    };
    const bool is_untested = convention.startup.basis == Basis::Assumed && convention.startup.rows == 0;
    // With no parts to add up, a startup can only be the tick of the hit.
    if (is_untested && (sheets[0]->startup_is_contact || !has(Column::Active) || !has(Column::Recovery)))
        convention.startup.rule = StartupCounts::Contact;
    detect(convention.left, left, left_to_play_names().size(), options, [&] {
        for (const SheetMove* move : moves) {
            for (const Column side : {Column::OnHit, Column::OnBlock})
                score(convention.left, convention.advantage(*move, side), move->number(side));
        }
    });
    // Guides work advantage out from a stun and the recovery alone. Games' own sheets publish it, or count the active
    // ticks.
    const bool publishes_advantage = convention.left.rows == 0 && convention.left.basis == Basis::Assumed &&
                                     (has(Column::OnHit) || has(Column::OnBlock));
    if (is_untested && (publishes_advantage || convention.left.rule != LeftToPlay::Recovery))
        convention.startup.rule = StartupCounts::Contact;
    return convention;
}

}  // namespace framewise
