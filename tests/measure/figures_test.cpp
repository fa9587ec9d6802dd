#include <cmath>

#include <gmock/gmock.h>

#include "measure/motion/actions.h"
#include "measure/motion/meter_figures.h"
#include "measure/motion/path_figures.h"
#include "tests/makers/flight.h"
#include "tests/makers/published_table.h"

namespace framewise {
namespace {

using testing::HasSubstr;

/// Ground whose height depends on x alone.
class Terrain : public Surface {
public:
    explicit Terrain(std::function<double(double)> height) : height_(std::move(height)) {}

    [[nodiscard]] std::optional<SurfaceHit> cast(Vec3 from, Vec3 /*direction*/) const override {
        const Vec3 normal{(height_(from.x) - height_(from.x + 1e-7)) / 1e-7, 1, 0};
        return SurfaceHit{{from.x, height_(from.x), from.z}, normal / length(normal)};
    }
    [[nodiscard]] bool is_a_scene() const override { return true; }

    /// At 3 m/s, up to `end`.
    [[nodiscard]] BodyPath walked_to(double end, double seconds) const {
        return path_along([&](double t) { return Vec3{std::min(3 * t, end), height_(std::min(3 * t, end)), 0}; },
                          seconds);
    }

private:
    std::function<double(double)> height_;
};

void expect_figure(const Figures& figures, FigureKind kind, double truth, double tolerance) {
    const auto figure = std::ranges::find(figures.all, kind, &Figure::kind);
    ASSERT_NE(figure, figures.all.end()) << info(kind).name << ": " << figures.failure;
    EXPECT_NEAR(figure->estimate.value, truth, tolerance) << info(kind).name;
    const Estimate& estimate = figure->estimate;
    ASSERT_TRUE(estimate.high) << info(kind).name;
    EXPECT_GE(*estimate.high, truth - tolerance / 4) << info(kind).name;
    // A glider may open lower than it was seen to, so that figure alone is bounded only from above.
    ASSERT_EQ(estimate.low.has_value(), kind != FigureKind::OpeningHeight) << info(kind).name;
    if (estimate.low) {
        EXPECT_LE(*estimate.low, truth + tolerance / 4) << info(kind).name;
    }
}

/// 1.25 m high under 22 m/s², from half a second in.
double jump_height_at(double seconds) {
    return std::max((seconds - 0.5) * (std::sqrt(2 * 22 * 1.25) - 11 * (seconds - 0.5)), 0.0);
}

TEST(PathFigures, ASteadySpeedLeavesOutTheRunUpAndFollowsACurve) {
    const auto circle = [](double t) {
        const double distance = t < 0.5 ? 5 * t * t : 5 * std::min(t, 3.0) - 1.25;
        return Vec3{10 * std::cos(distance / 10), 0, 10 * std::sin(distance / 10)};
    };
    expect_figure(steady_figure(path_along(circle, 3.5), Direction::Level, FigureKind::Speed), FigureKind::Speed, 5,
                  0.06);
    EXPECT_THAT(
        steady_figure(path_along([](double) { return Vec3{}; }, 2), Direction::Level, FigureKind::Speed).failure,
        HasSubstr("does not move"));
}

TEST(PathFigures, ADashIsTheBurstBetweenTwoSpeeds) {
    const Figures dash = dash_figures(path_along(
        [](double t) { return Vec3{12 * std::clamp(t - 0.5, 0.0, 0.4) + 5 * std::max(t - 0.9, 0.0), 0, 0}; }, 1.6));
    expect_figure(dash, FigureKind::BurstSpeed, 12, 0.2);
    expect_figure(dash, FigureKind::BurstSeconds, 0.4, 0.03);
}

TEST(PathFigures, AJumpSeenByACameraThatHalfRisesWithIt) {
    Flight flight = follow([](double t) { return Vec3{0, jump_height_at(t), -4 * t}; }, 1.6, 0.2);
    const FlatGround ground(0);
    flight.view.surface = &ground;
    const std::vector<Placement> placements{place_subject(flight.view, flight.camera)};
    const Figures jump = read_action(filmed("jump"), 0, 95, flight.view, placements);
    expect_figure(jump, FigureKind::Apex, 1.25, 0.02);
    expect_figure(jump, FigureKind::FallGravity, 22, 0.3);
    EXPECT_THAT(read_action(filmed("jump"), 0, 28, flight.view, placements).failure, HasSubstr("no jump"));
    EXPECT_THAT(read_action(filmed("step"), 0, 95, flight.view, placements).failure, HasSubstr("needs a \"scene\""));
}

TEST(PathFigures, AFallAGliderAndAClimbJump) {
    const auto fall = [](double t) { return 12 - 11 * std::pow(std::max(t - 0.3, 0.0), 2); };
    expect_figure(fall_figure(path_along([&](double t) { return Vec3{t, std::max(fall(t), 0.0), 0}; }, 2)),
                  FigureKind::FallGravity, 22, 0.3);
    const BodyPath glide =
        path_along([&](double t) { return Vec3{t, fall(std::min(t, 1.1)) - 2.5 * std::max(t - 1.1, 0.0), 0}; }, 2);
    expect_figure(glider_figure(glide, FlatGround(0)), FigureKind::OpeningHeight, fall(1.1), 0.35);
    EXPECT_THAT(
        glider_figure(path_along([&](double t) { return Vec3{t, std::max(fall(t), 0.0), 0}; }, 2), FlatGround(0))
            .failure,
        HasSubstr("no fall turns"));
    const Figures leap = climb_jump_figures(
        path_along([](double t) { return Vec3{0, 3 * std::clamp(t - 0.5, 0.0, 0.8), 0}; }, 2, 0.003));
    expect_figure(leap, FigureKind::Rise, 2.4, 0.03);
    expect_figure(leap, FigureKind::Seconds, 0.8, 0.25);
}

TEST(PathFigures, ObstaclesGiveBracketsOrOneBound) {
    // Risers of 0.1, 0.2, 0.3 m and so on, 2 m apart.
    const Terrain stairs([](double x) { return 0.05 * std::floor(x / 2 + 0.003) * (std::floor(x / 2 + 0.003) + 1); });
    const Estimate stopped = step_figure(stairs.walked_to(7.7, 4), stairs).all.at(0).estimate;
    EXPECT_NEAR(stopped.low.value(), 0.3, 1e-6);
    EXPECT_NEAR(stopped.high.value(), 0.4, 1e-6);
    const Estimate unstopped = step_figure(stairs.walked_to(9, 2.5), stairs).all.at(0).estimate;
    EXPECT_NEAR(unstopped.low.value(), 0.3, 1e-6);
    EXPECT_FALSE(unstopped.high);

    const Terrain ramp(
        [](double x) { return 0.5 * std::max(x - 2, 0.0) + 0.3 * std::max(x - 4, 0.0) + 0.4 * std::max(x - 6, 0.0); });
    const Estimate slope = slope_figure(ramp.walked_to(6.1, 3.5), ramp).all.at(0).estimate;
    EXPECT_NEAR(slope.low.value(), std::atan(0.8), 1e-3);
    EXPECT_NEAR(slope.high.value(), std::atan(1.2), 1e-3);

    const Terrain bed([](double x) { return -0.2 * x; });
    expect_figure(wade_figure(path_along([](double t) { return Vec3{2 * t, std::max(-0.4 * t, -1.1), 0}; }, 4), bed, 0),
                  FigureKind::WadeDepth, 1.1, 0.08);
    EXPECT_THAT(wade_figure(bed.walked_to(20, 2), bed, 0).failure, HasSubstr("does not go from wading"));
}

TEST(PathFigures, ATimedRunKnowsItsOwnError) {
    const Estimate speed = time_a_run(FigureKind::Speed, {30, 5, 40}, 10, 1 / 30.0).all.at(0).estimate;
    EXPECT_DOUBLE_EQ(speed.value, 5);
    EXPECT_NEAR(speed.uncertainty().value(), 0.042, 0.002);
    EXPECT_THAT(time_a_run(FigureKind::RisePerSecond, {30, 0, 40}, 10, 1 / 30.0).failure, HasSubstr("too close"));
}

/// Six seconds of a meter of 200, 150 pixels long, that hides when full.
Figures read_levels(const std::string& action, const std::function<double(double)>& level, int first = 0) {
    MeterSeries meter{.length = 150, .length_error = 0.5};
    std::vector<double> seconds;
    for (const auto& [time, point] : path_along([&](double t) { return Vec3{level(t), 0, 0}; }, 6, 0.2)) {
        seconds.push_back(time);
        meter.frames.push_back({level(time) < 200 ? std::optional{static_cast<float>(point.x / 200)} : std::nullopt});
    }
    return read_meter(filmed(action, true), first, 359, meter, 200, seconds);
}

TEST(MeterFigures, SmoothCostsLumpsAndTheRefill) {
    const auto sprint = [](double t) {
        return t < 0.5 ? 200 : 182 - 20 * std::min(t - 0.5, 2.5) + 25 * std::max(t - 4.5, 0.0);
    };
    expect_figure(read_levels("dash", sprint), FigureKind::Cost, 18, 1);
    const Figures refill = read_levels("refill", sprint, 200);
    expect_figure(refill, FigureKind::RefillPerSecond, 25, 0.3);
    expect_figure(refill, FigureKind::RefillDelay, 1.5, 0.05);
    const Figures dash = read_levels("swimDash", [](double t) { return t < 1 ? 190 : 184 - 10 * (t - 1); });
    expect_figure(dash, FigureKind::Cost, 6, 0.5);
    expect_figure(dash, FigureKind::CostPerSecond, 10, 0.1);
    expect_figure(read_levels("glide", [](double t) { return std::max(90 - 30 * t, 0.0); }), FigureKind::CostPerSecond,
                  30, 0.3);
}

TEST(MeterFigures, StrokesNothingAndNoMeter) {
    const auto strokes = [](double t) { return 190 - 8 * std::floor(t / 0.8); };
    expect_figure(read_levels("swim", strokes), FigureKind::StrokeCost, 8, 0.1);
    expect_figure(read_levels("swim", strokes), FigureKind::StrokeSeconds, 0.8, 0.01);
    expect_figure(read_levels("tread", strokes), FigureKind::CostPerSecond, 10, 0.1);
    expect_figure(read_levels("tread", [](double) { return 120; }), FigureKind::CostPerSecond, 0, 0);
    EXPECT_THAT(read_levels("swim", [](double t) { return 190 - 4 * t; }).failure, HasSubstr("smoothly"));
    EXPECT_THAT(read_levels("sprint", [](double) { return 120; }).failure, HasSubstr("does not drain"));
    EXPECT_THAT(read_levels("tread", [](double) { return 200; }).failure, HasSubstr("does not show"));
}

}  // namespace
}  // namespace framewise
