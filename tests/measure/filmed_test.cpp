// The figures of game feel, on paths with a recording's noise.
#include <random>

#include <gmock/gmock.h>

#include "measure/motion/path_figure.h"

namespace framewise {
namespace {

using testing::HasSubstr;

BodyPath filmed_path(const std::function<Vec3(double)>& place, double seconds, unsigned seed) {
    std::mt19937 random(seed);
    std::normal_distribution<double> noise(0, 0.006);
    BodyPath path;
    for (int frame = 0; frame <= seconds * 60; ++frame)
        path.push_back({frame / 60.0, place(frame / 60.0) + Vec3{noise(random), noise(random), noise(random)}});
    return path;
}

/// The interval holds the truth, and is no wider than that share of it either way.
void expect_filmed(FigureKind kind, const BodyPath& path, double truth, double share) {
    const Figures figures = path_figure(kind, path, {Grain::Filmed});
    ASSERT_EQ(figures.all.size(), 1) << info(kind).name << ": " << figures.failure;
    const Estimate& estimate = figures.all[0].estimate;
    EXPECT_LE(estimate.low.value(), truth) << info(kind).name;
    EXPECT_GE(estimate.high.value(), truth) << info(kind).name;
    EXPECT_LT(estimate.uncertainty().value(), share * truth) << info(kind).name;
}

TEST(FilmedFigures, AJumpThatFallsFasterThanItRisesGivesBothGravities) {
    const auto jump = [](double t) {
        return Vec3{2 * t, std::max(0.0, 1.6 - (t < 1 ? 10 : 22) * (t - 1) * (t - 1)), 0};
    };
    for (unsigned seed = 1; seed <= 10; ++seed) {
        const BodyPath path = filmed_path(jump, 2, seed);
        expect_filmed(FigureKind::Apex, path, 1.6, 0.04);
        expect_filmed(FigureKind::Gravity, path, 20, 0.08);
        expect_filmed(FigureKind::FallGravity, path, 44, 0.1);
        expect_filmed(FigureKind::AirSeconds, path, 0.4 + std::sqrt(1.6 / 22), 0.04);
    }
    EXPECT_THAT(
        path_figure(FigureKind::Gravity, filmed_path([](double) { return Vec3{}; }, 2, 1), {Grain::Filmed}).failure,
        HasSubstr("no jump"));
}

TEST(FilmedFigures, AStartAndAStopAreBracketed) {
    // To 6 m/s in 0.5 s, and to rest in 0.3 s.
    const auto run = [](double t) {
        const double up = std::clamp(t - 1, 0.0, 0.5);
        const double down = std::clamp(t - 4, 0.0, 0.3);
        return Vec3{6 * up * up + 6 * std::clamp(t - 1.5, 0.0, 2.5) + 6 * down - 10 * down * down, 0, 0};
    };
    for (unsigned seed = 1; seed <= 10; ++seed) {
        expect_filmed(FigureKind::SecondsToSpeed, filmed_path(run, 5.5, seed), 0.45, 0.4);
        expect_filmed(FigureKind::SecondsToStop, filmed_path(run, 5.5, seed), 0.27, 0.5);
    }
    EXPECT_THAT(path_figure(FigureKind::SecondsToStop, filmed_path(run, 3.5, 1), {Grain::Filmed}).failure,
                HasSubstr("does not come to rest"));
}

TEST(FilmedFigures, ARollIsReadFromRestToRest) {
    const auto roll = [](double t) { return Vec3{0, 0, 7 * std::clamp(t - 1, 0.0, 0.5)}; };
    expect_filmed(FigureKind::Ground, filmed_path(roll, 2.5, 1), 3.5, 0.04);
    expect_filmed(FigureKind::Seconds, filmed_path(roll, 2.5, 1), 0.5, 0.2);
    EXPECT_THAT(path_figure(FigureKind::Ground, filmed_path(roll, 1.4, 1), {Grain::Filmed}).failure,
                HasSubstr("two rests"));
}

}  // namespace
}  // namespace framewise
