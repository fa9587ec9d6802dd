#include "locomotion/controller/controller.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "locomotion/check/reference_engine.h"
#include "pipeline/scene_world.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using enum MoveState;
using testing::ElementsAre;

constexpr Vec3 kNorth{0, 0, -1};
constexpr WorldBox kFloor{{0, -0.5, 0}, {400, 1, 400}};

/// Each test runs at 30, 60 and 240 steps a second.
class Controllers : public testing::TestWithParam<int> {
protected:
    void begin(World made, Vec3 feet = {}, std::optional<double> stamina = {}) {
        world = std::move(made);
        body.emplace(constants, world, feet, stamina);
        states.clear();
    }

    void hold(double seconds, ControllerInput input) {
        for (int step = 0; step < seconds * GetParam(); ++step) {
            body->step(input, 1.0 / GetParam());
            input.jump = input.plunge = input.drop = false;
            if (states.empty() || states.back() != body->state()) states.push_back(body->state());
        }
    }

    static WorldBox wall(double height, bool climbable) {
        return {{0, height / 2, -51}, {20, height, 100}, 0, climbable};
    }

    Controller::Constants constants = controller_constants({});
    World world;
    std::optional<Controller> body;
    std::vector<MoveState> states;
};

TEST_P(Controllers, RunOnOnceTheirStaminaIsGone) {
    begin(World({kFloor}));
    hold(8, {.move = kNorth, .sprint = true});
    EXPECT_THAT(states, ElementsAre(Dash, Sprint, MoveState::Run));
}

TEST_P(Controllers, TakeEveryStepUpToTheLimitAndNoneOverItAtAnySpeedOrAngle) {
    for (const double limit : {0.05, 0.2, 0.4, 0.7}) {
        constants[Field::StepHeight] = limit;
        for (const ControllerInput& input : {ControllerInput{.move = kNorth, .walk = true},
                                             {.move = kNorth, .sprint = true},
                                             {.move = {0.6, 0, -0.8}, .walk = true}}) {
            for (const double height : {limit / 2, limit - 0.005, limit + 0.005, limit + 0.05}) {
                begin(World({kFloor, wall(height, false)}));
                hold(2, input);
                EXPECT_NEAR(body->feet().y, height < limit ? height : 0, 0.002) << limit << " " << height;
            }
        }
    }
}

TEST_P(Controllers, SlideAlongAWallAndFallOffALedge) {
    begin(World({{{0, -0.5, 0}, {4, 1, 4}}, wall(2, false), {{0, -3.5, 0}, {100, 1, 100}}}));
    hold(1.6, {.move = {0.8, 0, -0.6}});
    EXPECT_THAT(states, ElementsAre(MoveState::Run, Fall, Idle, MoveState::Run));
    EXPECT_NEAR(body->feet().y, -3, 0.002);
}

TEST_P(Controllers, ClimbOverTheTopOfAWall) {
    begin(World({kFloor, wall(3, true)}));
    hold(4, {.move = kNorth});
    EXPECT_THAT(states, ElementsAre(MoveState::Run, Climb, Idle, MoveState::Run));
    EXPECT_NEAR(body->feet().y, 3, 0.002);
}

TEST_P(Controllers, StopClimbingWhereTheWallCannotBeClimbed) {
    begin(World({kFloor, wall(3, true), {{0, 8, -51}, {20, 10, 100}}}));
    hold(5, {.move = kNorth});
    EXPECT_EQ(body->state(), Climb);
    EXPECT_LT(body->feet().y, 2.8);
    hold(3, {.move = kNorth * -1});
    EXPECT_NEAR(body->feet().y, 0, 0.002);
    EXPECT_EQ(body->state(), MoveState::Run);
}

TEST_P(Controllers, FallFromAWallWhenDroppedOrSpent) {
    begin(World({kFloor, wall(30, true)}), {}, 6);
    hold(2.6, {.move = kNorth});
    EXPECT_THAT(states, ElementsAre(MoveState::Run, Climb, Fall, Idle, MoveState::Run));
    begin(World({kFloor, wall(30, true)}));
    hold(2, {.move = kNorth});
    hold(1, {.jump = true});
    hold(0.3, {.move = kNorth, .drop = true});
    EXPECT_THAT(states, ElementsAre(MoveState::Run, Climb, ClimbJump, Climb, Fall));
}

TEST_P(Controllers, FallFromAGlideWhenSpentAndPlungeFromOne) {
    begin(World({kFloor}), {0, 30, 0}, 3);
    hold(4, {.jump = true});
    EXPECT_THAT(states, ElementsAre(Glide, Fall, Idle));
    begin(World({kFloor}), {0, 30, 0});
    hold(1, {.jump = true});
    hold(2, {.plunge = true});
    EXPECT_THAT(states, ElementsAre(Glide, Plunge, Idle));
    EXPECT_NEAR(body->feet().y, 0, 0.002);
}

TEST_P(Controllers, CannotJumpUpGroundTooSteepAndSlideOffIt) {
    begin(World({kFloor, {{0, 0, -3}, {20, 1, 30}, 1.1}}));
    for (int jump = 0; jump < 8; ++jump) hold(0.5, {.move = kNorth, .jump = true});
    hold(2, {});
    EXPECT_THAT(states, testing::Contains(Slide));
    EXPECT_EQ(body->state(), Idle);
    EXPECT_NEAR(body->feet().y, 0, 0.002);
}

TEST_P(Controllers, WadeInSwimBackOutAndDrownOnlyWhenSpent) {
    begin(World({{{0, -0.5, 0}, {20, 1, 200}, -0.2}}, -0.5), {0, 0.1, 0});
    hold(0.5, {});
    hold(4, {.move = kNorth});
    EXPECT_NEAR(body->feet().y, -1.6, 0.002);
    hold(1, {.move = kNorth, .sprint = true});
    hold(7, {.move = kNorth * -1});
    EXPECT_THAT(states, ElementsAre(Fall, Idle, MoveState::Run, Swim, SwimDash, Swim, Idle, MoveState::Run));
    states.clear();
    hold(60, {.move = kNorth});
    ASSERT_GE(states.size(), 4);
    EXPECT_THAT(std::vector(states.begin(), states.begin() + 4), ElementsAre(MoveState::Run, Swim, Drown, Idle));
}

TEST_P(Controllers, CrossAnExportedScenesMesh) {
    // Ground, a ramp, a landing and a step, in strips of two triangles, and then a wall of its own name.
    const std::vector<std::pair<double, double>> outline{{5, 0},     {0, 0},     {-2, 0}, {-4, 1}, {-6, 1},
                                                         {-6, 1.35}, {-9, 1.35}, {-9, 4}, {-60, 4}};
    std::string mesh = "o ground\n";
    for (const auto& [z, y] : outline) mesh += fmt::format("v -5 {0} {1}\nv 5 {0} {1}\n", y, z);
    for (size_t i = 1; i < outline.size(); ++i)
        mesh += fmt::format("{}f {} {} {} {}\n", i == 7 ? "o cliff\n" : "", 2 * i - 1, 2 * i, 2 * i + 2, 2 * i + 1);
    const Scratch scratch;
    for (const bool climbs : {false, true}) {
        begin(read_world(scratch.write("scene.obj", mesh),
                         [&](const std::string& node) { return climbs && node == "cliff"; }),
              {0, 0, 2});
        hold(5, {.move = kNorth});
        EXPECT_NEAR(body->feet().y, climbs ? 4 : 1.35, 0.002);
        EXPECT_THAT(states, testing::Not(testing::Contains(Fall)));
    }
}

TEST_P(Controllers, RefuseConstantsThatAreMissingOrNotNumbers) {
    constants[Field::Gravity] = NAN;
    EXPECT_THROW(begin(World()), std::invalid_argument);
    constants.erase(Field::Gravity);
    EXPECT_THROW(begin(World()), std::invalid_argument);
}

INSTANTIATE_TEST_SUITE_P(AtEachRate, Controllers, testing::Values(30, 60, 240));

}  // namespace
}  // namespace framewise
