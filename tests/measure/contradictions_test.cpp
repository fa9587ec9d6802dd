#include "measure/motion/contradictions.h"

#include <gmock/gmock.h>

#include "extract/camera/camera_solve.h"
#include "tests/makers/flight.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FlatScene : public FlatGround {
public:
    using FlatGround::FlatGround;
    [[nodiscard]] bool is_a_scene() const override { return true; }
};

/// A body 1.6 m tall on ground at 0, seen from 2.6 m up by a camera that stands still.
class Marks : public testing::Test {
protected:
    Marks() {
        camera.path = flight.camera;
        for (const Vec3 place : {Vec3{-3, 0.4, -6}, Vec3{4, 0.5, -9}, Vec3{1, 2, -20}})
            camera.landmarks.push_back({{"", place}});
    }

    Contradictions find(const Surface& surface) {
        flight.view.surface = &surface;
        return find_contradictions(flight.view, camera, marks);
    }

    void give_length(double metres) {
        marks.known_length = {0, flight.view.feet, {flight.view.feet.x, flight.view.mark.box.y}, metres};
    }

    Flight flight = follow([](double) { return Vec3{}; }, 0.1, 0);
    CameraSolve camera;
    OtherMarks marks{.has_landmarks = true};
};

TEST_F(Marks, GroundThatNothingConfirmsIsWarnedOfAndRefusedIfItMakesAGiantOrADwarf) {
    const Contradictions unconfirmed = find(FlatGround(0));
    EXPECT_EQ(unconfirmed.failure, "");
    EXPECT_THAT(unconfirmed.warnings, ElementsAre(HasSubstr("the body is 1.6 m tall")));
    for (const double height : {-30.0, -2.0, 1.7})
        EXPECT_THAT(find(FlatGround(height)).failure, HasSubstr("check the \"groundHeight\"")) << height;
    camera.landmarks.push_back({{"", {2, 0, -5}}});
    camera.landmarks.push_back({{"", {-2, 0, -7}}});
    EXPECT_EQ(find(FlatGround(0)).failure, "");
    EXPECT_THAT(find(FlatGround(0)).warnings, ElementsAre());
    for (const double height : {-0.3, 0.8})
        EXPECT_THAT(find(FlatGround(height)).failure, HasSubstr("the lowest landmarks are at 0 m")) << height;
}

TEST_F(Marks, AKnownLengthChecksTheLandmarksAndVouchesForAnySize) {
    give_length(1.6);
    EXPECT_EQ(find(FlatGround(0)).failure, "");
    EXPECT_THAT(find(FlatGround(0)).warnings, ElementsAre());
    EXPECT_THAT(find(FlatGround(-0.5)).failure, HasSubstr("\"knownLength\" is 1.6 m, but"));
    give_length(32);
    EXPECT_EQ(find(FlatGround(-19 * 2.6)).failure, "");
}

TEST_F(Marks, PlacesInCentimetresAreRefused) {
    camera.path.poses[0]->position = camera.path.poses[0]->position * 100;
    camera.surface_over_parallax = 1;
    EXPECT_THAT(find(FlatGround(0)).failure, HasSubstr("160 m tall; check that they are in metres"));
}

TEST_F(Marks, ASceneMustAgreeWithTheLandmarksAndTheGroundHeight) {
    EXPECT_THAT(find(FlatScene(0.8)).failure, HasSubstr("hides 2 of the 3"));
    marks.ground_height = 0;
    EXPECT_EQ(find(FlatScene(0)).failure, "");
    EXPECT_THAT(find(FlatScene(-0.5)).failure, HasSubstr("give only the one"));
}

TEST_F(Marks, TheFeetMustBeInTheirBoxAndOutOfWaterThatDoesNotHideThem) {
    flight.view.water_level = -0.2;
    EXPECT_EQ(find(FlatGround(0)).failure, "");
    flight.view.water_level = 0.6;
    EXPECT_THAT(find(FlatGround(0)).failure, HasSubstr("\"waterLevel\" puts"));
    flight.view.outlines[0].bottom = flight.camera.lens.project(*flight.camera.poses[0], {0, 0.6, 0})->y;
    EXPECT_EQ(find(FlatGround(0)).failure, "");
    flight.view.water_level.reset();
    flight.view.feet.y += 100;
    EXPECT_THAT(find(FlatGround(0)).failure, HasSubstr("not at the bottom of its \"box\""));
}

TEST(Flights, AMarkIsInOneOnlyWellOffTheGround) {
    const Figure jump{
        FigureKind::Apex, Estimate::around(1, 0.1), "", Plotted::Height, {{1, 5}, {1.1, 5.05}, {1.5, 6}, {2, 5}}};
    EXPECT_TRUE(is_in_flight(jump, 1.5));
    for (const double seconds : {0.0, 1.1, 3.0}) EXPECT_FALSE(is_in_flight(jump, seconds)) << seconds;
}

TEST(FieldOfView, OneThatContradictsTheLandmarksIsNamed) {
    const Flight flight = follow([](double t) { return Vec3{0, 0, -4 * t}; }, 0.2, 0);
    const FlatGround ground(0);
    const auto failure = [&](double degrees) {
        return solve_camera(flight.tracks, {flight.landmarks_on(0), degrees, &ground}, 0, 11).failure;
    };
    EXPECT_EQ(failure(50), "");
    for (const double degrees : {46.0, 79.0}) EXPECT_THAT(failure(degrees), HasSubstr("\"verticalFov\" of")) << degrees;
}

}  // namespace
}  // namespace framewise
