#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "tests/makers/fight.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kSubject = R"("subject": {"box": [150, 95, 90, 130]})";

/// Two attacks of 30 ticks that land on their 13th and halt for 6, with a stun that outlasts them by 3.
Fight two_attacks() {
    return {.swings = {{32, 6}, {102, 6}},
            .ticks = 150,
            .acts = {{20, 56}, {90, 126}},
            .hud = Hud{{{20, 56}, {90, 126}}, {{18, 24}, {88, 94}}, {{32, 59}, {102, 129}}}};
}

/// One key press, and the icons greying that many ticks later.
Fight cancel_after(int ticks) {
    return {.swings = {}, .ticks = 60, .acts = {{12, 45}}, .hud = Hud{{{10 + ticks, 45}}, {{10, 14}}}};
}

class Counts : public testing::Test {
protected:
    Json measure(const std::string& keys, std::vector<std::string> flags = {}) {
        scratch.write("a.json", std::string(R"({"video": "a.mp4", )") + kSubject + ", " + kHudCues + ", " + keys + "}");
        flags.insert(flags.begin(), {"measure", "a.json", "--json"});
        last = run_framewise(flags, scratch.folder());
        return last.status == 2 ? Json() : last.json()["recordings"].at(0);
    }

    void write_preset() const {
        scratch.write("hud.json",
                      std::string(R"({"picture": [480, 270], )") + kSubject + ", " + kHudCues + R"(, "items": [
            {"match": "N?-D", "measure": [{"read": "count", "from": {"cue": "press", "edge": "on"}, "to": {"cue": "busy", "edge": "on"}}]},
            {"match": ["=*", "D"], "measure": [{"read": "count", "from": {"cue": "busy", "edge": "on"}, "to": {"cue": "busy", "edge": "off"}}]}]})");
    }

    Scratch scratch;
    Finished last;
};

TEST_F(Counts, CuesTurnOnTheFirstFrameOfAFadeWhileTheWorldRushesBehindThem) {
    for (const auto& [fade, pan] : {std::pair{1, 11}, {4, 3}, {8, 0}}) {
        Fight fight = two_attacks();
        fight.hud->fade = fade;
        fight.pan = pan;
        fight.contrast = 5;
        record(fight, scratch / "a.mp4", "-preset veryfast -crf 18 -pix_fmt yuv420p");
        EXPECT_EQ(measure(R"("measure": [{"read": "cues"}])")["cues"].dump(),
                  R"({"busy":[[20,56],[90,126]],"press":[[18,24],[88,94]],"stun":[[32,59],[102,129]]})")
            << fade;
    }
}

TEST_F(Counts, NeitherAPanNorACutIsACue) {
    for (const int pan : {0, 4}) {
        record({.swings = {}, .ticks = 90, .hud = Hud{}, .pan = pan, .contrast = 5, .cuts = {30, 61}},
               scratch / "a.mp4");
        const Json result =
            measure(R"("measure": [{"read": "cues"}, {"read": "count", "name": "shot", "from": "cut", "to": "cut"}])");
        EXPECT_EQ(result["cues"].dump(), R"({"busy":[],"press":[],"stun":[]})") << pan;
        EXPECT_EQ(result["cuts"].size(), 2);
        EXPECT_EQ(result["counts"][0]["ticks"], 31);
    }
}

TEST_F(Counts, ACuesBoxIsInThePictureThatAPlayerShows) {
    record(two_attacks(), scratch / "turned.mp4", "-vf transpose=1 -preset ultrafast -crf 16 -pix_fmt yuv420p");
    run_ffmpeg("", scratch / "turned.mp4", "-c copy -metadata:s:v rotate=90", scratch / "a.mp4");
    EXPECT_EQ(measure(R"("measure": [{"read": "cues"}])")["cues"]["stun"].dump(), "[[32,59],[102,129]]");
}

TEST_F(Counts, MovesAndCountsLeaveHitlagOut) {
    record(two_attacks(), scratch / "a.mp4");
    const Json result =
        measure(R"("measure": [{"read": "move", "name": "N1", "outcome": "hit", "busy": "busy", "stun": "STUN"},
        {"read": "count", "name": "hitmark", "from": "onset", "to": "hitlag"},
        {"read": "count", "name": "a/b", "from": {"frame": 10}, "to": {"event": {"cue": "press", "edge": "on"}, "nth": 2}}])",
                {"--evidence", "proof", "--annotate", "drawn.mp4"});
    EXPECT_EQ(last.err, "");
    const Json& move = result["moves"][0];
    EXPECT_THAT((std::vector<int>{move["hitmark"], move["hitlag"], move["total"], move["stun"], move["advantage"]}),
                ElementsAre(12, 6, 30, 21, 3));
    EXPECT_EQ(result["counts"][0]["ticks"], 12);
    EXPECT_EQ(result["counts"][0]["trials"][1]["from"], 90);
    EXPECT_EQ(result["counts"][1]["ticks"], 88 - 10 - 6);
    for (const char* name : {"proof/a-count-hitmark-000090.png", "proof/a-count-a_b-000010.png",
                             "proof/a-cue-busy-000020.png", "proof/a-cue-busy-signal.png", "drawn.mp4"})
        EXPECT_TRUE(std::filesystem::exists(scratch / name)) << name;
}

TEST_F(Counts, CorrectionsHaveTheLastWordAndAreMarked) {
    record(two_attacks(), scratch / "a.mp4");
    const Json result = measure(R"("corrections": [{"of": "busy", "set": [21, 56]}, {"of": "busy", "strike": 100},
        {"of": "onset", "set": [19, 22]}, {"of": "onset", "strike": 90}],
        "measure": [{"read": "move", "name": "N1", "busy": "busy"}, {"read": "count", "from": "onset", "to": "hitlag"}])");
    EXPECT_EQ(result["cues"]["busy"].dump(), "[[21,56]]");
    EXPECT_EQ(result["cueRemarks"].size(), 2);
    EXPECT_EQ(result["moves"][0]["total"], 29);
    EXPECT_EQ(result["counts"][0]["ticks"], 13);
    EXPECT_EQ(result["counts"][0]["trials"].size(), 1);
    EXPECT_EQ(result["counts"][0]["trials"][0]["corrected"], true);
}

TEST_F(Counts, WhatCannotBeCountedGetsAReasonAndNoNumber) {
    record(cancel_after(15), scratch / "a.mp4");
    const Json result = measure(R"("measure": [{"read": "move", "name": "N1", "outcome": "hit", "busy": "busy"},
        {"read": "count", "name": "x", "from": "onset", "to": {"cue": "stun", "edge": "on"}}])");
    EXPECT_EQ(last.status, 1);
    EXPECT_TRUE(result.at("moves").at(0).at("total").is_null());
    EXPECT_TRUE(result.at("counts").at(0).at("ticks").is_null());
    EXPECT_THAT(last.err, testing::AllOf(HasSubstr("has no sure hitlag"), HasSubstr("never changes")));
    for (const auto& [read, message] :
         {std::pair{R"("from": {"cue": "bussy", "edge": "on"}, "to": "cut")", "did you mean \"busy\""},
          {R"("from": "onset", "to": {"frame": 60})", "the last frame is 59"},
          {R"("from": "onset")", "\"to\""}}) {
        measure(std::string(R"("measure": [{"read": "count", )") + read + "}]");
        EXPECT_EQ(last.status, 2);
        EXPECT_THAT(last.err, HasSubstr(message));
    }
}

TEST_F(Counts, AFolderOfTakesBecomesOneSheet) {
    write_preset();
    scratch.write("videos/02_04_N1-D.mp4", "not a video");
    record(cancel_after(15), scratch / "videos/02_01_N1-D.mp4");
    record(cancel_after(17), scratch / "videos/02_02_N1-D.mp4");
    record(cancel_after(15), scratch / "videos/02_03_n1-d.mkv",
           "-vf scale=960:540 -preset ultrafast -crf 16 -pix_fmt yuv420p");
    std::filesystem::copy(scratch / "videos/02_01_N1-D.mp4", scratch / "videos/1_1_=D;1.mp4");
    std::filesystem::copy(scratch / "videos/02_01_N1-D.mp4", scratch / "videos/03_01_Q.mp4");

    last =
        run_framewise({"measure", "--preset", "hud.json", "videos", "--csv", "frames.csv", "--json"}, scratch.folder());
    EXPECT_EQ(last.status, 2);
    EXPECT_THAT(last.err, HasSubstr("error: videos/02_04_N1-D.mp4: not a video"));
    EXPECT_THAT(
        split(scratch.read("frames.csv"), "\r\n"),
        ElementsAre(
            "\xEF\xBB\xBFitem,name,count,take,recording,start,end,difference,hitlag,ticks,range,corrected,record again",
            "1,\"'=D;1\",20,1,\"videos/1_1_=D;1.mp4\",25,45,20,0,20,,,",
            "2,N1-D,15,1,videos/02_01_N1-D.mp4,10,25,15,0,15,,,",
            "2,N1-D,15,2,videos/02_02_N1-D.mp4,10,27,17,0,17,,,disagrees",
            "2,N1-D,15,3,videos/02_03_n1-d.mkv,10,25,15,0,15,,,",
            testing::StartsWith("2,N1-D,,4,videos/02_04_N1-D.mp4,,,,,,,,\"not a video"),
            testing::StartsWith("3,Q,,1,videos/03_01_Q.mp4,,,,,,,,\"no item of the preset matches")));
    EXPECT_EQ(last.json()["recordAgain"].size(), 3);
}

TEST_F(Counts, EveryTakeAndEveryKindOfResultIsInTheCsv) {
    record(two_attacks(), scratch / "a.mp4");
    std::filesystem::copy(scratch / "a.mp4", scratch / "bare.mp4");
    const auto spec = [&](const std::string& name, const std::string& reads) {
        scratch.write(name, std::string(R"({"video": "a.mp4", )") + kSubject + ", " + kHudCues + R"(, "measure": [)" +
                                reads + "]}");
    };
    spec("count.json", R"({"read": "count", "name": "n", "from": {"frame": 1}, "to": {"frame": 11}})");
    spec("cues.json", R"({"read": "cues"})");
    spec("hit.json", R"({"read": "hitlag", "frames": [0, 60]})");
    spec("miss.json",
         R"({"read": "hitlag", "frames": [0, 10], "attack": {"hitHaltTime": 0.1, "canBeDefenseHalt": false}})");
    scratch.write("torn.json", "{");

    last = run_framewise({"measure", ".", "--csv", "all.csv"}, scratch.folder());
    EXPECT_THAT(last.err, HasSubstr("bare.mp4: not measured"));
    EXPECT_THAT(split(scratch.read("all.csv"), "\r\n"),
                testing::IsSupersetOf<testing::Matcher<std::string>>(
                    {testing::EndsWith("range,corrected,record again,kind,value,unit,remark"),
                     ",n,10,,count.json,1,11,10,0,10,,,,count,,,", ",press,,,cues.json,18,24,6,,6,,,,cue,,,",
                     testing::StartsWith(",hitlag of the subject,,,hit.json,32,38,6,,6,,,,hitlag,"),
                     ",hitlag of the subject,,,miss.json,,,,,,,,,hitlag,,,none was found",
                     testing::ContainsRegex("miss.json,.*no hitlag was counted.*,failure"),
                     testing::ContainsRegex("torn.json,.*left out"), testing::ContainsRegex("bare.mp4,.*left out")}));
}

TEST_F(Counts, AReadingIsInTheCsvWithItsUnit) {
    last = run_framewise({"measure", source_file("recordings/takes/meter.json"), "--csv", "a.csv", "--json"},
                         scratch.folder());
    const Json reading = last.json().at("recordings").at(0).at("readings").at(0);
    EXPECT_THAT(scratch.read("a.csv"), HasSubstr(",reading," + number_text(reading.at("value").get<double>(), 4) + "," +
                                                 reading.at("unit").get<std::string>() + ","));
}

TEST_F(Counts, AGifAtTheGamesRateIsCountedExactly) {
    record(cancel_after(15), scratch / "a.mp4", "-f gif");
    const Json result = measure(R"("measure": [{"read": "count", "from": {"frame": 1}, "to": {"frame": 32}}])");
    EXPECT_EQ(result.at("counts").at(0).at("low"), 31);
    EXPECT_EQ(result.at("counts").at(0).at("high"), 31);
}

TEST_F(Counts, ACountAcrossABreakInTheClockIsFlagged) {
    record(cancel_after(15), scratch / "first.ts");
    scratch.write("a.mp4", scratch.read("first.ts") + scratch.read("first.ts"));
    const Json result = measure(R"("measure": [{"read": "count", "from": {"frame": 50}, "to": {"frame": 70}}])");
    EXPECT_THAT(last.err, HasSubstr("discontinuity at frame 60"));
    EXPECT_EQ(result.at("counts").at(0).at("ticks"), 20);
    EXPECT_THAT(result.at("counts").at(0).at("trials").at(0).at("flags").dump(), HasSubstr("touches"));
}

TEST_F(Counts, RunPoolsAPresetsTakesIntoTheReferenceWithEachTakesCorrections) {
    write_preset();
    scratch.write("framewise.json", R"({"recordings": [{"path": "videos", "preset": "hud.json"}]})");
    std::filesystem::create_directory(scratch / "videos");
    record(cancel_after(15), scratch / "videos/02_01_N1-D.mp4");
    record(cancel_after(17), scratch / "videos/02_02_N1-D.mp4");
    last = run_framewise({"run"}, scratch.folder());
    EXPECT_EQ(last.status, 1);
    EXPECT_THAT(last.err, HasSubstr("the trials disagree (15, 17)"));

    scratch.write("videos/02_02_N1-D.json", R"({"corrections": [{"of": "busy", "set": [25, 45]}]})");
    EXPECT_EQ(run_framewise({"run"}, scratch.folder()).status, 0);
    EXPECT_THAT(scratch.read("out/reference.md"),
                testing::ContainsRegex("videos/item 2: N1-D \\| 15 ticks \\| .*corrected in the spec"));
    EXPECT_THAT(scratch.read("investigations.json"), HasSubstr("\"topic\": \"frame data\""));
}

TEST_F(Counts, TheBuiltInPresetScalesAndRefusesAnotherShape) {
    record(cancel_after(15), scratch / "01_01_D.mp4");
    const Json result =
        run_framewise({"measure", "--preset", "Genshin", "01_01_D.mp4", "--json"}, scratch.folder()).json();
    EXPECT_NEAR(result["recordings"][0]["subject"]["box"][0].get<double>(), 830 * 480.0 / 1808, 0.01);
    run_ffmpeg("", scratch / "01_01_D.mp4", "-vf crop=360:270", scratch / "01_02_D.mp4");
    EXPECT_THAT(run_framewise({"measure", "--preset", "genshin", "01_02_D.mp4"}, scratch.folder()).err,
                HasSubstr("not the shape"));
}

}  // namespace
}  // namespace framewise
