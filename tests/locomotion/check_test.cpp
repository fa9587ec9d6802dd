#include <gmock/gmock.h>

#include "locomotion/check/reference_engine.h"
#include "locomotion/check/validator.h"

namespace framewise {
namespace {

using enum Field;
using testing::ElementsAre;

constexpr std::array kChecked{WalkSpeed,
                              RunSpeed,
                              SprintSpeed,
                              DashSpeed,
                              DashSeconds,
                              JumpHeight,
                              Gravity,
                              StaminaMax,
                              StaminaRefillPerSecond,
                              StaminaRefillDelaySeconds,
                              DashStamina,
                              SprintStaminaPerSecond};

class Checks : public testing::Test {
protected:
    Checks() {
        table = build_table(profile, profile.published).table;
        std::erase_if(table.bodies, [](const auto& body) { return body.first != "TallMale"; });
        for (const auto& [field, value] :
             FieldValues{{WalkSpeed, 1.2}, {RunSpeed, 5.74}, {DashSpeed, 9.47}, {DashSeconds, 1.18}}) {
            cell(table, field).value = value;
        }
    }

    static Cell& cell(Table& of, Field field) {
        return (info(field).topic == Topic::Stamina ? of.stamina : of.bodies.at("TallMale")).at(field);
    }

    std::vector<Field> with_verdict(Verdict verdict, const Table& shipped, const CheckOptions& options = {}) {
        std::vector<Field> fields;
        for (const Check& check : check_engine(table, profile, reference_engine(shipped, profile), options)) {
            if (check.verdict == verdict) fields.push_back(check.field);
        }
        return fields;
    }

    Profile profile = load_profile("", {});
    Table table;
};

TEST_F(Checks, TheReferenceControllerPassesAtAnyStepRate) {
    for (const double rate : {30, 60, 240}) {
        EXPECT_THAT(with_verdict(Verdict::Pass, table, {.step_seconds = 1 / rate}), testing::ElementsAreArray(kChecked))
            << rate;
    }
    EXPECT_THAT(with_verdict(Verdict::Fail, table), ElementsAre());
}

TEST_F(Checks, AFivePercentErrorInTheEngineFailsThatFieldAlone) {
    for (const Field field : kChecked) {
        for (const double factor : {0.95, 1.05}) {
            Table shipped = table;
            cell(shipped, field).value *= factor;
            EXPECT_THAT(with_verdict(Verdict::Fail, shipped), ElementsAre(field)) << name_of(field) << factor;
        }
    }
}

TEST_F(Checks, AnEngineThatDoesNotMoveFailsEveryTrial) {
    const Engine stuck = [](const std::vector<Trial>& trials, double) {
        std::vector<Trace> traces(trials.size());
        for (size_t i = 0; i < trials.size(); ++i)
            traces[i].position.assign(static_cast<size_t>(trials[i].steps), trials[i].start);
        return traces;
    };
    EXPECT_EQ(count_verdicts(check_engine(table, profile, stuck, {}), Verdict::Fail), kChecked.size());
}

TEST_F(Checks, ADashNoFasterThanTheRunIsStillMeasured) {
    for (const double speed : {5.74, 3.0}) {
        cell(table, DashSpeed).value = speed;
        EXPECT_THAT(with_verdict(Verdict::Fail, table), ElementsAre());
    }
}

TEST_F(Checks, ValuesThatLeaveNoRoomForATrialAreSkippedAndFailIfRequired) {
    cell(table, Gravity).value = 0;
    EXPECT_THAT(with_verdict(Verdict::Skipped, table), testing::Contains(JumpHeight));
    EXPECT_THAT(with_verdict(Verdict::Fail, table, {.required = {JumpHeight, RunSpeed, SwimSpeed}}),
                ElementsAre(SwimSpeed, JumpHeight));
}

TEST_F(Checks, TheControllerRunsOnOnceItsStaminaIsGone) {
    const BoxWorld world(std::vector{WorldBox{{0, -0.5, 0}, {400, 1, 400}}});
    Controller controller(profile.provisional, world, {});
    std::vector<MoveState> states;
    for (int step = 0; step < 360; ++step) {
        controller.step({.move = {1, 0, 0}, .sprint = true}, 1.0 / 60);
        if (states.empty() || states.back() != controller.state()) states.push_back(controller.state());
    }
    EXPECT_THAT(states, ElementsAre(MoveState::Dash, MoveState::Sprint, MoveState::Run));
}

TEST_F(Checks, TheControllerStopsAtAWallAndFallsOffALedge) {
    const BoxWorld world({{{0, -0.5, 0}, {4, 1, 4}}, {{2, 1, 0}, {1, 2, 4}}, {{0, -3.5, 0}, {100, 1, 100}}});
    for (const auto& [direction, height] : {std::pair{1.0, 0.0}, {-1.0, -3.0}}) {
        Controller controller(profile.provisional, world, {});
        for (int step = 0; step < 120; ++step) controller.step({.move = {direction, 0, 0}}, 1.0 / 60);
        EXPECT_NEAR(controller.feet().y, height, 0.005);
        EXPECT_LT(controller.feet().x, 1.201);
    }
}

}  // namespace
}  // namespace framewise
