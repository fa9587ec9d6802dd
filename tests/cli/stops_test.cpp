#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/fight.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

/// Each event's start and ticks.
std::vector<std::pair<int, int>> counted_in(const Json& recording, const char* list = "hitlag") {
    std::vector<std::pair<int, int>> events;
    for (const Json& event : recording.at(list)) events.emplace_back(event.at("start"), event.at("ticks"));
    return events;
}

/// Sure or doubtful.
std::vector<std::pair<int, int>> offered_in(const Json& recording) {
    std::vector<std::pair<int, int>> events = counted_in(recording);
    std::ranges::copy(counted_in(recording, "doubtful"), std::back_inserter(events));
    std::ranges::sort(events);
    return events;
}

class Stops : public testing::Test {
protected:
    Json run(std::vector<std::string> words) {
        words.emplace_back("--json");
        last = run_framewise(words, scratch.folder());
        return last.out.empty() ? Json() : last.json();
    }

    Json count(const Fight& fight, std::vector<std::string> flags = {}, const std::string& filter = "null") {
        flags.insert(flags.begin(), {"hitlag", record(fight, scratch / "a.mp4",
                                                      "-preset ultrafast -crf 16 -pix_fmt yuv420p -vf " + filter)});
        return run(flags).at("recordings").at(0);
    }

    Scratch scratch;
    Finished last;
};

TEST_F(Stops, AWholePictureThatFreezesOnAHitIsTicksAndNoFault) {
    const Json result = count({.world_halts = true});
    EXPECT_THAT(counted_in(result), ElementsAre(Pair(30, 6), Pair(105, 4)));
    EXPECT_EQ(result["hitlag"][0]["freeze"], "picture");
    EXPECT_EQ(result["duplicates"], Json::array());
    EXPECT_EQ(last.err, "");
}

TEST_F(Stops, SlowMotionIsCounted) {
    const Fight slow{.world_halts = true, .crawl = 0.1};
    EXPECT_THAT(counted_in(count(slow)), ElementsAre(Pair(30, 6), Pair(105, 4)));
    EXPECT_EQ(count(slow, {"--freeze", "Slow"})["hitlag"][0]["freeze"], "slow");
}

TEST_F(Stops, FromTwoTicksToTwoSeconds) {
    const Json result = count({.swings = {{25, 2}, {60, 120}}, .ticks = 215});
    EXPECT_THAT(offered_in(result), ElementsAre(Pair(25, 2), Pair(60, 120)));
    EXPECT_THAT(counted_in(result, "doubtful"), testing::Contains(Pair(60, 120)));
}

TEST_F(Stops, ASparkMayBeLateOrAbsent) {
    EXPECT_THAT(offered_in(count({.spark_delay = 2, .victim_reels = true})), ElementsAre(Pair(30, 6), Pair(105, 4)));
    EXPECT_THAT(counted_in(count({.spark_delay = 1000, .victim_reels = true})), ElementsAre(Pair(30, 6), Pair(105, 4)));
}

TEST_F(Stops, APauseIsNoHitlag) {
    Fight paused{.swings = {}};
    for (int frame = 0; frame < 140; ++frame) paused.shown.push_back(frame - std::clamp(frame - 50, 0, 30));
    EXPECT_THAT(counted_in(count(paused)), ElementsAre());
}

TEST_F(Stops, ASmallFightIsFoundInACornerLongAfterTheStart) {
    const Json result =
        count({.victim_reels = true}, {}, "scale=208:118,pad=960:540:720:400:gray,tpad=start=300:color=black");
    EXPECT_THAT(offered_in(result), ElementsAre(Pair(330, 6), Pair(405, 4)));
    const Json& box = result["subject"]["box"];
    EXPECT_NEAR(box[0].get<double>() + box[2].get<double>() / 2, 828, 50);
    EXPECT_NEAR(box[1].get<double>() + box[3].get<double>() / 2, 470, 50);
}

TEST_F(Stops, ABoxOnNoOneCostsNothing) {
    EXPECT_THAT(counted_in(count({}, {"--subject", "10,60,70,120"})), ElementsAre(Pair(30, 6), Pair(105, 4)));
}

TEST_F(Stops, NoFightAndTooFewFramesAreSaid) {
    EXPECT_THAT(counted_in(count({.swings = {}})), ElementsAre());
    EXPECT_THAT(last.err, HasSubstr("it shows no fight"));
    for (const int frames : {1, 2, 5}) {
        EXPECT_THAT(counted_in(count({.ticks = frames}, {"--subject", kAttackerBox}), "doubtful"), ElementsAre());
        EXPECT_THAT(last.err, HasSubstr("too few")) << frames;
    }
}

/// In this game a person counts the frame of contact too, which no picture could tell.
TEST_F(Stops, OneReviewedTakeTeachesTheRest) {
    record({.swings = {{20, 6}, {55, 0}, {85, 4}, {120, 8}}, .ticks = 150}, scratch / "a.mp4");
    record({.swings = {{33, 5}, {66, 0}, {97, 7}}}, scratch / "b.mp4");
    scratch.write("a.json", R"({"video": "a.mp4", "reviewed": true, "learned": "game.json", "corrections": [
        {"of": "hitlag", "set": [19, 26]}, {"of": "hitlag", "set": [84, 89]}, {"of": "hitlag", "set": [119, 128]}]})");
    scratch.write("b.json", R"({"video": "b.mp4", "learned": "game.json"})");
    const Json lesson = run({"learn", ".", "--out", "game.json"}).at("lessons").at(0);
    EXPECT_EQ(last.status, 0);
    EXPECT_THAT(last.err, AllOf(HasSubstr("b.json: not learned from"), HasSubstr("the lesson is small: 3 events")));
    EXPECT_EQ(lesson["before"]["right"], 0);
    EXPECT_EQ(lesson["after"]["right"], 3);
    EXPECT_THAT(counted_in(run({"measure", "b.json"})["recordings"][0]), ElementsAre(Pair(32, 6), Pair(96, 8)));
    EXPECT_THAT(counted_in(run({"hitlag", "b.mp4", "--learned", "game.json"})["recordings"][0]),
                ElementsAre(Pair(32, 6), Pair(96, 8)));
}

TEST_F(Stops, LearnWritesNothingWithoutALessonAndReplacesNoOtherFile) {
    record({.swings = {}, .ticks = 30}, scratch / "a.mp4");
    const std::string reviewed = R"({"video": "a.mp4", "reviewed": true})";
    scratch.write("base.json", reviewed);
    for (const auto& [spec, out, cause] :
         {std::tuple<std::string, std::string, std::string>{R"({"video": "a.mp4"})", "game.json",
                                                            "no spec is reviewed"},
          {R"({"extends": "base.json"})", "game.json", "no spec is reviewed"},
          {R"({"video": "a.mp4", "reviewed": true, "measure": [{"read": "hitlag", "frames": [0, 9]}]})", "game.json",
           "a whole recording"},
          {reviewed, "game.json", "no hitlag to learn"},
          {reviewed, "base.json", "name another"},
          {reviewed, "a.mp4", "ends in .json"}}) {
        scratch.write("a.json", spec);
        run({"learn", "a.json", "--out", out});
        EXPECT_EQ(last.status, 2);
        EXPECT_THAT(last.err, HasSubstr(cause));
    }
    EXPECT_FALSE(exists(scratch / "game.json"));
    EXPECT_EQ(scratch.read("base.json"), reviewed);
}

TEST_F(Stops, AFileOfAnotherModelIsRefusedWithHowToLearnItAgain) {
    std::filesystem::copy(source_file("tests/fixtures/format-1-learned"), scratch.folder());
    record({.ticks = 50}, scratch / "n1.mp4");
    run({"measure", "n1.json"});
    EXPECT_EQ(last.status, 2);
    EXPECT_THAT(last.err,
                AllOf(HasSubstr("another release"), HasSubstr("framewise learn n1.json --out game.learned.json")));
}

}  // namespace
}  // namespace framewise
