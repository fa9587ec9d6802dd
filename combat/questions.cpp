#include "combat/questions.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace framewise {
namespace {

/// In the sheet that the move is from, only its own character's.
const std::vector<size_t>& answers_of(const FrameData& data, const FrameData& asker, size_t move) {
    return data.answers.at(&data == &asker ? asker.sheet.moves[move].character : "");
}

const std::vector<size_t>& defences_of(const FrameData& defender, const FrameData& attacker, size_t move) {
    const std::string& chosen = attacker.options.defender;
    return chosen.empty() ? answers_of(defender, attacker, move) : defender.answers.at(chosen);
}

/// `room` is in ticks of 1/60 s.
Answers that_fit(const FrameData& data, const std::vector<size_t>& moves, double room) {
    const auto spare = [&](size_t i) { return room - data.moves[i].at_sixty(*data.moves[i].reach); };
    Answers answers{true,
                    static_cast<size_t>(std::ranges::partition_point(moves, [&](size_t i) { return spare(i) >= 0; }) -
                                        moves.begin())};
    // Moves. The lists of a larger sheet are cut shorter still, to bound the size of its output.
    constexpr size_t kLargeSheet = 2000;
    constexpr size_t kMostInALargeSheet = 5;
    const size_t most = data.moves.size() > kLargeSheet ? kMostInALargeSheet : kMostAnswers;
    for (const size_t i : std::span(moves).first(std::min(answers.count, most))) {
        const MoveData& move = data.moves[i];
        const double clock = std::min(data.options.clock.value_or(move.fps), move.fps);
        answers.fastest.push_back(
            {i, 1 + static_cast<int>(
                        std::floor((spare(i) + move.at_sixty(data.options.buffer)) * clock / kTicksASecond + 1e-9))});
    }
    return answers;
}

StringStep judged(StringStep step, const FrameData& attacker, const FrameData& defender) {
    const MoveData& first = attacker.moves[step.from];
    const MoveData& second = attacker.moves[step.to];
    if (!second.reach) return step;
    const double reach = second.at_sixty(*second.reach);
    const auto advantage = [&](const Outlook& outlook) {
        return step.is_cancelled ? outlook.cancelled : outlook.effective;
    };
    if (advantage(first.on_hit)) step.combos = reach <= first.at_sixty(*advantage(first.on_hit));
    if (!advantage(first.on_block)) return step;
    // The defender's tick on which the second move lands.
    const double lands = reach - first.at_sixty(*advantage(first.on_block));
    const double beat = 1.0 * kTicksASecond / std::min(attacker.options.clock.value_or(first.fps), first.fps);
    step.gap = static_cast<int>(std::ceil(std::max(lands - beat, 0.0) / first.at_sixty(1)));
    step.verdict = *step.gap == 0 ? "true blockstring" : "gap";
    const std::vector<size_t>& answers = defences_of(defender, attacker, step.from);
    if (*step.gap == 0 || answers.empty()) return step;
    step.fastest = answers.front();
    const double answer = defender.moves[answers.front()].at_sixty(*defender.moves[answers.front()].reach);
    step.verdict = answer > lands ? "frame trap" : "interruptible";
    if (answer == lands) step.verdict = "trade";
    return step;
}

}  // namespace

Answers punishes_of(const FrameData& attacker, size_t move, const FrameData& defender) {
    const MoveData& blocked = attacker.moves[move];
    if (!blocked.on_block.effective) return {};
    return that_fit(defender, defences_of(defender, attacker, move),
                    blocked.at_sixty(-*blocked.on_block.effective - attacker.options.delay));
}

Answers links_from(const FrameData& data, size_t move) {
    const MoveData& landed = data.moves[move];
    if (!landed.on_hit.effective) return {};
    return that_fit(data, answers_of(data, data, move), landed.at_sixty(*landed.on_hit.effective));
}

std::vector<StringStep> judge_string(const FrameData& attacker, const std::vector<size_t>& moves,
                                     const FrameData& defender) {
    std::vector<StringStep> steps;
    for (size_t i = 1; i < moves.size(); ++i) {
        const MoveData& first = attacker.moves[moves[i - 1]];
        steps.push_back(judged({moves[i - 1], moves[i]}, attacker, defender));
        if (first.on_block.cancelled || first.on_hit.cancelled)
            steps.push_back(judged({moves[i - 1], moves[i], true}, attacker, defender));
    }
    return steps;
}

}  // namespace framewise
