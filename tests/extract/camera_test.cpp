#include <gmock/gmock.h>

#include "extract/camera/camera_solve.h"
#include "extract/camera/resection.h"
#include "extract/scene/scene_mesh.h"
#include "measure/motion/actions.h"
#include "tests/makers/flight.h"
#include "tests/makers/published_table.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Vec3 run_at_four(double seconds) {
    return {0, 0, -4 * seconds};
}

class Cameras : public testing::Test {
protected:
    CameraSolve solve(WorldMarks marks) {
        marks.surface = &ground;
        return solve_camera(flight.tracks, marks, 0, flight.tracks.frames() - 1);
    }

    Figures read_run(const CameraSolve& camera) {
        flight.view.surface = &ground;
        std::ranges::fill(flight.view.supports, Support::Ground);
        std::vector<Placement> placements{place_subject(flight.view, camera.path)};
        for (const CameraPath& path : camera.alternatives) placements.push_back(place_subject(flight.view, path));
        return read_action(filmed("run"), 10, flight.tracks.frames() - 1, flight.view, placements);
    }

    FlatGround ground{0};
    Flight flight = follow(run_at_four, 2, 0.3);
};

TEST_F(Cameras, AreCarriedFromMarksOnAnyOneFrame) {
    for (const int marked : {0, 70}) {
        const CameraSolve camera = solve({flight.landmarks_on(marked)});
        ASSERT_EQ(camera.failure, "");
        EXPECT_NEAR(camera.path.lens.vertical_degrees(), 50, 0.3);
        for (const size_t frame : {0U, 33U, 119U})
            EXPECT_LT(length(camera.path.poses[frame].value().position - flight.camera.poses[frame]->position), 0.08);
        const Estimate speed = read_run(camera).all.at(0).estimate;
        EXPECT_NEAR(speed.value, 4, 0.03);
        EXPECT_LT(speed.uncertainty().value(), 0.15);
    }
}

TEST_F(Cameras, AMisclickIsNamedAndSurvived) {
    std::vector<Landmark> marks = flight.landmarks_on(0);
    marks[2].pixel.x += 25;
    const CameraSolve camera = solve({marks});
    EXPECT_THAT(camera.warnings, ElementsAre(HasSubstr("\"point 2\" on frame 0")));
    EXPECT_NEAR(read_run(camera).all.at(0).estimate.value, 4, 0.04);
}

TEST_F(Cameras, CarelessMarksWidenTheInterval) {
    std::vector<Landmark> marks = flight.landmarks_on(0);
    const double careful = read_run(solve({marks})).all.at(0).estimate.uncertainty().value();
    for (size_t i = 0; i < marks.size(); ++i) marks[i].pixel.y += i % 2 == 0 ? 4 : -4;
    const Estimate careless = read_run(solve({marks})).all.at(0).estimate;
    EXPECT_GT(careless.uncertainty().value(), careful);
    EXPECT_NEAR(careless.value, 4, careless.uncertainty().value());
}

TEST_F(Cameras, MarksThatCannotPlaceOneAreRefused) {
    std::vector<Landmark> marks = flight.landmarks_on(0);
    EXPECT_THAT(solve({{marks.begin(), marks.begin() + 3}}).failure, HasSubstr("mark 6 or more"));
    for (Landmark& mark : marks) mark.world.x = -mark.world.x;
    EXPECT_THAT(solve({marks}).failure, HasSubstr("right-handed"));
    for (size_t i = 0; i < marks.size(); ++i) {
        marks[i].world = {0.3 * static_cast<double>(i), 1, -60};
        marks[i].pixel = *flight.camera.lens.project(*flight.camera.poses[0], marks[i].world);
    }
    EXPECT_THAT(solve({marks}).failure, HasSubstr("add some that are near"));
}

TEST_F(Cameras, WindowsThatAreAdjustedOneAfterAnotherJoinUp) {
    CameraSolveOptions options;
    options.bundle_adjustment.window_seconds = 0.8;
    options.bundle_adjustment.overlap_seconds = 0.3;
    const CameraSolve camera = solve_camera(flight.tracks, {flight.landmarks_on(70), {}, &ground}, 0, 119, options);
    for (size_t frame = 0; frame < 120; ++frame)
        ASSERT_LT(length(camera.path.poses[frame].value().position - flight.camera.poses[frame]->position), 0.12)
            << frame;
    EXPECT_NEAR(read_run(camera).all.at(0).estimate.value, 4, 0.04);
}

TEST_F(Cameras, ResectionFindsThePoseFromAWrongFocalLength) {
    const Pose& truth = *flight.camera.poses[70];
    std::vector<Landmark> landmarks = flight.landmarks_on(70);
    std::vector<const Landmark*> marks;
    for (Landmark& mark : landmarks) {
        mark.pixel = *flight.camera.lens.project(truth, mark.world);
        marks.push_back(&mark);
    }
    const Lens wrong = lens_of(70, flight.camera.lens.centre);
    EXPECT_LT(length(resect(marks, wrong, Focal::Free).pose.position - truth.position), 1e-6);
    EXPECT_GT(resect(marks, wrong, Focal::Fixed).cost, 100);
}

TEST_F(Cameras, APoseFitIgnoresAnOutlierAndLearnsAnUnknownDepth) {
    const Lens& lens = flight.camera.lens;
    const Pose before{{0, 2, 0}, 0.3, -0.2};
    const Pose after{{0.3, 2, -0.1}, 0.33, -0.21};
    std::vector<Observation> observations;
    for (int i = 0; i < 60; ++i) {
        const Vec3 ray = lens.ray(before, {lens.centre.x * (0.5 + i % 10 * 0.1), lens.centre.y * (0.5 + i % 6 * 0.2)});
        const double depth = 4 + i % 7;
        observations.push_back(
            {{before.position, ray, 1 / depth}, *lens.project(after, before.position + ray * depth)});
    }
    observations[0].pixel.y += 40;
    observations[1].point.inverse_depth = 0.04;
    observations[1].point.variance = 0.01;
    EXPECT_LT(length(fit_pose(before, lens, 0.6, observations).position - after.position), 0.002);
    EXPECT_NEAR(observations[0].error, 40, 0.5);
    EXPECT_NEAR(observations[1].point.inverse_depth, 0.2, 0.005);
}

TEST(Scenes, GiveASurfaceAndNamedPlaces) {
    const Scratch scratch;
    const Scene scene = read_scene(scratch.write(
        "a.OBJ", "mtllib missing.mtl\r\no floor\r\nv -9 2 -9\r\nv 9 2 -9\r\nv 9 2 9\r\nv -9 2 9\r\nf 1 2 3 4\r\n"));
    EXPECT_NEAR(scene.surface->under({-8, 5, 7}).value().point.y, 2, 1e-9);
    EXPECT_FALSE(scene.surface->under({10, 5, 0}));
    EXPECT_EQ(scene.places.find("floor")->second, (Vec3{0, 2, 0}));
    EXPECT_THAT(error_of([&] { static_cast<void>(read_scene(scratch.write("b.obj", "this is no mesh at all"))); }),
                HasSubstr("b.obj"));
}

}  // namespace
}  // namespace framewise
