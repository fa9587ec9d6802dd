#include "tests/support/sheet_fixture.h"

namespace framewise {
namespace {

using testing::HasSubstr;

/// Its startup includes the first active tick, and advantage is the stun less all the active ticks and the recovery.
constexpr const char* kFighter =
    "Move,Startup,Active,Recovery,Total,Hitstun,Blockstun,On Hit,On Block,Cancel\n"
    "Jab,4,3,7,13,14,9,+4,-1,\n"
    "Strong,6,4,11,20,22,14,+7,-1,10-14\n"
    "Elbow,9,2,10,20,18,15,+6,+3,\n"
    "Kick,8,3,19,29,23,16,+1,-5,\n"
    "Sweep,9,3,23,34,,14,KD +40,-12,\n";

TEST_F(Sheets, EveryUsualShapeReadsAlike) {
    const char* const saved_abroad =
        "\xEF\xBB\xBFPatch 2;;\r\n\r\nCommand;Start up frame;ACTIVE (f);Block "
        "frame;Name;Recovery\r\nJab;i5;3,0;−2;;r8\r\n";
    for (const char* content :
         {"Name,Frames,Block\nJab,5/3/8,-2\n", saved_abroad,
          "move_name\tframe_startup\tframe_active\tframe_endlag\tframe_onshield\nJab\t5\t5—7\t 8\t-2\n",
          R"([{"move": "Jab", "startupFrames": 5, "active": "3", "recovery": 8.0, "blockAdvantage": -2}])",
          R"({"A": {"moves": {"normal": {"Jab": {"startup": 5, "active": 3, "recovery": 8, "onBlock": -2}}}}})",
          R"({"moves": [{"name": "Jab", "frames": {"startup": 5, "active": 3, "recovery": 8}, "ob": -2}]})"}) {
        const Json moves = sheet(content)["moves"];
        ASSERT_EQ(moves.size(), 1) << content;
        EXPECT_EQ(timing(moves[0]), R"(["Jab",5,3,8,-2])") << content;
    }
    EXPECT_THAT(framewise({"sheet", scratch.write("a.csv", "Move,Startup,startup (f)\nJab,4,5\n")}).err,
                HasSubstr("for the same figure"));
    EXPECT_THAT(framewise({"sheet", scratch.write("a.csv", "Move,Damage\nJab,4\n")}).err,
                HasSubstr("not a frame sheet"));
}

TEST_F(Sheets, TheConventionIsDetectedOrGivenAndDisagreementsListed) {
    const Json detected = sheet(kFighter);
    EXPECT_EQ(detected["convention"]["total"]["name"], "startup-includes-active");
    EXPECT_EQ(detected["convention"]["advantage"].dump(),
              R"x({"name":"all-active","formula":"stun - (active + recovery)","basis":"detected","fits":8,"of":9})x");
    EXPECT_EQ(detected["disagreements"].dump(), R"([{"name":"Kick","field":"onBlock","published":-5,"workedOut":-6}])");
    EXPECT_EQ(detected.at("moves").at(4).at("onHit"), nullptr);
    EXPECT_EQ(detected["moves"][4]["cells"]["onHit"]["text"], "KD +40");
    EXPECT_EQ(sheet(kFighter, {"--convention", "later-active"})["moves"][0]["workedOut"]["onBlock"], 0);
    const Json assumed = sheet("Move,Frames,Blockstun\nSlash,5/3/15,11\n");
    EXPECT_EQ(assumed["convention"]["advantage"]["basis"], "assumed");
    EXPECT_EQ(assumed["moves"][0]["onBlock"], -4);
    EXPECT_EQ(assumed["moves"][0]["total"], 23);
}

TEST_F(Sheets, SayWhatPunishesAndWhatLinks) {
    const Json moves = sheet(kFighter)["moves"];
    EXPECT_EQ(Json({moves[0]["safety"], moves[3]["safety"], moves[4]["safety"]}),
              Json({"safe", "marginal", "punishable"}));
    EXPECT_EQ(moves[3]["punishedBy"].dump(), R"([{"name":"Jab","width":2}])");
    EXPECT_EQ(moves[1]["links"].dump(), R"([{"name":"Jab","width":4},{"name":"Strong","width":2}])");
    EXPECT_EQ(moves.at(4).at("links"), nullptr);
    EXPECT_EQ(moves[1]["meaty"]["onHit"], 10);
    EXPECT_EQ(moves[1]["cancelled"]["onBlock"], 10);
    EXPECT_EQ(sheet(kFighter, {"--buffer", "4"})["moves"][0]["links"][0]["width"], 5);
    EXPECT_EQ(sheet(kFighter, {"--delay", "2"})["moves"][3]["punishedBy"], Json::array());
    // 22 of hitstun against 15, which a 30 Hz clock makes 16.
    EXPECT_EQ(sheet(kFighter, {"--clock", "30"})["moves"][1]["links"].dump(),
              R"([{"name":"Jab","width":2},{"name":"Strong","width":1}])");
    scratch.write("slow.csv", "Move,Startup\nSwing,12\nLunge,13\n");
    EXPECT_EQ(sheet(kFighter, {"--against", "slow.csv"})["moves"][4]["punishedBy"].dump(),
              R"([{"name":"Swing","width":1}])");
}

TEST_F(Sheets, JudgeAString) {
    std::vector<std::string> steps;
    const Json answer = sheet(kFighter, {"--string", "elbow", "Jab", "Strong", "Elbow", "Strong"});
    for (const Json& step : answer["string"])
        steps.push_back(Json{step["verdict"], step["gap"], step["combos"]}.dump());
    EXPECT_THAT(steps, testing::ElementsAre(R"(["true blockstring",0,true])", R"(["interruptible",6,false])",
                                            R"(["interruptible",9,false])", R"(["true blockstring",0,true])",
                                            R"(["frame trap",2,true])"));
    EXPECT_THAT(framewise({"sheet", "moves.csv", "--string", "Jab", "Kik"}).err, HasSubstr("did you mean \"Kick\""));
}

TEST_F(Sheets, LintTheUsualPitfallsAndCarryInvincibility) {
    const Json answer = sheet(
        "Move,Frames,Blockstun,Cancel,Attacker hitstop,Victim hitstop,FPS,Clip,Notes\n"
        "A,5/3/15,11,9,,,,,\nB,5/3/15,11,,8,12,,,Quick. Invincible on frames 1-6. Launches.\nC,3/2/8,6,,,,30,,\n"
        "D,5/3/15,11,,,,,Ani_Avatar_Girl_SwimDie,\nE,70/20/60,,,6,6,,Ani_Avatar_Girl_SwimDie,\n",
        {"--clips", source_file("recordings/clips/girl")});
    std::vector<std::string> kinds;
    for (const Json& pitfall : answer["lint"])
        kinds.push_back(pitfall["name"].get<std::string>() + " " + pitfall["kind"].get<std::string>());
    EXPECT_THAT(kinds, testing::ElementsAre("A cancel", "B hitstop", "C clock", "D clip"));
    EXPECT_EQ(answer["moves"][1]["effective"]["onBlock"], 0);
    EXPECT_EQ(answer["moves"][1]["cells"]["invincible"]["terms"][0]["to"], 6);
    EXPECT_EQ(answer["moves"][2]["safety"], "marginal");  // -2 at 30 a second.
}

TEST_F(Sheets, TakeTheMovesThatMeasureCounted) {
    const Json moves = sheet(R"({"recordings": [{"moves": [
        {"name": "N1", "outcome": "hit", "hitmark": 11, "hitlag": 6, "total": 32, "stun": 24, "advantage": 3},
        {"name": "N1", "outcome": "block", "hitmark": 11, "hitlag": 6, "total": 32, "stun": 15, "advantage": -6}]}]})")
        ["moves"];
    ASSERT_EQ(moves.size(), 1);
    EXPECT_EQ(timing(moves[0]), R"(["N1",11,null,21,-6])");
    EXPECT_EQ(moves[0]["workedOut"]["onHit"], 3);
}

TEST_F(Sheets, WhatIsWrittenIsSafeAndReadsBack) {
    const std::string content = with_replaced(kFighter, "Kick", "=1+1 <b>");
    scratch.write("out.json", sheet(content, {"--csv", "out.csv", "--markdown", "out.md"}).dump());
    EXPECT_THAT(scratch.read("out.csv"), HasSubstr("\n'=1+1 <b>,8,3,19"));
    EXPECT_THAT(scratch.read("out.md"), HasSubstr("=1+1 &lt;b>"));
    for (const char* written : {"out.csv", "out.md", "out.json"})
        EXPECT_EQ(framewise({"diff", "moves.csv", written}).out, "No figure has changed.\n");
    EXPECT_EQ(framewise({"sheet", "moves.csv", "--csv", "./moves.csv"}).status, 2);
    EXPECT_EQ(scratch.read("moves.csv"), content);
}

TEST_F(Sheets, ADiffShowsWhatFollowedAndPassesOverNotation) {
    scratch.write("old.csv",
                  "Move,Startup,Recovery,Blockstun,On hit\nSlash,12,20,14,+17a(+10\nJab,10,r19,,+0\nGone,9,9,9,\n");
    scratch.write("new.csv",
                  "Name;Blockstun;Recovery;Startup;Hit\njab;;19f;i10;0\nSlash;14;23;12;+17a (+10)\nNew;9;9;9;\n");
    const Finished finished = framewise({"diff", "old.csv", "new.csv"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_EQ(finished.out,
              "Slash: recovery 20 to 23\nSlash: onBlock -6 to -9 (worked out)\nSlash: newly punishable\nNew: "
              "added\nGone: removed\n");
    EXPECT_EQ(framewise({"diff", "old.csv", source_file("recordings/locomotion.lock.json")}).status, 2);
}

}  // namespace
}  // namespace framewise
