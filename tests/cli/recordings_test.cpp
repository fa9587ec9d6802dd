#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "extract/video/video_reader.h"
#include "tests/makers/fight.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<int> all(const Json& events, const char* key) {
    EXPECT_TRUE(events.is_array());  // A missing key would otherwise pass for no events.
    std::vector<int> values;
    for (const Json& event : events) values.push_back(event[key].get<int>());
    return values;
}

/// A capture that shows, on each frame, the tick that `tick_of` gives.
Fight captured(int frames, const std::string& fps, const std::function<int(int)>& tick_of) {
    Fight fight{.fps = fps};
    for (int frame = 0; frame < frames; ++frame) fight.shown.push_back(tick_of(frame));
    return fight;
}

class Recordings : public testing::Test {
protected:
    Json hitlag(const Path& video, std::vector<std::string> words = {"--subject", kAttackerBox}) {
        words.insert(words.begin(), {"hitlag", video.string(), "--json"});
        last = run_framewise(words, scratch.folder());
        return last.json()["recordings"].at(0);
    }

    Finished measure(const std::string& keys) {
        scratch.write("base.json", std::string(R"({"subject": {"frame": 0, "box": [)") + kAttackerBox + "]}}");
        scratch.write("spec.json", R"({"video": "a.mp4", "extends": "base.json", )" + keys + "}");
        return run_framewise({"measure", "spec.json", "--json"}, scratch.folder());
    }

    Scratch scratch;
    Finished last;
};

TEST_F(Recordings, CountsHitsAndNotAMiss) {
    const Json result = hitlag(record({}, scratch / "a.mp4"));
    EXPECT_THAT(all(result["hitlag"], "start"), ElementsAre(30, 105));
    EXPECT_THAT(all(result["hitlag"], "end"), ElementsAre(36, 109));
    EXPECT_EQ(last.status, 0);
    EXPECT_EQ(last.err, "");
    for (const char* key : {"doubtful", "duplicates", "cues", "counts", "moves", "readings", "failures"})
        EXPECT_TRUE(result.at(key).empty()) << key;
}

TEST_F(Recordings, FindsTheActorOrFollowsOneMarkedLater) {
    record({}, scratch / "a.mp4");
    EXPECT_THAT(all(hitlag("a.mp4", {})["hitlag"], "ticks"), ElementsAre(6, 4));
    EXPECT_THAT(all(hitlag("a.mp4", {"--subject", kAttackerBox, "--frame", "80"})["hitlag"], "ticks"),
                ElementsAre(6, 4));
    run_ffmpeg("-f lavfi", "color=gray:s=320x180:d=1", "", scratch / "still.mp4");
    EXPECT_THAT(hitlag("still.mp4", {})["failures"].dump(), HasSubstr("no actor"));
    EXPECT_EQ(last.status, 1);
}

TEST_F(Recordings, MirroringRecolouringRescalingAndBarsChangeNothing) {
    for (const auto& [filter, box] : {std::pair{"hflip", "240,95,90,130"},
                                      {"hue=h=150", kAttackerBox},
                                      {"scale=960:540", "300,190,180,260"},
                                      {"pad=480:400:0:60", "150,155,90,130"},
                                      {"scale=360:270,setsar=4/3", kAttackerBox}}) {
        const Path video =
            record({}, scratch / "a.mp4", std::string("-preset ultrafast -pix_fmt yuv420p -vf ") + filter);
        EXPECT_THAT(all(hitlag(video, {"--subject", box})["hitlag"], "ticks"), ElementsAre(6, 4)) << filter;
    }
}

TEST_F(Recordings, CountsGameTicksAtAnyCaptureRate) {
    const Json fast = hitlag(record(captured(280, "120", [](int frame) { return frame / 2; }), scratch / "a.mkv"));
    EXPECT_THAT(all(fast["hitlag"], "ticks"), ElementsAre(6, 4));
    EXPECT_THAT(all(fast["hitlag"], "end"), ElementsAre(72, 218));
    EXPECT_EQ(fast["capture"]["pictureFps"], 60);
    Fight halved = captured(70, "30", [](int frame) { return 2 * frame + 1; });
    halved.victim_reels = true;
    const Json slow = hitlag(record(halved, scratch / "a.mp4"))["hitlag"].at(0);
    EXPECT_EQ(slow["low"], 6);
    EXPECT_EQ(slow["high"], 8);
}

TEST_F(Recordings, NoticesAGameThatDrawsAtHalfRate) {
    const Path video = record(captured(280, "60", [](int frame) { return frame / 2; }), scratch / "a.mp4");
    EXPECT_EQ(hitlag(video)["capture"]["pictureFps"], 30);
    EXPECT_THAT(last.err, HasSubstr("only 30 new pictures a second"));
    EXPECT_THAT(all(hitlag(video, {"--subject", kAttackerBox, "--game-fps", "30"})["hitlag"], "ticks"),
                ElementsAre(6, 4));
}

TEST_F(Recordings, RepeatsAndDropsInsideAHitDoNotChangeItsCountButAreWarnedOf) {
    const auto stalled = [](int frame) { return frame - std::clamp(frame - 32, 0, 2); };
    const auto missed = [](int frame) { return frame == 33 || frame == 34 ? 32 : frame; };
    for (const Fight& fight : {captured(140, "60", stalled), captured(140, "60", missed)}) {
        const Json result = hitlag(record(fight, scratch / "a.mp4"));
        EXPECT_EQ(result["duplicates"], Json({33, 34}));
        EXPECT_THAT(all(result["hitlag"], "ticks"), ElementsAre(6, 4));
        EXPECT_THAT(last.err, HasSubstr("touches the subject's hitlag at frame 30"));
    }
    const Json result =
        hitlag(record({}, scratch / "a.mkv", "-preset ultrafast -vf select=not(eq(n\\,32)) -fps_mode passthrough"));
    EXPECT_EQ(result["capture"]["drops"], Json::array({32}));
    EXPECT_THAT(all(result["hitlag"], "ticks"), ElementsAre(6, 4));
}

TEST_F(Recordings, ATinySubjectsCountsAreOnlyDoubtful) {
    const Json result = hitlag(record({}, scratch / "a.mp4", "-vf scale=144:82"), {"--subject", "45,28,27,39"});
    EXPECT_EQ(result.at("hitlag"), Json::array());
    EXPECT_THAT(result["doubtful"].dump(), HasSubstr("under 40 pixels"));
}

TEST_F(Recordings, AnActorFoundInASmallPictureHasABoxThatCanBeFollowed) {
    run_ffmpeg("-f lavfi",
               "color=gray:s=160x100:r=25:d=2[a];color=red:s=4x8:r=25:d=2[b];[a][b]overlay=76+8*sin(6*t):50", "",
               scratch / "a.gif");
    const Json box = hitlag("a.gif", {}).at("subject").at("box");
    EXPECT_GE(box.at(2), 8);
    EXPECT_NEAR(box.at(0).get<double>(), 76, 16);
}

TEST_F(Recordings, ADeployableHaltsOnlyTheVictim) {
    const Json result = hitlag(record({.attacker_halts = false}, scratch / "a.mp4"),
                               {"--subject", kAttackerBox, "--victim", kVictimBox});
    EXPECT_THAT(all(result["hitlag"], "ticks"), ElementsAre());
    EXPECT_THAT(all(result["victim"]["hitlag"], "ticks"), ElementsAre(6, 4));
}

TEST_F(Recordings, CorrectionsHaveTheLastWord) {
    record({}, scratch / "a.mp4");
    const Json result =
        measure(R"("corrections": [{"of": "hitlag", "strike": 31}, {"of": "hitlag", "set": [104, 109]}])")
            .json()["recordings"][0];
    EXPECT_THAT(all(result["hitlag"], "ticks"), ElementsAre(5));
    EXPECT_EQ(result["hitlag"][0]["corrected"], true);
    EXPECT_EQ(result["struck"], Json::array({31}));
    const Finished past = measure(R"("corrections": [{"of": "hitlag", "set": [500, 505]}])");
    EXPECT_EQ(past.status, 2);
    EXPECT_THAT(past.err, HasSubstr("the last frame is 139"));
}

TEST_F(Recordings, ACountIsHeldAgainstItsAttack) {
    record({}, scratch / "a.mp4");
    scratch.write("attacks.csv", "character,name,time,defense_halt\nkay,N1,0.06,true\njo,N1,0.2,true\n");
    const Finished named =
        measure(R"("character": "Kay", "attacks": "attacks.csv", "measure": [{"read": "hitlag", "attack": "n1"}])");
    EXPECT_EQ(named.status, 1);
    EXPECT_THAT(named.err, HasSubstr("N1 predicts 8 ticks, or 4 with poise broken, but the count at frame 30 is 6"));
    EXPECT_EQ(named.json()["recordings"][0]["predictions"][1]["poiseBroken"], true);
    EXPECT_EQ(
        measure(
            R"("measure": [{"read": "hitlag", "frames": [0, 60], "attack": {"hitHaltTime": 0.03, "canBeDefenseHalt": true}}])")
            .status,
        0);
}

TEST_F(Recordings, ASpecsMistakesAreNamed) {
    record({.ticks = 5}, scratch / "a.mp4");
    for (const auto& [keys, cause] :
         {std::pair{R"("subjct": {})", "did you mean \"subject\""},
          {R"("measure": [{"read": "hitlog"}])", "did you mean \"hitlag\""},
          {R"("subject": {"box": [1, 2, 3]})", "/subject/box: expected [x, y, width, height]"},
          {R"("subject": {"box": [900, 2, 30, 40]})", "inside the 480x270 picture"},
          {R"("subject": {"frame": 9, "box": [9, 2, 30, 40]})", "the last frame is 4"}}) {
        const Finished finished = measure(keys);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
    EXPECT_THAT(measure(R"("measure": [{"read": "meter"}])").err, HasSubstr("marks no \"meter\""));
    scratch.write("loop.json", R"({"video": "a.mp4", "extends": "loop.json"})");
    EXPECT_THAT(run_framewise({"measure", scratch / "loop.json"}).err, HasSubstr("in a circle"));
}

TEST_F(Recordings, AFinishedFileThatLostItsEndIsReadAndIsAnError) {
    record({}, scratch / "a.mp4", "-preset ultrafast -pix_fmt yuv420p -movflags faststart");
    const std::string whole = scratch.read("a.mp4");
    EXPECT_THAT(all(hitlag(scratch.write("cut.mp4", whole.substr(0, whole.size() * 6 / 10)))["hitlag"], "ticks"),
                ElementsAre(6));
    EXPECT_EQ(last.status, 2);
    EXPECT_THAT(last.err, HasSubstr("cut.mp4: the file is cut short"));
}

TEST_F(Recordings, WritesEvidenceAndAnAnnotatedVideoButNeverOverTheInput) {
    hitlag(record({}, scratch / "a.mp4"),
           {"--subject", kAttackerBox, "--evidence", "proof", "--annotate", "drawn.mp4"});
    EXPECT_THAT(find_files(scratch / "proof", {".png"}),
                ElementsAre(scratch / "proof/a-subject-000030.png", scratch / "proof/a-subject-000105.png",
                            scratch / "proof/a-subject-signal.png"));
    run_ffmpeg("-xerror", scratch / "proof/a-subject-000030.png", "-f null", "-");
    VideoReader drawn(scratch / "drawn.mp4");
    while (drawn.next()) {
    }
    EXPECT_EQ(drawn.index(), 139);
    EXPECT_NEAR(drawn.seconds(), 139.0 / 60, 1e-3);

    const std::string before = scratch.read("a.mp4");
    hitlag("a.mp4", {"--subject", kAttackerBox, "--annotate", "./a.mp4"});
    EXPECT_EQ(last.status, 2);
    EXPECT_THAT(last.err, HasSubstr("the recording itself"));
    EXPECT_EQ(scratch.read("a.mp4"), before);
}

}  // namespace
}  // namespace framewise
