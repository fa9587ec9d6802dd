#include "measure/hitlag/hitlag.h"

#include <gmock/gmock.h>
#ifndef _WIN32  // RapidCheck is not built for Windows.
#include <rapidcheck.h>
#endif

#include "combat/hitlag_formula.h"

namespace framewise {
namespace {

using testing::ElementsAre;

/// Series made by hand: a live world, and a model that is sure of no hold until told otherwise.
struct Scenario {
    std::vector<WorldChange> world;
    StopSeries stops{{}, {2, std::vector(120, StopOdds{-8, -8, -8})}, {-1, 1, 0}};

    explicit Scenario(double fps = 60) {
        for (int i = 0; i < 120; ++i) {
            world.push_back({.seconds = i / fps, .changed_spots = 200, .changed_backdrop_spots = 100});
            world.back().cells.fill(40);
            stops.samples.push_back({i});
        }
    }

    void hold(size_t start, size_t end, float odds = 8, Freeze freeze = Freeze::Actors) {
        for (std::vector<StopOdds>& view : stops.odds) {
            view[start].first_held = view[end].moves_again = odds;
            for (size_t i = start; i < end; ++i) {
                view[i].held = odds;
                view[i].freeze.at(static_cast<size_t>(freeze)) = 1;
            }
        }
    }
    void repeat(size_t frame, std::uint8_t jump) {
        world[frame] = {.seconds = world[frame].seconds};
        world[frame + 1].cells.fill(jump);
    }

    [[nodiscard]] Timeline timeline(const std::vector<Correction>& corrections = {}) const {
        return build_timeline(world, 60, known_hitlag(find_stops(stops, 0), corrections));
    }
    [[nodiscard]] std::vector<Hitlag> count(size_t view = 0) const {
        return count_hitlag(find_stops(stops, view), timeline());
    }
};

MATCHER_P3(is_sure_at, start, end, ticks, "") {
    return arg.is_sure() && arg.start == start && arg.end == end && arg.count.ticks == ticks;
}

TEST(Hitlag, StopsAreReadFromTheOddsEvenWithOneMovingFrameBetween) {
    Scenario footage;
    footage.hold(10, 16);
    footage.hold(17, 19);
    footage.stops.odds[0][13].held = -2;
    footage.stops.odds[0][70].first_held = 2;
    EXPECT_THAT(footage.count(), ElementsAre(is_sure_at(10, 16, 6), is_sure_at(17, 19, 2)));
}

TEST(Hitlag, AFaintStopIsDoubtfulAndSaysWhy) {
    Scenario footage;
    footage.hold(10, 12, -1.4F);
    const std::vector<Hitlag> events = footage.count();
    ASSERT_EQ(events.size(), 1);
    EXPECT_FALSE(events[0].is_sure());
    EXPECT_THAT(events[0].doubt, testing::HasSubstr("no hit"));
}

TEST(Hitlag, TwoEndsThatAreEquallyLikelyMakeOneDoubtfulEvent) {
    Scenario footage;
    footage.hold(10, 16);
    footage.hold(10, 17);
    footage.stops.odds[0][16].held = 0.1F;
    const std::vector<Hitlag> events = footage.count();
    ASSERT_EQ(events.size(), 1);
    EXPECT_NEAR(events[0].confidence, 0.53, 0.02);
    EXPECT_EQ(events[0].end, 17);
    EXPECT_EQ(events[0].doubt, "its end is unclear");
}

TEST(Hitlag, AStopThatTheVideoCutsOffHasNoCount) {
    Scenario footage;
    for (size_t frame = 110; frame < 120; ++frame) footage.stops.odds[0][frame].held = 8;
    footage.stops.odds[0][110].first_held = 8;
    for (size_t frame = 0; frame < 9; ++frame) footage.stops.odds[0][frame].held = 8;
    footage.stops.odds[0][9].moves_again = 8;
    EXPECT_THAT(footage.count(), ElementsAre());
}

TEST(Hitlag, ARepeatIsATickOnlyIfTheWorldJumpsAfterIt) {
    for (const auto& [jump, ticks] : {std::pair<std::uint8_t, int>{40, 5}, {75, 6}}) {
        Scenario footage;
        footage.hold(10, 16);
        footage.repeat(12, jump);
        EXPECT_THAT(build_timeline(footage.world, 60).health.duplicates, ElementsAre(12));
        EXPECT_THAT(footage.count(), ElementsAre(is_sure_at(10, 16, ticks)));
        EXPECT_TRUE(footage.count().at(0).count.touches_fault);
    }
}

TEST(Hitlag, ARepeatThatCouldBeEitherWidensTheRange) {
    Scenario footage;
    footage.repeat(12, 52);
    const TickCount count = count_held_ticks(build_timeline(footage.world, 60), 10, 15);
    EXPECT_EQ(count.low, 5);
    EXPECT_EQ(count.high, 6);
}

TEST(Hitlag, AWholePictureThatFreezesIsAStallUntilItIsKnownToBeAHit) {
    Scenario footage;
    for (size_t frame = 10; frame < 15; ++frame) footage.repeat(frame, 40);
    footage.hold(10, 15, -1, Freeze::Picture);
    std::vector<Hitlag> events = footage.count();
    ASSERT_EQ(events.size(), 1);
    EXPECT_THAT(events[0].doubt, testing::HasSubstr("whole picture"));
    EXPECT_EQ(events[0].count.ticks, 5);
    EXPECT_EQ(footage.timeline().health.stalls.size(), 5);
    correct_hitlag(events, {10, 15}, footage.timeline({{10, 15}}));
    EXPECT_THAT(events, ElementsAre(is_sure_at(10, 15, 5)));
    EXPECT_FALSE(events[0].count.touches_fault);

    footage.hold(10, 15, 8, Freeze::Picture);
    EXPECT_THAT(footage.count(), ElementsAre(is_sure_at(10, 15, 5)));
    EXPECT_THAT(footage.timeline().health.duplicates, ElementsAre());
    EXPECT_EQ(footage.timeline({{.start = 12, .strike = true}}).health.stalls.size(), 5);
}

TEST(Hitlag, AStillSceneHasNoRepeats) {
    Scenario footage;
    for (WorldChange& frame : footage.world) frame.changed_backdrop_spots = 0;
    footage.repeat(12, 40);
    EXPECT_THAT(build_timeline(footage.world, 60).health.duplicates, ElementsAre());
}

#ifndef _WIN32
TEST(Hitlag, TheRangeHoldsTheTruthAtAnyCaptureRate) {
    EXPECT_TRUE(rc::check([] {
        const double fps = *rc::gen::element(20.0, 24.0, 30.0, 50.0, 60000.0 / 1001, 60.0);
        const int contact = *rc::gen::inRange(10, 60);
        const int ticks = *rc::gen::inRange(6, 30);
        const auto first_frame_from = [&](int tick) { return static_cast<size_t>(std::ceil(tick * fps / 60 - 1e-9)); };
        const TickCount count = count_held_ticks(build_timeline(Scenario(fps).world, 60), first_frame_from(contact) + 1,
                                                 first_frame_from(contact + ticks + 1));
        RC_ASSERT(count.low <= ticks && ticks <= count.high);
        RC_ASSERT(count.high - count.low <= 2 * std::ceil(60 / fps - 0.01));
    }));
}
#endif

TEST(Hitlag, CorrectionsStrikeAndSet) {
    const Timeline timeline = build_timeline(Scenario().world, 60);
    std::vector<Hitlag> events{{10, 16, {}}, {30, 34, {}}};
    EXPECT_FALSE(correct_hitlag(events, {.start = 16, .strike = true}, timeline));
    EXPECT_TRUE(correct_hitlag(events, {.start = 15, .strike = true}, timeline));
    EXPECT_TRUE(correct_hitlag(events, {31, 38}, timeline));
    EXPECT_THAT(events, ElementsAre(is_sure_at(31, 38, 7)));
    EXPECT_TRUE(events[0].corrected);
}

TEST(HitlagModel, WorksInWholeMicroseconds) {
    EXPECT_EQ(predict_ticks({.halt_seconds = 0.03, .defense_halt = true}, false, {60, 0.06}), 6);
    EXPECT_EQ(predict_ticks({.halt_seconds = 0.03, .defense_halt = true}, true, {60, 0.06}), 2);
    EXPECT_EQ(predict_ticks({.halt_seconds = 0.10000000149011612}, false, {60, 0.06}), 6);
    EXPECT_EQ(predict_ticks({.halt_seconds = 0.08, .defense_halt = true, .fps = 50}, false, {60, 0.06}), 7);
    EXPECT_EQ(predict_ticks({}, false, {60, 0.06}), 0);
}

#ifndef _WIN32
TEST(HitlagModel, BackwardsGivesExactlyTheTimesThatFit) {
    EXPECT_FALSE(halt_times_for(3, true, {60, 0.06}));
    EXPECT_TRUE(rc::check([] {
        const double fps = *rc::gen::element(30.0, 59.94, 60.0, 144.0);
        const bool holds = *rc::gen::arbitrary<bool>();
        const int ticks = *rc::gen::inRange(10, 90);
        const HaltRange range = halt_times_for(ticks, holds, {fps, 0.06}).value();
        const auto count = [&](double halt) {
            return predict_ticks({.halt_seconds = halt, .defense_halt = holds}, false, {fps, 0.06});
        };
        RC_ASSERT(count(range.low) == ticks && count(range.high) == ticks);
        RC_ASSERT(count(range.low - 1e-6) == ticks - 1 && count(range.high + 1e-6) == ticks + 1);
    }));
}
#endif

TEST(HitlagModel, AStatusLastsLongerByTheHitlagThatItOverlaps) {
    const auto hit = [](double at, bool deployable = false) {
        return Attack{.halt_seconds = 0.1, .deployable = deployable, .lands_at = at};
    };
    // Half before it began; inside; overlapping that one; a deployable; inside only thanks to the others; too late.
    const ExtendedStatus status =
        extend_status(1, {hit(-0.05), hit(0.5), hit(0.55), hit(0.7, true), hit(1.1), hit(2)}, false, {60, 0.06});
    EXPECT_THAT(status.added, ElementsAre(3, 6, 3, 0, 6, 0));
    EXPECT_EQ(status.extended_ticks, 78);
}

}  // namespace
}  // namespace framewise
