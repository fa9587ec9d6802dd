// From sheets and clips to a combat table, and from there to an engine.
#include "tests/makers/fbx.h"
#include "tests/makers/unity_text.h"
#include "tests/support/sheet_fixture.h"

namespace framewise {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Combat : public Sheets {
protected:
    Combat() {
        for (const char* name : {"moves.csv", "framewise.json"})
            scratch.write(name, read_bytes(source_file("adapters/fighter") / name, kMebibyte));
    }

    static std::string fighter() {
        return "node '" + source_file("adapters/dist/fighter/adapter.js").string() + "' {trials} {traces}";
    }

    void edit(const std::string& name, const std::string& from, const std::string& to) {
        ASSERT_THAT(scratch.read(name), HasSubstr(from));
        scratch.write(name, with_replaced(scratch.read(name), from, to));
    }

    /// A sprite's clip, which has no root to follow.
    void write_clip(const std::string& file, double seconds,
                    const std::vector<std::pair<std::string, double>>& events) {
        std::string text =
            with_replaced(unity_clip(Path(file).stem().string(), seconds, ""), "m_Events: []", "m_Events:");
        for (const auto& [name, at] : events)
            text += "  - time: " + std::to_string(at) + "\n    functionName: " + name + "\n    data: \n";
        scratch.write(file, text);
    }

    Json locked(const std::string& character) {
        return Json::parse(scratch.read("combat.lock.json")).at("characters").at(character);
    }
};

TEST_F(Combat, ASheetThatDriftsFromTheEngineTurnsTheCheckRed) {
    ASSERT_EQ(framewise({"run", "--strict"}).status, 0) << last.err;
    EXPECT_EQ(scratch.read("combat.lock.json"),
              read_bytes(source_file("adapters/fighter/combat.lock.json"), kMebibyte));
    EXPECT_EQ(framewise({"check", "--engine", fighter(), "--require", "hitmark,cancel"}).status, 0) << last.err;
    EXPECT_THAT(last.out, HasSubstr("17 pass, 0 fail, 0 skipped"));
    EXPECT_EQ(framewise({"run", "--frozen"}).status, 0) << last.err;

    scratch.write("before.json", scratch.read("combat.lock.json"));
    edit("moves.csv", "+3,+1,6", "+3,+1,7");
    EXPECT_EQ(framewise({"run", "--frozen"}).status, 1);
    EXPECT_THAT(last.err,
                AllOf(HasSubstr("it would change: Hero/jab hitlag: 6 (sheet) to 7 (sheet)"), Not(HasSubstr("kick"))));
    EXPECT_EQ(framewise({"run", "--engine", fighter()}).status, 1);
    EXPECT_THAT(scratch.read("out/report.html"), HasSubstr("hitlag: expected 7 ticks (sheet), measured 6"));
    EXPECT_THAT(scratch.read("investigations.json"), HasSubstr("Hero/jab/sheet#2"));
    EXPECT_EQ(framewise({"diff", "before.json", "combat.lock.json", "--json"}).json()["changes"][0]["difference"], 1);
    EXPECT_EQ(last.status, 1);

    const Json check =
        framewise({"check", "--combat", "combat.lock.json", "--engine", fighter(), "--junit", "a.xml", "--json"})
            .json()["checks"][1];
    EXPECT_EQ(
        (Json{check["character"], check["move"], check["field"], check["expected"], check["measured"], check["verdict"]}
             .dump()),
        R"(["Hero","jab","hitlag",7,6,"fail"])");
    EXPECT_EQ(last.status, 1);
    EXPECT_THAT(scratch.read("a.xml"),
                AllOf(HasSubstr(R"(tests="17" failures="1")"), HasSubstr(R"(classname="Hero/jab" name="hitlag")")));
}

TEST_F(Combat, AnEngineIsRecordedForTheMovesThatATableNames) {
    scratch.write("names.json", R"({"characters": {"Hero": {"kick": {}, "spin": {}}}})");
    EXPECT_EQ(
        framewise({"check", "--combat", "names.json", "--record", "combat.lock.json", "--engine", fighter()}).status,
        0);
    EXPECT_THAT(last.err, HasSubstr("Hero/spin total is not recorded"));
    EXPECT_EQ(locked("Hero")["kick"]["onBlock"].dump(), R"({"value":-5,"source":"engine"})");
    EXPECT_EQ(framewise({"check", "--engine", fighter()}).status, 0) << last.err;
    EXPECT_EQ(
        framewise({"check", "--combat", "names.json", "--record", "a.json", "--require", "spin", "--engine", fighter()})
            .status,
        1);
    EXPECT_EQ(framewise({"check", "--combat", "names.json", "--record", "names.json", "--engine", fighter()}).status,
              2);
    EXPECT_THAT(framewise({"check"}).err, HasSubstr("it needs an --engine"));
    EXPECT_THAT(framewise({"check", "--engine", fighter(), "--only", "hitmrak"}).err,
                HasSubstr("did you mean \"hitmark\""));
    scratch.write("names.json", R"({"characters": {"Hero": {"jab": {"total": 18.5}}}})");
    EXPECT_THAT(framewise({"check", "--combat", "names.json", "--engine", fighter()}).err,
                HasSubstr("whole number of ticks"));
}

TEST_F(Combat, WhatWorkedWithoutACombatTableStillDoes) {
    scratch.write("framewise.json",
                  R"({"profile": "basic", "readings": [{"field": "runSpeed", "body": "Player", "value": 5}]})");
    ASSERT_EQ(framewise({"run"}).status, 0) << last.err;
    edit("framewise.json", "\"readings\"", "\"sheets\": \"moves.csv\", \"readings\"");
    // The project's own hash is in its investigations.
    scratch.write(
        "kept.json",
        with_replaced(scratch.read("investigations.json"),
                      sha256_of_text(
                          R"({"profile": "basic", "readings": [{"field": "runSpeed", "body": "Player", "value": 5}]})"),
                      sha256_of_file(scratch / "framewise.json")));
    scratch.write("investigations.json", scratch.read("kept.json"));
    EXPECT_EQ(framewise({"run", "--frozen"}).status, 0) << last.err;
    EXPECT_THAT(last.err, HasSubstr("combat.lock.json: it would be written for the first time"));

    ASSERT_EQ(framewise({"run"}).status, 0);
    scratch.write("old.cjs", R"(const fs = require('fs');
        const traces = JSON.parse(fs.readFileSync(process.argv[2])).trials.map(({id, steps, start: [x, y, z], inputs}) => ({id,
            position: Array.from({length: steps}, (_, i) => [x, y, z += (inputs.findLast(({step}) => step <= i)?.move[1] ?? 0) / 12])}));
        fs.writeFileSync(process.argv[3], JSON.stringify({traces}));)");
    const std::string old = "node old.cjs {trials} {traces}";
    EXPECT_EQ(framewise({"check"}).status, 0) << last.err;
    EXPECT_EQ(framewise({"check", "--engine", old}).status, 0) << last.err;
    EXPECT_THAT(last.out, HasSubstr("1 pass, 0 fail, 17 skipped"));
    EXPECT_EQ(framewise({"check", "--engine", old, "--require", "runSpeed,total"}).status, 1);
    EXPECT_EQ(
        framewise({"check", "--engine", old, "--table", "locomotion.lock.json", "--combat", "combat.lock.json"}).status,
        1);
    std::filesystem::remove(scratch / "combat.lock.json");
    EXPECT_EQ(framewise({"run", "--frozen"}).status, 1);
}

TEST_F(Combat, ClipsListTheirEventsInTicks) {
    write_clip("Slash.anim", 0.5, {{"Late", 0.4}, {"Hit", 0.2166667}});
    const Json clip = framewise({"clips", "Slash.anim", "--json"}).json()["clips"][0];
    EXPECT_EQ(last.status, 0);
    EXPECT_EQ(clip["events"][0].dump(), R"({"name":"Hit","seconds":0.216667,"tick":13,"data":""})");
    EXPECT_TRUE(clip["speed"].is_null());
    EXPECT_EQ(framewise({"clips", "Slash.anim", "--json", "--fps", "30"}).json()["clips"][0]["events"][1]["tick"], 12);

    edit("Slash.anim", "  - time: 0.4", "<<<<<<< HEAD\n  - time: 0.4");
    EXPECT_THAT(framewise({"clips", "Slash.anim"}).err, HasSubstr("merge conflict"));

    // Frame 7 of a cut of 24, at 30 a second.
    scratch.write("Roll.fbx", fbx_text({{{"Root"}}, {{"Take", 0, 2, {{"Root", {{0, {}}, {2, {0, 0, 4}}}}}}}}));
    scratch.write(
        "Roll.fbx.meta",
        "guid: 1\nModelImporter:\n  animations:\n    clipAnimations:\n    - name: Roll\n      takeName: Take\n"
        "      firstFrame: 12\n      lastFrame: 36\n      events:\n      - time: .291666657\n        functionName: "
        "Send\n        data: Hit\n      curves: []\n");
    for (const char* file : {"Roll.fbx", "Roll.fbx.meta"})
        EXPECT_EQ(framewise({"clips", file, "--json"}).json()["clips"][0]["events"].dump(),
                  R"([{"name":"Send","seconds":0.233333,"tick":14,"data":"Hit"}])");
}

TEST_F(Combat, TheLintHoldsEventsAgainstTheSheetAndStrictFailsOnIt) {
    write_clip("clips/jab.anim", 0.3, {{"Open", 5.0 / 60}, {"Free", 7.0 / 60}});
    write_clip("clips/kick.anim", 29.0 / 60, {{"Open", 8.3 / 60}});
    const std::vector<std::string> lint{"sheet",    "moves.csv", "--clips",     "clips",   "--event",
                                        "hit=open", "--event",   "cancel=Free", "--strict"};
    EXPECT_EQ(framewise(lint).status, 0) << last.err;
    EXPECT_THAT(framewise({"sheet", "moves.csv", "--clips", "clips"}).err, HasSubstr("say which it is, of Free, Open"));
    EXPECT_EQ(framewise({"sheet", "moves.csv", "--clips", "clips", "--event", "hit=Opne", "--strict"}).status, 1);
    write_clip("clips/jab.anim", 0.3, {{"Open", 6.0 / 60}, {"Free", 7.0 / 60}});
    EXPECT_EQ(framewise(lint).status, 1);
    EXPECT_THAT(last.err, HasSubstr("jab: it hits on tick 5, and by its clip's event \"Open\", at 0.1 s, 6"));
    EXPECT_EQ(framewise({lint.begin(), lint.end() - 1}).status, 0);
    EXPECT_EQ(
        framewise({"sheet", "moves.csv", "--clips", "clips", "--event", "hit=Open", "--strict", "--allow", "event"})
            .status,
        0);
}

TEST_F(Combat, TheTableRanksItsSourcesAndShowsWhereTheyDisagree) {
    write_clip("clips/jab.anim", 0.3, {{"Open", 6.0 / 60}});
    write_clip("clips/kick.anim", 29.0 / 60, {{"Open", 8.3 / 60}});
    write_clip("clips/Idle.anim", 1, {});
    write_clip("clips/sweep.anim", 40.0 / 60, {{"Open", 4.2}});
    write_clip("clips/Spin.anim", 1, {{"Open", 0.5}});
    scratch.write("attacks.csv",
                  "character,name,hitHaltTime,canBeDefenseHalt\nhero,JAB,0.1,false\nOther,N1,0.03,true\n");
    scratch.write(
        "filmed.json",
        R"({"recordings": [{"moves": [{"name": "Sweep", "outcome": "block", "hitmark": 12, "advantage": -11}]}]})");
    scratch.write(
        "framewise.json",
        R"({"profile": "basic", "sheets": ["moves.csv", "filmed.json"], "clips": "clips", "events": {"hit": "Open"}, "attacks": "attacks.csv"})");
    ASSERT_EQ(framewise({"run"}).status, 0) << last.err;
    const Json moves = locked("Hero");
    EXPECT_EQ(moves["jab"]["hitmark"].dump(), R"({"value":6,"source":"clip"})");
    EXPECT_EQ(moves["jab"]["hitlag"].dump(), R"({"value":6,"source":"formula"})");
    EXPECT_EQ(moves["kick"]["hitmark"].dump(), R"({"value":9,"source":"sheet"})");
    EXPECT_EQ(moves["sweep"]["onBlock"].dump(), R"({"value":-11,"source":"recording"})");
    EXPECT_EQ(moves["Spin"].dump(), R"({"hitmark":{"value":30,"source":"clip"}})");
    for (const std::string& text : {last.err, scratch.read("out/report.html"), scratch.read("out/reference.md")})
        EXPECT_THAT(text, AllOf(HasSubstr("Hero/jab hitmark is 6 (clip), and these readings disagree: 5 (sheet"),
                                HasSubstr("Hero/sweep onBlock is -11 (recording)")));
    EXPECT_THAT(last.err, AllOf(HasSubstr("another frame rate: Other"), HasSubstr("at 4.2 s, lies outside its clip")));
    EXPECT_EQ(framewise({"run", "--strict"}).status, 1);
}

TEST_F(Combat, SheetsWithNoCharacterAndNoConventionAreNotGuessedAtInSilence) {
    scratch.write("ryu.csv", "Coup,Startup,Active,Recovery\nJab,4,2,8\nJab,9,2,8\nnote,3,1,1\n");
    scratch.write("ken.csv", "Move,Hitmark,On hit,FPS\nJab,5,KD +30,\nKick,4,1,30\n");
    scratch.write("framewise.json",
                  R"({"profile": "basic", "sheets": [{"path": "ryu.csv", "columns": {"name": "Coup"}}, "ken.csv"]})");
    ASSERT_EQ(framewise({"run"}).status, 0) << last.err;
    EXPECT_THAT(last.err, AllOf(HasSubstr("the combat table allows either"), HasSubstr("whose ticks are 60 a second"),
                                HasSubstr("no figure: Jab's onHit of KD +30")));
    EXPECT_EQ(
        locked("ryu")["Jab"].dump(),
        R"({"hitmark":{"value":4,"low":4,"high":5,"source":"sheet"},"total":{"value":14,"low":13,"high":14,"source":"sheet"}})");
    EXPECT_EQ(locked("ryu").size(), 3);
    EXPECT_EQ(locked("ken").dump(), R"({"Jab":{"hitmark":{"value":5,"source":"sheet"}}})");
    EXPECT_THAT(scratch.read("investigations.json"), HasSubstr(R"(onHit: \"KD +30\" is not one number)"));
    EXPECT_EQ(framewise({"run", "--frozen"}).status, 0) << last.err;
}

TEST_F(Combat, TakesReachTheTableAndGcsimsFile) {
    run_ffmpeg("", source_file("recordings/takes/sparring.mp4"), "-frames:v 70 -vf scale=320:180 -preset ultrafast",
               scratch / "a.mp4");
    scratch.write(
        "takes/a.json",
        R"({"video": "../a.mp4", "character": "hero", "corrections": [{"of": "hitlag", "set": [51, 57]}], "measure": [
        {"read": "hitlag", "attack": {"name": "Kick", "hitHaltTime": 0.1, "canBeDefenseHalt": false}},
        {"read": "count", "name": "jab-hitmark", "from": {"frame": 22}, "to": {"frame": 26}},
        {"read": "count", "name": "Q-Walk", "from": {"frame": 10}, "to": {"frame": 40}}]})");
    edit("framewise.json", "\"sheets\"", R"("recordings": "takes", "sheets")");
    ASSERT_EQ(framewise({"run"}).status, 0) << last.err;
    EXPECT_THAT(last.err, AllOf(HasSubstr("Hero/jab hitmark is 4 (recording), and these readings disagree: 5 (sheet"),
                                HasSubstr("Hero/kick hitlag is 6 (formula)")));
    EXPECT_THAT(
        scratch.read("out/report.html"),
        HasSubstr(
            "<h4>hitlag: 6 ticks <span class=\"tag source\">recording</span> <span class=\"tag plain\">✓ cross-check"));

    EXPECT_EQ(framewise({"measure", "takes", "--gcsim", "frames.go"}).status, 0) << last.err;
    EXPECT_THAT(scratch.read("frames.go"),
                AllOf(HasSubstr("package hero\n"), HasSubstr("burstFrames = frames.InitAbilSlice(30)")));
    scratch.write("frames.go", "package mine\n");
    EXPECT_THAT(framewise({"measure", "takes", "--gcsim", "frames.go"}).err, HasSubstr("framewise did not write it"));
}

TEST_F(Combat, TheStoredFormatOpensWhole) {
    std::filesystem::copy(source_file("tests/fixtures/format-1-combat"), scratch.folder(),
                          std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    EXPECT_EQ(framewise({"run", "--frozen"}).status, 0) << last.err;
    EXPECT_EQ(framewise({"check", "--combat", "typed.json", "--engine", fighter()}).status, 0) << last.err;
    EXPECT_THAT(last.out, HasSubstr("6 pass"));
}

}  // namespace
}  // namespace framewise
