#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "extract/clip/clip_file.h"
#include "measure/clip/root_motion.h"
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
    EXPECT_NEAR(steady_speed(circle).value(), 5, 0.001);
    EXPECT_FALSE(steady_speed(part_of(circle, 1, 1)));
}

TEST(FootSpeed, IsGivenForAGaitInPlaceAndForNothingElse) {
    const Scratch scratch;
    const std::string clips =
        fbx_text(walker({{"run", 0.6, {}, 4.6}, {"idle", 1, {}}, {"travelling", 1, {0, 0, 2}, 2}}));
    const ClipFile file = read_clip_file(scratch.write("a.fbx", clips), {});
    EXPECT_NEAR(measure_root_motion(file.clips.at(0)).foot_speed.value(), 4.6, 0.1);
    EXPECT_FALSE(measure_root_motion(file.clips.at(1)).foot_speed);
    EXPECT_FALSE(measure_root_motion(file.clips.at(2)).foot_speed);
}

}  // namespace
}  // namespace framewise
