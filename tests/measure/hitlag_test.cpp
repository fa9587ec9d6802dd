#include "measure/hitlag/hitlag.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "combat/hitlag_formula.h"

namespace framewise {
namespace {

using testing::ElementsAre;

/// Series made by hand: a live world, and a subject that is always moving until told otherwise.
struct Scenario {
    std::vector<WorldChange> world;
    std::vector<SubjectChange> subject;

    explicit Scenario(double fps = 60) : subject(120, {.pose_motion = 0.01F, .stillest_motion = 0.005F}) {
        for (size_t i = 0; i < subject.size(); ++i) {
            world.push_back(
                {.seconds = static_cast<double>(i) / fps, .changed_spots = 200, .changed_backdrop_spots = 100});
            world.back().cells.fill(40);
        }
    }

    void hold(size_t start, size_t end) {
        for (size_t i = start; i < end; ++i) subject[i].pose_motion = subject[i].stillest_motion = 0.0003F;
    }
    void flash(size_t frame) { subject[frame].rare_colour = subject[frame].new_colour = subject[frame].glare = 0.2F; }
    void repeat(size_t frame, std::uint8_t jump) {
        world[frame] = {.seconds = world[frame].seconds};
        world[frame + 1].cells.fill(jump);
    }

    [[nodiscard]] std::vector<Hitlag> count() const { return count_hitlag(subject, build_timeline(world, 60)); }
};

MATCHER_P3(is_sure_at, start, end, ticks, "") {
    return arg.is_sure() && arg.start == start && arg.end == end && arg.count.ticks == ticks;
}

TEST(Hitlag, NeedsBothAHoldAndAContact) {
    Scenario footage;
    footage.hold(10, 16);
    footage.flash(9);
    footage.hold(40, 46);
    footage.flash(70);
    EXPECT_THAT(footage.count(), ElementsAre(is_sure_at(10, 16, 6)));
}

TEST(Hitlag, AFaintContactIsDoubtfulAndSaysWhy) {
    Scenario footage;
    footage.hold(10, 16);
    footage.subject[10].rare_colour = footage.subject[10].new_colour = 0.008F;
    const std::vector<Hitlag> events = footage.count();
    ASSERT_EQ(events.size(), 1);
    EXPECT_FALSE(events[0].is_sure());
    EXPECT_THAT(events[0].doubt, testing::HasSubstr("hit"));
}

TEST(Hitlag, AShakingVictimMarksItWithinALongerHold) {
    Scenario footage;
    footage.hold(10, 60);
    for (size_t i = 30; i < 44; ++i) footage.subject[i].changed_wide = 0.15F;
    for (size_t i = 31; i < 44; ++i) footage.subject[i].shaken = 0.14F;
    EXPECT_THAT(footage.count(), ElementsAre(is_sure_at(30, 44, 14)));
}

TEST(Hitlag, ARepeatIsATickOnlyIfTheWorldJumpsAfterIt) {
    for (const auto& [jump, ticks] : {std::pair<std::uint8_t, int>{40, 5}, {75, 6}}) {
        Scenario footage;
        footage.hold(10, 16);
        footage.flash(9);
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

TEST(Hitlag, AWholePictureThatFreezesOnAHitIsLeftToAPerson) {
    Scenario footage;
    footage.flash(9);
    for (size_t frame = 10; frame < 15; ++frame) footage.repeat(frame, 40);
    std::vector<Hitlag> events = footage.count();
    ASSERT_EQ(events.size(), 1);
    EXPECT_THAT(events[0].doubt, testing::HasSubstr("whole picture"));
    correct_hitlag(events, {10, 15}, build_timeline(footage.world, 60));
    EXPECT_THAT(events, ElementsAre(is_sure_at(10, 15, 5)));
}

TEST(Hitlag, AStillSceneHasNoRepeats) {
    Scenario footage;
    for (WorldChange& frame : footage.world) frame.changed_backdrop_spots = 0;
    footage.repeat(12, 40);
    EXPECT_THAT(build_timeline(footage.world, 60).health.duplicates, ElementsAre());
}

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

TEST(Hitlag, AStartThatAFlashHidesComesFromTheOtherFighter) {
    std::vector<Hitlag> victim{{11, 16, {5}, 0.8, "a flash"}, {31, 40, {9}, 0.8, "a flash"}};
    take_starts_hidden_by_flashes(victim, {{10, 16, {6}, 0.8}, {30, 36, {6}, 0.8}});
    EXPECT_THAT(victim, ElementsAre(is_sure_at(10, 16, 6), is_sure_at(31, 40, 9)));
}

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
