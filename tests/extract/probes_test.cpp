#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

#include "extract/meter/meter_probe.h"
#include "extract/subject/actor_finder.h"
#include "extract/subject/outline.h"
#include "extract/subject/pose_leap.h"
#include "extract/video/video_writer.h"
#include "extract/video/world_probe.h"
#include "tests/makers/fight.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

cv::Mat backdrop() {
    return {180, 320, CV_8UC3, cv::Scalar(110, 130, 110)};
}

Picture picture_of(const cv::Mat& bgr) {
    cv::Mat yuv;
    cv::cvtColor(bgr, yuv, cv::COLOR_BGR2YUV);
    std::array<cv::Mat, 3> planes;
    cv::split(yuv, planes.data());
    return {planes[0], resized(planes[1], bgr.size() / 2), resized(planes[2], bgr.size() / 2)};
}

Path video_of(const Path& file, int frames, const std::function<cv::Mat(int)>& draw) {
    VideoWriter writer(file, file, backdrop().size());
    for (int frame = 0; frame < frames; ++frame) writer.add(draw(frame), frame / 60.0);
    writer.finish();
    return file;
}

/// Where a body that is centred on `x` stands, in a working frame's half-size pixels.
cv::Rect body_at(int x) {
    return {x - 6, 30, 12, 30};
}

WorkingFrame frame_with(const std::vector<cv::Rect>& bodies) {
    cv::Mat picture = backdrop();
    for (const cv::Rect& body : bodies) picture(cv::Rect(body.tl() * 2, body.size() * 2)) = cv::Scalar(40, 40, 220);
    return WorkingFrame(picture_of(picture));
}

class Subjects : public testing::Test {
protected:
    Detection see(const std::vector<cv::Rect>& bodies) {
        const WorkingFrame next = frame_with(bodies);
        const cv::Mat change = colour_change(next, frame, {{}, next.y.size()});
        frame = next;
        return tracker.follow(frame, change, 1.0 / 60);
    }

    WorkingFrame frame = frame_with({body_at(30)});
    SubjectTracker tracker{frame, body_at(30)};
};

TEST_F(Subjects, AreFollowedAndNotSwappedForAStillLookAlike) {
    const cv::Rect banner = body_at(80) - cv::Point(0, 30);
    frame = frame_with({body_at(30), banner});
    for (int x = 31; x <= 130; ++x) {
        const Detection found = see({body_at(x), banner});
        ASSERT_TRUE(found.found) << x;
        ASSERT_NEAR(found.centre.x, x, 4);
    }
    EXPECT_NEAR(see({body_at(131), banner}).centre.y, 45, 2);
}

TEST_F(Subjects, AreLostWhileHiddenAndFoundAgainFurtherOff) {
    EXPECT_TRUE(see({body_at(31)}).found);
    for (int hidden = 0; hidden < 60; ++hidden) ASSERT_FALSE(see({}).found);
    const Detection found = see({body_at(100)});
    EXPECT_TRUE(found.found);
    EXPECT_NEAR(found.centre.x, 100, 2);
}

TEST_F(Subjects, HaveAnOutlineInThePicturesOwnPixels) {
    const Outline outline = outline_of(tracker.reset(frame), 0.5);
    ASSERT_TRUE(outline.seen);
    EXPECT_NEAR(outline.chest.x, 59.5, 1);
    EXPECT_NEAR(outline.chest.y, 74.5, 1);
    EXPECT_NEAR(outline.middle, 89.5, 1);
    EXPECT_NEAR(outline.bottom, 118.5, 1);
}

TEST_F(Subjects, LeapOnlyWhereTheyAreSomewhereNew) {
    const Detection& subject = tracker.reset(frame);
    EXPECT_EQ(area_far_from(frame, subject, frame_with({body_at(31)})), 0);
    EXPECT_NEAR(area_far_from(frame, subject, frame_with({body_at(60)})), 12.0 / 30, 0.02);
}

TEST(ActorFinder, BoxesEachFighter) {
    const Scratch scratch;
    const std::vector<Mark> actors = find_actors(record({.swings = {}, .ticks = 60}, scratch / "a.mp4"));
    std::vector<double> middles;
    for (const auto& [frame, box] : actors) {
        middles.push_back(box.x + box.width / 2);
        EXPECT_NEAR(box.y + box.height / 2, 160, 30);
    }
    EXPECT_THAT(middles, testing::UnorderedElementsAre(testing::DoubleNear(195, 20), testing::DoubleNear(302, 20)));
}

TEST(ActorFinder, FindsNobodyWhereNothingMoves) {
    const Scratch scratch;
    EXPECT_THAT(find_actors(video_of(scratch / "a.mp4", 30, [](int) { return backdrop(); })), IsEmpty());
}

/// A bar of 200 by 8 pixels on a dark track, which stays filled at its left end, or else its right.
cv::Mat bar(double fill, cv::Point shift = {}, bool from_right = false) {
    cv::Mat picture = backdrop();
    const cv::Rect track = cv::Rect(60, 80, 200, 8) + shift;
    const int filled = cvRound(fill * track.width);
    picture(track) = cv::Scalar(40, 40, 40);
    picture({from_right ? track.br().x - filled : track.x, track.y, filled, track.height}) = cv::Scalar(60, 220, 250);
    return picture;
}

MeterSeries read_bar(std::optional<double> marked_fill, const std::function<cv::Mat(int)>& draw) {
    const Scratch scratch;
    VideoReader video(video_of(scratch / "a.mp4", 40, draw));
    video.next();
    MeterProbe probe(video, {{0, {56, 74, 208, 20}}, 100, marked_fill}, "a.mp4");
    do {
        probe.watch(video);
    } while (video.next());
    return probe.finish();
}

TEST(MeterShapes, ABarIsStraightAndAnArcHasItsRadius) {
    const MeterShape straight = find_filled_parts(picture_of(bar(1)), {56, 74, 208, 20}, 1).at(0);
    EXPECT_NEAR(straight.to - straight.from, 200, 3);
    EXPECT_NEAR(straight.curvature, 0, 1e-4);
    EXPECT_NEAR(straight.half_width, 4, 1);

    cv::Mat picture = backdrop();
    cv::ellipse(picture, {120, 90}, {60, 60}, 0, -60, 60, {60, 220, 250}, 7);
    const MeterShape arc = find_filled_parts(picture_of(picture), {144, 32, 42, 116}, 1).at(0);
    EXPECT_NEAR(1 / std::abs(arc.curvature), 60, 3);
    EXPECT_NEAR(arc.to - arc.from, 60 * CV_PI * 2 / 3, 9);
}

TEST(MeterShapes, NeitherAnEmptyBoxNorABlobIsOne) {
    cv::Mat picture = backdrop();
    EXPECT_TRUE(find_filled_parts(picture_of(picture), {130, 60, 60, 60}, 1).empty());
    cv::circle(picture, {160, 90}, 25, {60, 220, 250}, cv::FILLED);
    EXPECT_TRUE(find_filled_parts(picture_of(picture), {130, 60, 60, 60}, 1).empty());
}

TEST(MeterProbes, ReadAMovingBarThatDrainsFromEitherEnd) {
    for (const bool from_right : {false, true}) {
        const MeterSeries meter =
            read_bar({}, [&](int frame) { return bar(1 - frame / 50.0, {0, frame}, from_right); });
        ASSERT_EQ(meter.failure, "");
        EXPECT_NEAR(meter.length, 200, 2);
        for (const size_t frame : {0U, 10U, 35U}) {
            EXPECT_NEAR(meter.frames.at(frame).fill.value(), 1 - static_cast<double>(frame) / 50, 0.015);
            EXPECT_NEAR(meter.frames.at(frame).shift.y, static_cast<double>(frame), 1);
        }
    }
}

TEST(MeterProbes, GiveNoFillWhileTheMeterIsHidden) {
    const MeterSeries meter = read_bar({}, [](int frame) { return frame / 10 == 1 ? backdrop() : bar(1); });
    EXPECT_FALSE(meter.frames.at(15).fill);
    EXPECT_NEAR(meter.frames.at(30).fill.value(), 1, 0.015);
}

TEST(MeterProbes, RefuseAMarkThatTheTrackContradicts) {
    const auto draining = [](int frame) { return bar(0.8 - frame / 100.0); };
    EXPECT_THAT(read_bar({}, draining).failure, HasSubstr("\"fill\" is about 0.8"));
    EXPECT_NEAR(read_bar(0.8, draining).frames.at(30).fill.value(), 0.5, 0.015);
    EXPECT_THAT(read_bar({}, [](int) { return backdrop(); }).failure, HasSubstr("no arc or bar"));
}

TEST(WorldProbes, TellANewShotFromAPanOrAFlash) {
    cv::Mat scenery(40, 40, CV_8U);
    cv::RNG(1).fill(scenery, cv::RNG::UNIFORM, 40, 160);
    cv::resize(scenery, scenery, {}, 8, 8, cv::INTER_CUBIC);
    const auto shot = [&](int x, int y) { return scenery(cv::Rect({x, y}, WorldProbe::size())); };
    WorldProbe probe(true);
    probe.watch(shot(0, 0), {}, 0);
    EXPECT_LT(probe.watch(shot(8, 0), {}, 1).unlikeness, 0.1);
    EXPECT_LT(probe.watch(shot(8, 0) + 60, {}, 2).unlikeness, 0.1);
    EXPECT_GT(probe.watch(shot(8, 160), {}, 3).unlikeness, 0.5);
}

}  // namespace
}  // namespace framewise
