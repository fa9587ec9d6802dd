#include "combat/check/combat_check.h"

#include <gmock/gmock.h>

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// An engine's one move, by the figures that it should be measured as.
struct Puncher {
    int hitmark = 5;
    int hitlag = 6;
    int total = 18;
    int on_hit = 3;
    int on_block = -2;
    int cancel = 9;
    int lag = 0;
    double crawl = 0;
    bool ends_by_its_clock = false;
    int more_on_a_whiff = 0;
    int more_hitlag_on_block = 0;
    int second_hit = 0;
    int held_at_the_end = 0;  ///< Ticks for which its animation has run out.

    [[nodiscard]] AttackTrace play(const AttackTrial& trial, double seconds) const {
        const auto steps = static_cast<size_t>(trial.steps);
        AttackTrace trace{false, std::vector<bool>(steps), std::vector<double>(steps), std::vector<bool>(steps),
                          std::vector<bool>(steps)};
        const bool lands = trial.target != AttackTarget::None;
        const int length = total + (lands ? 0 : more_on_a_whiff);
        size_t step = static_cast<size_t>(trial.inputs.front().step) + static_cast<size_t>(lag);
        const size_t contact = step + static_cast<size_t>(hitmark) - 1;
        double played = 0;
        bool is_cancelled = false;
        const auto advance = [&](double ticks) {
            played += ticks;
            if (step < steps) {
                trace.busy[step] = true;
                trace.clock[step] = played * seconds;
            }
            ++step;
        };
        for (int tick = 1; ends_by_its_clock ? played < length - 1e-9 : tick <= length; ++tick) {
            const bool is_due = ends_by_its_clock ? played >= cancel - 1 - 1e-9 : tick >= cancel;
            if (!trial.cancel.empty() && is_due && !std::exchange(is_cancelled, true)) played = 0;
            advance(tick > length - held_at_the_end ? 0 : 1);
            if (!lands || (tick != hitmark && tick != second_hit) || step > steps) continue;
            trace.contact[step - 1] = true;
            for (int held = hitlag + (trial.target == AttackTarget::Block ? more_hitlag_on_block : 0); held > 0; --held)
                advance(crawl);
        }
        const int stun_end = static_cast<int>(step) + (trial.target == AttackTarget::Hit ? on_hit : on_block);
        for (size_t at = contact; lands && at < std::min(steps, static_cast<size_t>(stun_end)); ++at)
            trace.stun[at] = true;
        return trace;
    }

    std::vector<AttackTrace> operator()(const std::vector<AttackTrial>& trials, double seconds) const {
        std::vector<AttackTrace> traces;
        for (const AttackTrial& trial : trials) traces.push_back(play(trial, seconds));
        return traces;
    }
};

CombatTable table_of(const Puncher& move, double fps = 60) {
    using enum MoveFigure;
    CombatTable table{fps};
    for (const auto& [figure, ticks] : {std::pair{Hitmark, move.hitmark},
                                        {Hitlag, move.hitlag},
                                        {Total, move.total},
                                        {OnHit, move.on_hit},
                                        {OnBlock, move.on_block},
                                        {Cancel, move.cancel}})
        table.moves[{"Hero", "jab"}].figures[figure] = {.value = 1.0 * ticks, .source = Source::Sheet};
    return table;
}

std::vector<std::string> fields_that(Verdict verdict, const std::vector<Check>& checks) {
    std::vector<std::string> fields;
    for (const Check& check : checks) {
        if (check.verdict == verdict) fields.push_back(check.field);
    }
    return fields;
}

std::vector<Check> check_spoilt(const std::function<void(AttackTrace&)>& spoil, const CombatOptions& options = {}) {
    const auto engine = [&](const std::vector<AttackTrial>& trials, double seconds) {
        std::vector<AttackTrace> traces = Puncher{}(trials, seconds);
        std::ranges::for_each(traces, spoil);
        return traces;
    };
    return check_moves(table_of({}), engine, options);
}

TEST(CombatChecks, OneTickOffFailsThatFigureAndNoOther) {
    for (const Puncher& sound : {Puncher{},
                                 {.lag = 4},
                                 {.lag = 1, .crawl = 0.01},
                                 {.crawl = 0.4},
                                 {.hitlag = 1},
                                 {.hitmark = 2, .cancel = 4},
                                 {.held_at_the_end = 3}}) {
        for (const double fps : {30.0, 60.0, 120.0})
            EXPECT_EQ(fields_that(Verdict::Pass, check_moves(table_of(sound, fps), sound, {})).size(), 6);
        for (const auto& [field, member] : {std::pair{"hitmark", &Puncher::hitmark},
                                            {"hitlag", &Puncher::hitlag},
                                            {"total", &Puncher::total},
                                            {"onHit", &Puncher::on_hit},
                                            {"onBlock", &Puncher::on_block},
                                            {"cancel", &Puncher::cancel}}) {
            for (const int slip : {-1, 1}) {
                Puncher faulty = sound;
                faulty.*member += slip;
                EXPECT_THAT(fields_that(Verdict::Fail, check_moves(table_of(sound), faulty, {})), ElementsAre(field))
                    << slip;
            }
        }
    }
}

TEST(CombatChecks, AMoveThatEndsByItsClockMayBeShorterByWhatItCrawled) {
    Puncher move{.hitlag = 12, .cancel = 12, .crawl = 0.2, .ends_by_its_clock = true};
    const CombatTable table = table_of(move);
    EXPECT_THAT(fields_that(Verdict::Fail, check_moves(table, move, {})), IsEmpty());
    ++move.total;
    EXPECT_THAT(fields_that(Verdict::Fail, check_moves(table, move, {})), ElementsAre("total"));
}

TEST(CombatChecks, TrialsThatDifferGiveNoNumberUnlessTheTableExpectsIt) {
    const Puncher move{.more_on_a_whiff = 2, .more_hitlag_on_block = -2};
    const std::vector<Check> checks = check_moves(table_of(move), move, {});
    EXPECT_THAT(fields_that(Verdict::Fail, checks), ElementsAre("total"));
    EXPECT_THAT(checks[2].finding(), HasSubstr("not measured: it is 20 in the whiff trial, and 18 in the hit trial"));

    const CombatTable recorded = record_moves({60, {{{"Hero", "jab"}, {}}}}, move, {}).table;
    std::vector<double> values;
    for (const auto& [figure, cell] : recorded.moves.at({"Hero", "jab"}).figures) values.push_back(cell.value);
    EXPECT_THAT(values, ElementsAre(5, 6, 18, 3, -2, 9, 4, 20));
    EXPECT_EQ(fields_that(Verdict::Pass, check_moves(recorded, move, {})).size(), 8);
}

TEST(CombatChecks, TheHitlagOfSeveralHitsIsTheirSum) {
    const Puncher move{.cancel = 12, .second_hit = 9};
    CombatTable table = table_of(move);
    table.moves.begin()->second.figures[MoveFigure::Hitlag].value = 12;
    EXPECT_EQ(fields_that(Verdict::Pass, check_moves(table, move, {})).size(), 6);
}

TEST(CombatChecks, AMoveThatOutlastsItsTrialIsTriedForLonger) {
    const std::vector<Check> checks = check_moves(table_of({}), Puncher{.total = 700}, {});
    EXPECT_THAT(fields_that(Verdict::Fail, checks), ElementsAre("total"));
    EXPECT_EQ(checks[2].measured, 700);
}

TEST(CombatChecks, ATraceThatMakesNoSenseFailsWithNoNumber) {
    const auto all = [](std::vector<bool>& flags, bool value) { flags.assign(flags.size(), value); };
    for (const auto& [spoil, why] : std::vector<std::pair<std::function<void(AttackTrace&)>, std::string>>{
             {[&](AttackTrace& trace) { all(trace.busy, false); }, "never busy"},
             {[&](AttackTrace& trace) { all(trace.busy, true); }, "before the press"},
             {[&](AttackTrace& trace) { trace.busy[100] = true; }, "busy twice"},
             {[&](AttackTrace& trace) { all(trace.contact, false); }, "never lands"},
             {[&](AttackTrace& trace) { std::ranges::for_each(trace.clock, [](double& clock) { clock *= 60; }); },
              "a step's seconds"}}) {
        const Check hitlag = check_spoilt(spoil).at(1);
        EXPECT_EQ(hitlag.verdict, Verdict::Fail) << why;
        EXPECT_FALSE(hitlag.measured);
        EXPECT_THAT(hitlag.why, HasSubstr(why));
    }
}

TEST(CombatChecks, WhatTheEngineDoesNotOfferIsSkippedUnlessRequired) {
    const auto no_stun = [](AttackTrace& trace) { trace.stun.clear(); };
    EXPECT_THAT(fields_that(Verdict::Skipped, check_spoilt(no_stun)), ElementsAre("onHit", "onBlock"));
    EXPECT_THAT(fields_that(Verdict::Fail, check_spoilt(no_stun, {.required = {"ONBLOCK", "whiffTotal"}})),
                ElementsAre("onBlock", "whiffTotal"));
    EXPECT_THAT(fields_that(Verdict::Pass, check_spoilt([](AttackTrace& trace) { trace.clock.clear(); })),
                ElementsAre("hitmark", "total", "onHit", "onBlock"));
    EXPECT_THAT(fields_that(Verdict::Pass, check_spoilt(no_stun, {.only = {"Hero/jab", "total"}})),
                ElementsAre("total"));
}

}  // namespace
}  // namespace framewise
