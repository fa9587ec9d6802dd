#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "extract/clip/clip_file.h"
#include "measure/clip/root_motion.h"
#include "measure/path/meter_measures.h"
#include "measure/path/path_measures.h"
#include "tests/makers/sample_clips.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

BodyPath path_of(const std::function<Vec3(double)>& position) {
    BodyPath path;
    for (int step = 0; step <= 60; ++step) path.push_back({step / 30.0, position(step / 30.0)});
    return path;
}

TEST(PathMeasures, SpeedFollowsACurveAndIgnoresHeight) {
    const BodyPath circle = path_of([](double t) { return Vec3{10 * std::cos(t / 2), t, 10 * std::sin(t / 2)}; });
    EXPECT_NEAR(*steady_speed(circle), 5, 0.001);
    EXPECT_FALSE(steady_speed(part_of(circle, 1, 1)));
}

TEST(PathMeasures, AJumpsApexLiesBetweenSamples) {
    const BodyPath jump = path_of([](double t) { return Vec3{0, 2 + std::max(7 * t - 10 * t * t, 0.0), 0}; });
    EXPECT_NEAR(*jump_height(jump), 1.225, 1e-9);
    EXPECT_FALSE(jump_height(part_of(jump, 0, 0.2)));
    EXPECT_EQ(jump_height(path_of([](double) { return Vec3{}; })), 0);
}

TEST(PathMeasures, GravityLeavesOutTheLanding) {
    EXPECT_NEAR(*fall_gravity(path_of([](double t) { return Vec3{0, std::max(6 - 11 * t * t, 0.0), 0}; })), 22, 1e-6);
}

TEST(PathMeasures, ABurstMayEndWithinAStep) {
    const std::optional<Burst> burst =
        opening_burst(path_of([](double t) { return Vec3{5 * t + 7 * std::min(t, 0.31), 0, 0}; }));
    EXPECT_NEAR(burst->speed, 12, 1e-9);
    EXPECT_NEAR(burst->seconds, 0.31, 1e-9);
    EXPECT_FALSE(opening_burst(path_of([](double t) { return Vec3{5 * t, 0, 0}; })));
}

TEST(MeterMeasures, GiveACostItsRefillAndTheDelay) {
    std::vector<Sample> meter;
    for (int step = 0; step < 120; ++step)
        meter.push_back({step / 30.0, step < 15 ? 100 : std::clamp(82 + 25 * (step / 30.0 - 1.95), 82.0, 100.0)});
    EXPECT_EQ(one_off_cost(meter), 18);
    EXPECT_NEAR(refill_after_cost(meter)->per_second, 25, 1e-9);
    EXPECT_NEAR(refill_after_cost(meter)->delay, 1.45, 1e-9);
}

TEST(FootSpeed, IsGivenForAGaitInPlaceAndForNothingElse) {
    const Scratch scratch;
    const std::string clips =
        fbx_text(walker({{"run", 0.6, {}, 4.6}, {"idle", 1, {}}, {"travelling", 1, {0, 0, 2}, 2}}));
    const ClipFile file = read_clip_file(scratch.write("a.fbx", clips), {});
    EXPECT_NEAR(measure_root_motion(file.takes.at(0)).foot_speed.value_or(0), 4.6, 0.1);
    EXPECT_FALSE(measure_root_motion(file.takes.at(1)).foot_speed);
    EXPECT_FALSE(measure_root_motion(file.takes.at(2)).foot_speed);
}

}  // namespace
}  // namespace framewise
