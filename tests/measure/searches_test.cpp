#include <gmock/gmock.h>

#include "measure/count/cuts.h"
#include "measure/count/onsets.h"
#include "measure/dump/dump_match.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr size_t kFrames = 200;

std::vector<WorldChange> moving_world() {
    std::vector<WorldChange> world;
    for (size_t frame = 0; frame < kFrames; ++frame)
        world.push_back({.seconds = static_cast<double>(frame) / 60, .changed_spots = 100, .unlikeness = 0.05F});
    return world;
}

std::vector<int> frames_of(const std::vector<Turn>& turns) {
    std::vector<int> frames;
    for (const Turn& turn : turns) frames.push_back(turn.frame);
    return frames;
}

/// A body that sways at rest until it is made to move.
class Onsets : public testing::Test {
protected:
    void move(size_t from, size_t to, float motion, float leap = 0) {
        for (size_t frame = from; frame < to; ++frame)
            actor.series.frames[frame] = {.pose_motion = motion, .leap = leap, .changed_own = leap};
    }
    [[nodiscard]] std::vector<int> onsets() const { return frames_of(find_onsets(actor, timeline)); }

    ActorHitlag actor{"subject", {{}, std::vector(kFrames, SubjectChange{.pose_motion = 0.0005F})}};
    Timeline timeline = build_timeline(moving_world(), 60);
};

TEST_F(Onsets, AreTheFirstFramesOfLastingMotion) {
    move(20, 22, 0.01F);
    move(50, 80, 0.01F);
    move(120, 150, 0.01F);
    move(170, 190, 0.001F);
    EXPECT_THAT(onsets(), ElementsAre(50, 120));
}

TEST_F(Onsets, AWindUpsStrikeIsNoneButALaterActionInTheStringIs) {
    move(50, 62, 0.003F);
    move(62, 70, 0.03F);
    move(70, 90, 0.003F);
    move(90, 110, 0.03F);
    EXPECT_THAT(onsets(), ElementsAre(50, 90));
}

TEST_F(Onsets, TheEndOfASureHitlagIsNone) {
    move(50, 80, 0.01F);
    move(92, 120, 0.01F);
    EXPECT_THAT(onsets(), ElementsAre(50, 92));
    actor.events = {{80, 92, {12, 12, 12}, 1}};
    EXPECT_THAT(onsets(), ElementsAre(50));
}

TEST_F(Onsets, ASpritesLeapIsOneOnlyIfAnotherFollows) {
    move(30, 31, 0.02F, 0.05F);
    EXPECT_THAT(onsets(), IsEmpty());
    move(34, 35, 0.02F, 0.05F);
    EXPECT_THAT(onsets(), ElementsAre(30));
}

TEST_F(Onsets, RestsLeaveOutAShortPauseAndAHitlag) {
    move(50, 70, 0.01F);
    move(75, 100, 0.01F);
    move(120, 150, 0.01F);
    actor.events = {{100, 120, {20, 20, 20}, 1}};
    EXPECT_THAT(find_rests(actor, timeline), ElementsAre(FieldsAre(1, 50), FieldsAre(150, 200)));
}

TEST(Cuts, AreSureOnlyAfterCalmPicturesAndAPanThatBuildsUpIsNone) {
    std::vector<WorldChange> world = moving_world();
    world[20].unlikeness = 0.8F;
    world[60].unlikeness = 0.52F;
    for (size_t step = 1; step <= 4; ++step) world[100 + step].unlikeness = 0.2F * static_cast<float>(step);
    world[138].unlikeness = 0.45F;
    world[140].unlikeness = 0.7F;
    const Timeline timeline = build_timeline(world, 60);
    const std::vector<Turn> cuts = find_cuts(world, timeline);
    ASSERT_THAT(frames_of(cuts), ElementsAre(20, 60, 140));
    EXPECT_EQ(cuts[0].doubt, "");
    EXPECT_THAT(cuts[1].doubt, HasSubstr("fast pan"));
    EXPECT_THAT(cuts[2].doubt, HasSubstr("fast pan"));
    EXPECT_THAT(frames_of(find_cuts(world, timeline, {.unrelated = 0.75F})), ElementsAre(20));
}

/// Searches files that hold these fields, and a hundred others that all share, for one value a file.
DumpSearch search(const std::vector<DumpLeaves>& files, const std::vector<double>& values, double tolerance = 0.005) {
    std::vector<DumpReading> readings;
    for (const double value : values) readings.push_back({"file " + std::to_string(readings.size()), value, tolerance});
    return search_dump(readings, [&](size_t i) {
        DumpLeaves leaves = files.at(i);
        for (int other = 100; other < 200; ++other) leaves.push_back({"/z" + std::to_string(other), 1.0 * other});
        return leaves;
    });
}

std::vector<DumpLeaves> characters() {
    return {{{"/a", 1.56}, {"/b", 1.563}}, {{"/a", 1.62}, {"/b", 1.62}}, {{"/a", 1.27}, {"/b", 1.4}}};
}

TEST(DumpSearches, NameTheOneFieldThatFitsEveryReading) {
    const DumpSearch found = search(characters(), {1.56, 1.62, 1.27});
    EXPECT_EQ(found.naming, Naming::Named);
    EXPECT_EQ(found.matches.at(0).pointer, "/a");
    EXPECT_EQ(found.near_misses.at(0).pointer, "/b");
    EXPECT_EQ(found.near_misses.at(0).missed, 2);
}

TEST(DumpSearches, AreAmbiguousWhereTwoFitAndRankTheNearerFirst) {
    const DumpSearch found = search(characters(), {1.563, 1.62});
    EXPECT_EQ(found.naming, Naming::Ambiguous);
    EXPECT_EQ(found.matches.size(), 2);
    EXPECT_EQ(found.matches.at(0).pointer, "/b");
}

TEST(DumpSearches, TakeOneDistinctReadingOrALooseToleranceForChance) {
    EXPECT_EQ(search(characters(), {1.56}, 0.001).naming, Naming::Chance);
    EXPECT_EQ(search(characters(), {150, 150, 150}).naming, Naming::Chance);
    EXPECT_EQ(search({{{"/a", 110}}, {{"/a", 180}}}, {110, 180}, 5).naming, Naming::Chance);
}

TEST(DumpSearches, CountAMissingFieldAsZeroAndNameAReadingThatSpoilsAFit) {
    EXPECT_EQ(search({{}, {{"/a", 1.62}}, {{"/a", 1.27}}}, {0, 1.62, 1.27}).naming, Naming::Named);
    const DumpSearch spoilt = search(characters(), {9, 1.62, 1.27});
    EXPECT_EQ(spoilt.naming, Naming::Nothing);
    EXPECT_THAT(spoilt.why, HasSubstr("/a fits all but that of file 0"));
}

}  // namespace
}  // namespace framewise
