#include "extract/video/frame_clock.h"

#include <cmath>
#include <functional>

#include <gmock/gmock.h>

namespace framewise {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::Pointwise;

constexpr int kFrames = 120;

/// Of frames at that rate, where `slot` says which of the rate's steps each is stamped with.
FrameTimes times_of(const std::function<double(int)>& slot, ClockOptions options = {0.001}, double fps = 60) {
    std::vector<int64_t> stamps;
    for (int frame = 0; frame < kFrames; ++frame)
        stamps.push_back(std::isnan(slot(frame)) ? kNoStamp : std::llround(slot(frame) / fps / options.time_base));
    return frame_times(stamps, options);
}

auto is_at(const std::function<double(int)>& slot, double fps = 60, double within = 0.0015) {
    std::vector<double> seconds;
    for (int frame = 0; frame < kFrames; ++frame) seconds.push_back(slot(frame) / fps);
    return Pointwise(DoubleNear(within), seconds);
}

double steady(int frame) {
    return frame;
}

/// Steady, but for the frames from `first` to `last`, which all have that slot.
auto stuck(int first, int last, double slot) {
    return [=](int frame) { return frame >= first && frame <= last ? slot : frame; };
}

auto shifted(int first, double slots) {
    return [=](int frame) { return frame >= first ? frame + slots : frame; };
}

TEST(FrameClock, WrongTimestampsAreMendedWhereTheClockComesBack) {
    for (const auto& slot : {stuck(60, 60, 59), stuck(60, 60, 61), stuck(60, 69, 59), stuck(60, 60, 41.5),
                             stuck(60, 60, 900), stuck(60, 61, 0), stuck(1, 1, 0), stuck(60, 60, 59.06)}) {
        const FrameTimes times = times_of(slot);
        EXPECT_THAT(times.seconds, is_at(steady));
        EXPECT_THAT(times.breaks, IsEmpty());
        EXPECT_THAT(times.warnings(), ElementsAre(testing::HasSubstr("misplaced timestamp")));
    }
}

TEST(FrameClock, MissingTimestampsAndTheOrderOfDecodingAreNoFault) {
    const auto decoding_order = [](int frame) {
        return frame == 0 || frame > 117 ? frame : frame + (frame % 3 == 0 ? -2 : 1);
    };
    for (const FrameTimes& times : {times_of(stuck(30, 33, NAN)), times_of(stuck(0, 1, NAN)),
                                    times_of(stuck(117, 119, NAN)), times_of(decoding_order)}) {
        EXPECT_THAT(times.seconds, is_at(steady));
        EXPECT_THAT(times.warnings(), IsEmpty());
    }
}

TEST(FrameClock, LostFramesAndUnevenRatesKeepTheirTimes) {
    const auto every_sixth_lost = [](int frame) { return frame + std::floor(frame / 5.0); };
    const auto uneven = [](int frame) { return frame + 0.3 * std::sin(frame); };
    EXPECT_THAT(times_of(shifted(60, 1)).seconds, is_at(shifted(60, 1)));
    EXPECT_THAT(times_of(shifted(60, 900)).seconds, is_at(shifted(60, 900)));
    EXPECT_THAT(times_of(every_sixth_lost, {1.0 / 60}).seconds, is_at(every_sixth_lost));
    EXPECT_THAT(times_of(uneven).seconds, is_at(uneven));
}

TEST(FrameClock, ACoarseClocksRoundingIsUndone) {
    for (const double fps : {15.0, 24.0, 30.0, 60.0, 75.0, 120.0})
        EXPECT_THAT(times_of(steady, {0.01}, fps).seconds, is_at(steady, fps)) << fps;
    EXPECT_THAT(times_of(shifted(61, 1), {0.01}).seconds, is_at(shifted(61, 1)));
    EXPECT_THAT(times_of(steady, {1.0 / 25}).seconds, is_at(steady, 60, 0.003));
}

TEST(FrameClock, AClockThatStartsAnewIsABreak) {
    const ClockOptions mpeg{.time_base = 1.0 / 90'000, .may_jump = true};
    for (const double slots : {-60.0, -5000.0, -7.5, 5000.0}) {
        const FrameTimes times = times_of(shifted(60, slots), mpeg);
        EXPECT_THAT(times.seconds, is_at(steady)) << slots;
        EXPECT_THAT(times.breaks, ElementsAre(FieldsAre(60, 0))) << slots;
    }
    // These two may be time that passed, or not.
    EXPECT_THAT(times_of(shifted(60, -1), mpeg).breaks, ElementsAre(FieldsAre(60, DoubleNear(1.0 / 60, 1e-4))));
    EXPECT_THAT(times_of(shifted(60, 120), mpeg).breaks, ElementsAre(FieldsAre(60, DoubleNear(2, 1e-4))));
}

}  // namespace
}  // namespace framewise
