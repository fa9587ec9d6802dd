#include "combat/safety.h"

#include <algorithm>

namespace framewise {
namespace {

Safety safety_of(double advantage, const SafetyRule& rule) {
    if (advantage >= rule.safe) return Safety::Safe;
    return advantage <= rule.punishable ? Safety::Punishable : Safety::Marginal;
}

/// For a cell such as `-15/-16` or `4~9`: the verdict that all its figures share.
Safety safety_of(const SheetCell& cell, const MoveData& data, const SafetyRule& rule) {
    std::set<Safety> verdicts;
    for (const Term& term : cell.terms) {
        if (term.is_open || term.is_unsure || !term.value || term.joint == Joint::Plus || term.words.size() > 2)
            return Safety::Unknown;
        for (const double figure : {*term.value, term.to.value_or(*term.value)})
            verdicts.insert(safety_of(figure * data.at_sixty(1), rule));
    }
    return verdicts.size() == 1 ? *verdicts.begin() : Safety::Unknown;
}

/// A few heavy moves say nothing of a game's fastest. A long list has it, as does one whose fastest is safe, as a jab
/// is.
bool lists_the_fastest(const FrameData& data, const std::vector<size_t>& answers) {
    constexpr size_t kWholeList = 8;
    const MoveData& fastest = data.moves[answers.front()];
    const std::optional<int> blocked = fastest.on_block.effective;
    return answers.size() >= kWholeList ||
           (answers.size() > 1 && blocked && fastest.at_sixty(*blocked) >= SafetyRule{}.safe);
}

SafetyRule rule_by_the_fastest(const FrameData& defender, const std::string& character) {
    SafetyRule rule;
    const auto answers = defender.answers.find(character);
    if (answers == defender.answers.end() || answers->second.empty()) return rule;
    const size_t fastest = answers->second.front();
    const double reach = defender.moves[fastest].at_sixty(*defender.moves[fastest].reach);
    const bool is_too_slow = reach > -rule.punishable && lists_the_fastest(defender, answers->second);
    if (!is_too_slow && reach > -rule.safe) return rule;
    return {1 - reach, std::min(-reach, rule.punishable), Basis::Detected, defender.sheet.moves[fastest].title(),
            reach};
}

}  // namespace

SafetyRule safety_rule(const FrameData& defender, const SheetOptions& options) {
    SafetyRule rule = rule_by_the_fastest(defender, options.defender);
    if (!options.safe && !options.punishable) return rule;
    const double tick = 1.0 * kTicksASecond / options.fps;
    if (options.safe) rule.safe = *options.safe * tick;
    rule.punishable = options.punishable ? *options.punishable * tick : std::min(rule.punishable, rule.safe - tick);
    return {std::max(rule.safe, rule.punishable + tick), rule.punishable, Basis::Given};
}

void judge_safety(FrameData& data, const SafetyRule& rule) {
    data.safety = rule;
    for (size_t i = 0; i < data.moves.size(); ++i) {
        MoveData& move = data.moves[i];
        move.safety = move.on_block.effective ? safety_of(move.at_sixty(*move.on_block.effective), rule)
                                              : safety_of(data.sheet.moves[i].cell(Column::OnBlock), move, rule);
    }
}

}  // namespace framewise
