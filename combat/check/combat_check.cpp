#include "combat/check/combat_check.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "combat/check/move_measures.h"
#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

bool is_a_figure(const std::string& name) {
    return std::ranges::any_of(move_fields(),
                               [&](const FieldSpec& field) { return same_ignoring_case(name, field.name); });
}

bool names_move(const std::string& name, const MoveName& move) {
    return same_ignoring_case(name, move.move) || same_ignoring_case(name, move.character) ||
           same_ignoring_case(name, move.title());
}

bool names_check(const std::string& name, const Check& check) {
    return same_ignoring_case(name, check.field) || names_move(name, {check.character, check.move});
}

/// The figures and the moves among the names each narrow the choice.
bool is_chosen(const std::set<std::string>& only, const MoveName& move, MoveFigure figure) {
    std::optional<bool> has_figure;
    std::optional<bool> has_move;
    for (const std::string& name : only) {
        std::optional<bool>& has = is_a_figure(name) ? has_figure : has_move;
        has = has.value_or(false) || same_ignoring_case(name, field_of(figure).name) || names_move(name, move);
    }
    return has_figure.value_or(true) && has_move.value_or(true);
}

/// Room for the move as the table has it, twice over.
int steps_for(const TableMove& move, double game_fps) {
    double ticks = 0;
    for (const auto& [figure, cell] : move.figures)
        ticks += figure == MoveFigure::Cancel ? 0 : std::max(cell.value, 0.0);
    constexpr double kLeastSeconds = 2;
    constexpr double kMostSeconds = 30;
    return static_cast<int>(
        std::max(std::clamp(2 * ticks, kLeastSeconds * game_fps, kMostSeconds * game_fps), 4.0 * kAttackStep));
}

AttackTrial attack_trial(const MoveName& name, const char* kind, AttackTarget target, int steps) {
    return {name.title() + "/" + kind, name.character, name.move, target, "", steps, {{kAttackStep, name.move}}};
}

void require_whole(const AttackTrace& trace, const AttackTrial& trial) {
    const auto fits = [&](size_t count) { return count == 0 || count == static_cast<size_t>(trial.steps); };
    if (!trace.unsupported && (trace.busy.empty() || !fits(trace.busy.size()) || !fits(trace.clock.size()) ||
                               !fits(trace.contact.size()) || !fits(trace.stun.size())))
        throw Error(trial.id,
                    fmt::format("the engine's trace needs one sample after each of its {} steps", trial.steps));
}

/// Runs the trials of the table's moves, and again for longer where they were too short.
class MoveTrials {
public:
    MoveTrials(const CombatTable& table, const AttackEngine& engine) : table_(table), engine_(engine) {}

    std::map<MoveName, MoveTraces> run() {
        constexpr int kRuns = 3;
        constexpr int kLonger = 4;
        constexpr double kMostSeconds = 120;
        std::map<MoveName, int> steps;
        for (const auto& [name, move] : table_.moves) steps[name] = steps_for(move, table_.game_fps);
        for (int run = 0; run < kRuns && !steps.empty(); ++run) {
            run_once(steps);
            std::erase_if(steps, [&](const auto& entry) { return !needs_longer(entry.first, run == 0); });
            for (auto& [name, count] : steps)
                count = std::min(kLonger * count, static_cast<int>(kMostSeconds * table_.game_fps));
        }
        return std::move(traces_);
    }

private:
    /// A projectile may land long after the attacker is free.
    bool needs_longer(const MoveName& name, bool waits_for_contact) {
        const auto& [hit, block, whiff, cancel] = traces_[name];
        const bool should_land = table_.moves.at(name).figures.contains(MoveFigure::Hitmark);
        const bool has_missed = !hit.contact.empty() && std::count(hit.contact.begin(), hit.contact.end(), true) == 0;
        return is_unfinished(hit) || is_unfinished(block) || is_unfinished(whiff) ||
               (waits_for_contact && should_land && has_missed);
    }

    void run_once(const std::map<MoveName, int>& steps) {
        std::vector<AttackTrial> trials;
        std::vector<AttackTrace*> homes;
        for (const auto& [name, count] : steps) {
            MoveTraces& own = traces_[name];
            trials.insert(trials.end(), {attack_trial(name, "hit", AttackTarget::Hit, count),
                                         attack_trial(name, "block", AttackTarget::Block, count),
                                         attack_trial(name, "whiff", AttackTarget::None, count)});
            homes.insert(homes.end(), {&own.hit, &own.block, &own.whiff});
            const TableMove& move = table_.moves.at(name);
            if (!move.figures.contains(MoveFigure::Cancel)) continue;
            AttackTrial& trial = trials.emplace_back(attack_trial(name, "cancel", AttackTarget::Hit, count));
            trial.cancel = move.cancel_into.empty() ? "cancel" : move.cancel_into;
            for (int step = kAttackStep + 1; step < count; ++step) trial.inputs.push_back({step, trial.cancel});
            homes.push_back(&own.cancel);
        }
        std::vector<AttackTrace> traces = engine_(trials, 1 / table_.game_fps);
        if (traces.size() != trials.size())
            throw Error("the engine", fmt::format("it gave {} for {}", counted(traces.size(), "trace"),
                                                  counted(trials.size(), "trial")));
        for (size_t i = 0; i < traces.size(); ++i) {
            require_whole(traces[i], trials[i]);
            *homes[i] = std::move(traces[i]);
        }
    }

    const CombatTable& table_;
    const AttackEngine& engine_;
    std::map<MoveName, MoveTraces> traces_;
};

CombatTable chosen_of(CombatTable table, const std::set<std::string>& only) {
    for (auto& entry : table.moves)
        std::erase_if(entry.second.figures,
                      [&](const auto& cell) { return !is_chosen(only, entry.first, cell.first); });
    std::erase_if(table.moves, [](const auto& entry) { return entry.second.figures.empty(); });
    return table;
}

Check check_of(const MoveName& name, MoveFigure figure, const Cell& expected, const MeasuredTicks& found,
               const CombatOptions& options) {
    const double tolerance = options.tolerance_share * std::abs(expected.value);
    Check check{"",
                field_of(figure).name,
                "ticks",
                expected,
                found.ticks,
                tolerance,
                Verdict::Skipped,
                found.why,
                name.title() + "/" + found.trial,
                "",
                name.character,
                name.move};
    const bool fits = found.ticks && *found.ticks >= expected.low.value_or(expected.value) - tolerance &&
                      *found.ticks <= expected.high.value_or(expected.value) + tolerance;
    if (!found.is_skipped) check.verdict = fits ? Verdict::Pass : Verdict::Fail;
    if (std::ranges::any_of(options.required, [&](const std::string& each) { return names_check(each, check); }))
        require_check(check);
    return check;
}

/// Two figures are kept only where they differ from the usual ones, and a cancel only where the engine has one.
bool is_worth_recording(MoveFigure figure, const MeasuredTicks& found, const TableMove& so_far) {
    const auto differs_from = [&](MoveFigure usual) {
        return found.ticks && (!so_far.figures.contains(usual) || so_far.figures.at(usual).value != *found.ticks);
    };
    if (figure == MoveFigure::BlockHitlag) return differs_from(MoveFigure::Hitlag);
    if (figure == MoveFigure::WhiffTotal) return differs_from(MoveFigure::Total);
    return figure != MoveFigure::Cancel || !found.is_skipped;
}

}  // namespace

bool is_a_combat_name(const std::string& name, const CombatTable& table) {
    return is_a_figure(name) ||
           std::ranges::any_of(table.moves, [&](const auto& entry) { return names_move(name, entry.first); });
}

std::vector<Check> check_moves(const CombatTable& table, const AttackEngine& engine, const CombatOptions& options) {
    const CombatTable chosen = chosen_of(table, options.only);
    std::vector<Check> checks;
    for (const auto& [name, traces] : MoveTrials(chosen, engine).run()) {
        const bool whiffs_differently = table.moves.at(name).figures.contains(MoveFigure::WhiffTotal);
        for (const auto& [figure, cell] : chosen.moves.at(name).figures)
            checks.push_back(check_of(name, figure, cell,
                                      measure_move(traces, figure, 1 / table.game_fps, whiffs_differently), options));
    }
    for (const std::set<std::string>* names : {&options.required, &options.only}) {
        for (const std::string& name : *names) {
            if (std::ranges::any_of(checks, [&](const Check& check) { return names_check(name, check); })) continue;
            checks.push_back(absent_check(name));
            checks.back().unit = "ticks";
            if (names == &options.required) require_check(checks.back());
        }
    }
    return checks;
}

RecordedMoves record_moves(const CombatTable& moves, const AttackEngine& engine, const CombatOptions& options) {
    CombatTable wanted = moves;
    for (auto& [name, move] : wanted.moves) {
        for (const FieldSpec& field : move_fields()) move.figures.try_emplace(figure_of(field));
    }
    wanted = chosen_of(std::move(wanted), options.only);
    const double step_seconds = 1 / moves.game_fps;
    RecordedMoves result{{moves.game_fps}};
    for (const auto& [name, traces] : MoveTrials(wanted, engine).run()) {
        TableMove move{{}, wanted.moves.at(name).cancel_into};
        const bool whiffs_differently = !measure_move(traces, MoveFigure::Total, step_seconds, false).ticks;
        for (const auto& [figure, unused] : wanted.moves.at(name).figures) {
            const MeasuredTicks found = measure_move(traces, figure, step_seconds, whiffs_differently);
            Check check = check_of(name, figure, {.value = NAN}, {{}, found.trial, found.why, true}, options);
            const bool is_required = std::ranges::any_of(
                options.required, [&](const std::string& each) { return same_ignoring_case(each, check.field); });
            if (!is_required && !is_worth_recording(figure, found, move)) continue;
            if (found.ticks) move.figures[figure] = {.value = 1.0 * *found.ticks, .source = Source::EngineRecord};
            if (!found.ticks) result.unmeasured.push_back(std::move(check));
        }
        if (!move.figures.empty()) result.table.moves[name] = std::move(move);
    }
    return result;
}

}  // namespace framewise
