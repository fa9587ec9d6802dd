#include <map>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/fight.h"
#include "tests/makers/sample_clips.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;
using testing::Not;

class Runs : public testing::Test {
protected:
    Finished run() { return run_framewise({"run"}, scratch.folder()); }
    Json json(const std::string& name) { return Json::parse(scratch.read(name)); }
    void copy_in(const std::string& folder) {
        std::filesystem::copy(source_file(folder), scratch.folder(), std::filesystem::copy_options::recursive);
    }

    std::map<Path, std::string> hashes() {
        std::map<Path, std::string> files;
        for (const Path& file : find_files(scratch.folder(), {".json", ".md", ".ts", ".h"}))
            files[file] = sha256_of_file(file);
        return files;
    }

    void expect_success(const std::vector<std::string>& words) {
        const Finished finished = run_program(words, scratch.folder());
        EXPECT_EQ(finished.status, 0) << words.back() << finished.out << finished.err;
    }

    void expect_schema(const std::string& schema, const std::string& file) {
        expect_success({"/usr/bin/python3", "-m", "jsonschema", "-i", file,
                        source_file("docs/schemas/" + schema + ".schema.json")});
    }

    Scratch scratch;
};

TEST_F(Runs, TakeClipsAndARecordingToACheckedTableTwiceAlike) {
    scratch.write("exports/Ani_Avatar_Girl_RunCycle.anim", unity_humanoid_clip("Renamed", 2.83, 0.5));
    scratch.write("takes/n1.json", R"({"video": "n1.mp4", "subject": {"box": [150, 95, 90, 130]}})");
    record({}, scratch / "takes/n1.mp4");
    scratch.write("framewise.json", R"({"clips": ["exports"], "recordings": ["takes"]})");
    ASSERT_EQ(run().status, 0);

    const Json bodies = json("out/locomotion.json")["bodies"];
    EXPECT_EQ(bodies["MediumFemale"]["runSpeed"].dump(), R"({"value":5.25,"uncertainty":0.01,"source":"clip"})");
    EXPECT_EQ(bodies["MediumMale"]["runSpeed"]["source"], "provisional");
    EXPECT_EQ(scratch.read("locomotion.lock.json"), scratch.read("out/locomotion.json"));
    EXPECT_THAT(scratch.read("out/reference.md"), HasSubstr("| takes/n1.json | 6 ticks | frames 30 to 36 |"));
    EXPECT_THAT(scratch.read("out/recordings-owed.md"), HasSubstr("there is no clip Ani_Avatar_Girl_WalkCycle"));
    EXPECT_THAT(scratch.read("out/recordings-owed.md"),
                HasSubstr("runSpeed (MediumMale, ShortFemale, TallFemale, TallMale): what is"));
    EXPECT_THAT(scratch.read("out/BodyTypeLocomotionMap.ts"),
                HasSubstr("[BodyType.MediumFemale]: {\n    ...PROVISIONAL_LOCOMOTION,\n    runSpeed: 5.25,\n  },"));
    EXPECT_EQ(run_framewise({"check"}, scratch.folder()).status, 0);

    // From another folder, too: no output may hold a path that depends on where the command ran.
    const auto first = hashes();
    EXPECT_EQ(run_framewise({"run", scratch.folder(), "--out", scratch / "out"}, "/").status, 0);
    EXPECT_EQ(hashes(), first);
    EXPECT_TRUE(first.contains(scratch / "out/locomotion.h"));
}

TEST_F(Runs, ABadInputCostsNoAdoptedValue) {
    const std::string clip = unity_humanoid_clip("Run", 3, 1);
    scratch.write("Ani_Avatar_Boy_RunCycle.anim", clip);
    scratch.write("framewise.json", R"({"clips": "."})");
    ASSERT_EQ(run().status, 0);
    const std::string stored = scratch.read("locomotion.lock.json") + scratch.read("investigations.json");
    scratch.write("Ani_Avatar_Boy_RunCycle.anim", clip.substr(0, 300));
    const Finished finished = run();
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("error: Ani_Avatar_Boy_RunCycle.anim: cut short"));
    EXPECT_EQ(scratch.read("locomotion.lock.json") + scratch.read("investigations.json"), stored);

    scratch.write("investigations.json", "{\"investigations\": [");
    EXPECT_EQ(run().status, 2);
    EXPECT_EQ(scratch.read("investigations.json"), "{\"investigations\": [");
}

TEST_F(Runs, AFrozenRunFailsOnAnyChangeAndWritesNothing) {
    const auto frozen = [&] { return run_framewise({"run", "--frozen", "--out", "never"}, scratch.folder()); };
    scratch.write("Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 3, 1));
    scratch.write("framewise.json", R"({"clips": "."})");
    EXPECT_EQ(frozen().status, 1);
    ASSERT_EQ(run().status, 0);
    EXPECT_EQ(frozen().status, 0);
    scratch.write("old.json", scratch.read("locomotion.lock.json"));

    scratch.write("Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 4, 1));
    const auto before = hashes();
    const Finished finished = frozen();
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("locomotion.lock.json: it would change: MediumMale runSpeed: 2.76"));
    EXPECT_THAT(finished.err,
                HasSubstr("investigations.json: it would change: locomotion/MediumMale/clip#2 would be added"));
    EXPECT_EQ(hashes(), before);
    EXPECT_FALSE(exists(scratch / "never"));

    EXPECT_EQ(run_framewise({"diff", "old.json", "locomotion.lock.json"}, scratch.folder()).status, 0);
    ASSERT_EQ(run().status, 0);
    const Finished diff = run_framewise({"diff", "old.json", "locomotion.lock.json", "--json"}, scratch.folder());
    EXPECT_EQ(diff.status, 1);
    EXPECT_EQ(diff.json()["changes"].size(), 1);
    EXPECT_EQ(diff.json()["changes"][0]["new"], 3.68);
}

TEST_F(Runs, ATimedRunIsKeptInTheLockAndReplayedFromItAlone) {
    scratch.write("takes/run.json", R"({"video": "run.mp4", "body": "TallMale",
        "landmarks": [{"name": "a", "world": [0, 0, 0]}, {"name": "b", "world": [3, 0, 4]}],
        "measure": [{"read": "timedRun", "action": "run", "between": ["a", "b"], "frames": [5, 55]}]})");
    record({}, scratch / "takes/run.mp4");
    scratch.write("framewise.json", R"({"recordings": "takes"})");
    ASSERT_EQ(run().status, 0);
    expect_schema("table", "locomotion.lock.json");
    std::filesystem::remove_all(scratch / "takes");
    const Json replay = run_framewise({"check", "--json"}, scratch.folder()).json()["checks"].back();
    EXPECT_EQ(replay["course"], "run 5 m, takes/run.mp4");
    EXPECT_NEAR(replay["measured"].get<double>(), 50.0 / 60, 0.002);
}

TEST_F(Runs, TheExportsCompileWhateverUsersTyped) {
    const Json reading{
        {"field", "runSpeed"}, {"body", "TallMale"}, {"value", 5.5}, {"from", "\"`${x}` */ </script>\n\u2028 跑 \\"}};
    scratch.write("framewise.json", Json{{"readings", Json::array({reading})}}.dump());
    ASSERT_EQ(run().status, 0);
    scratch.write("use.cpp",
                  "#include \"out/locomotion.h\"\nstatic_assert(locomotion::kTallMale.runSpeed == 5.5 && "
                  "locomotion::kStamina.dashStamina == 18);");
    expect_success({"c++", "-std=c++17", "-fsyntax-only", "-Wall", "-Werror", "use.cpp"});
    scratch.write("use.cpp",
                  scratch.read("use.cpp") +
                      "\n#include \"locomotion/controller/controller.h\"\n"
                      "auto all = locomotion::constants_of<framewise::Controller::Constants>(locomotion::kTallMale);");
    expect_success({"c++", "-std=c++20", "-fsyntax-only", "-I", source_file(""), "use.cpp"});
    EXPECT_THAT(scratch.read("out/reference.md"), Not(HasSubstr("</script>")));
    std::filesystem::rename(scratch / "out", scratch / "alone");

    const Json imports{{"locomotionImports", {"import { BodyType, PROVISIONAL_LOCOMOTION } from '../game';"}},
                       {"referenceImports", {"import { InvestigationOutcome } from \"../game\""}}};
    scratch.write("framewise.json", Json{{"readings", Json::array({reading})}, {"typescript", imports}}.dump());
    scratch.write(
        "game.ts",
        "export enum BodyType { MediumFemale, MediumMale, TallFemale, TallMale, ShortFemale }\n"
        "export enum InvestigationOutcome { Adopted }\nexport const PROVISIONAL_LOCOMOTION = { runSpeed: 1 };\n");
    ASSERT_EQ(run().status, 0);
    EXPECT_THAT(scratch.read("out/BodyTypeLocomotionMap.ts"), HasSubstr("from '../game';\n"));
    expect_success({"tsc", "--strict", "--noEmit", "--lib", "es5", "out/BodyTypeLocomotionMap.ts",
                    "out/Locomotion.reference.ts", "alone/BodyTypeLocomotionMap.ts", "alone/Locomotion.reference.ts"});
}

TEST_F(Runs, TheExportsCompileWhateverBodiesAreCalled) {
    Json bodies;
    Json readings = Json::array();
    for (const std::string& name :
         split("Stamina StaminaBody Locomotion BodyType Record class int enum new default NULL EOF errno linux NaN "
               "Infinity undefined constructor toString prototype ill constants_of PROVISIONAL_LOCOMOTION a__b",
               " ")) {
        bodies[name] = Json::object();
        readings.push_back({{"field", "runSpeed"}, {"body", name}, {"value", bodies.size()}});
    }
    scratch.write("profile.json", Json{{"bodies", bodies}}.dump());
    scratch.write("framewise.json", Json{{"profile", "profile.json"}, {"readings", readings}}.dump());
    // An engine that gives up at once spares the trials of so many bodies.
    EXPECT_THAT(run_framewise({"run", "--engine", "false"}, scratch.folder()).out, HasSubstr("Wrote"));
    scratch.write(
        "use.cpp",
        "#include <cerrno>\n#include <csignal>\n#include <cstdio>\n#include \"out/locomotion.h\"\n"
        "using namespace locomotion;\nstatic_assert(kStaminaBodyBody.runSpeed == 1 && kStaminaBody.runSpeed == 2 "
        "&& kclass.runSpeed == 6 && kStamina.dashStamina == 18);");
    expect_success({"c++", "-std=gnu++17", "-fsyntax-only", "-Wall", "-Werror", "use.cpp"});
    expect_success({"tsc", "--strict", "--lib", "es5", "--outDir", "js", "out/BodyTypeLocomotionMap.ts"});
    EXPECT_EQ(run_program({"node", "-p",
                           "Object.values(require('./js/BodyTypeLocomotionMap').BodyTypeLocomotionMap)"
                           ".reduce((sum, body) => sum + body.runSpeed, 0)"},
                          scratch.folder())
                  .out,
              std::to_string(bodies.size() * (bodies.size() + 1) / 2) + "\n");

    scratch.write("framewise.json", R"({"typescript": {"locomotionImports": "import { STAMINA } from './game';"}})");
    EXPECT_THAT(run().err, HasSubstr("needs the name STAMINA"));
}

TEST_F(Runs, TwoExportsOfOneClipThatDisagreeGiveNoValueAndAreBothNamed) {
    scratch.write("new/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 6, 1));
    scratch.write("old/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 4, 1));
    scratch.write("framewise.json", R"({"clips": ["new", "old"]})");
    EXPECT_THAT(run().err, testing::ContainsRegex("MediumMale runSpeed takes none.* in new/.* in old/"));
    EXPECT_EQ(json("locomotion.lock.json")["bodies"]["MediumMale"]["runSpeed"]["source"], "provisional");
    EXPECT_THAT(scratch.read("out/recordings-owed.md"), HasSubstr("a disputed reading gives 5.526"));
}

TEST_F(Runs, AFilesOwnScaleOverridesItsFoldersInEitherOrder) {
    scratch.write("in/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 2, 1));
    const Json file{{"path", "in/Ani_Avatar_Boy_RunCycle.anim"}, {"scale", 3}};
    const Json folder{{"path", "in"}, {"scale", 2}};
    for (const Json& clips : {Json::array({file, folder}), Json::array({folder, file})}) {
        scratch.write("framewise.json", Json{{"clips", clips}}.dump());
        ASSERT_EQ(run().status, 0);
        EXPECT_EQ(json("locomotion.lock.json")["bodies"]["MediumMale"]["runSpeed"]["value"], 6);
    }
}

TEST_F(Runs, AScaleThatAClipNoLongerNeedsIsDoubted) {
    FbxScene scene = walker({{"Ani_Avatar_Boy_RunCycle", 0.6, {0, 0, 3}, 5}});
    scene.nodes.push_back({"Hand", "Spine", {0.3, 0, 0}});  // Enough joints for a skeleton to have a size.
    scratch.write("a.fbx", fbx_text(scene));
    scratch.write("framewise.json", R"({"clips": {"path": "a.fbx", "scale": 0.01}})");
    EXPECT_THAT(run().err, HasSubstr("warning: a.fbx: the project's scale of 0.01"));
    scratch.write("framewise.json", R"({"clips": {"path": "a.fbx", "scale": 1.1}})");
    EXPECT_THAT(run().err, Not(HasSubstr("the project's scale")));
}

TEST_F(Runs, NothingIsLockedThatIsPastATablesLimits) {
    scratch.write("Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 2e6, 1));
    scratch.write("framewise.json", R"({"clips": "."})");
    EXPECT_THAT(run().err, testing::ContainsRegex("error: Ani_Avatar_Boy_RunCycle.anim: .*1,000,000"));
    EXPECT_EQ(json("locomotion.lock.json")["bodies"]["MediumMale"]["runSpeed"]["source"], "provisional");

    // The video is not there, so any other message would mean that it was looked for first.
    scratch.write("take.json", Json{{"video", "none.mp4"}, {"measure", Json(1001, {{"read", "timedRun"}})}}.dump());
    scratch.write("framewise.json", R"({"recordings": "take.json"})");
    EXPECT_THAT(run().err, testing::StartsWith("error: framewise.json: its recordings have 1001 timed runs"));
}

TEST_F(Runs, TheSampleProjectGivesItsCommittedLock) {
    copy_in("recordings");
    const Json committed = json("locomotion.lock.json");
    std::filesystem::remove(scratch / "locomotion.lock.json");  // Or a run that wrote none would pass.
    const Finished finished = run();
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr("TallFemale: there is no clip Ani_Avatar_Lady_SwimDash"));
    // OpenCV picks its instructions by the processor, so a reading from pixels may differ in its last digit.
    for (const Json& change : Json::diff(committed, json("locomotion.lock.json"))) {
        const Json::json_pointer place(change["path"].get<std::string>());
        ASSERT_EQ(committed.at(place.parent_pointer())["source"], "recording") << place;
        EXPECT_NEAR(change["value"].get<double>(), committed.at(place).get<double>(),
                    committed.at(place.parent_pointer())["uncertainty"].get<double>() / 4)
            << place;
    }
    for (const char* spec : {"jump", "meter", "sparring"})
        expect_schema("spec", std::string("takes/") + spec + ".json");
    expect_schema("spec", source_file("profiles/presets/genshin.json"));
    expect_schema("project", "framewise.json");
    expect_schema("table", "locomotion.lock.json");
    expect_schema("investigations", "investigations.json");
    expect_schema("profile", source_file("profiles/genshin.json"));
}

TEST_F(Runs, EveryFileOfFormatOneStillOpensWhole) {
    copy_in("tests/fixtures/format-1");
    for (const auto& [schema, file] : {std::pair{"project", "framewise.json"},
                                       {"profile", "profile.json"},
                                       {"spec", "takes/jab.json"},
                                       {"spec", "preset.json"},
                                       {"project", "with-dump/framewise.json"},
                                       {"table", "with-courses.lock.json"},
                                       {"table", "locomotion.lock.json"},
                                       {"investigations", "investigations.json"}}) {
        expect_schema(schema, file);
    }
    EXPECT_EQ(run_framewise({"check", "--require", "runSpeed,dashStamina"}, scratch.folder()).status, 0);
    EXPECT_EQ(
        run_framewise({"check", "--table", "with-courses.lock.json", "--require", "timedRun"}, scratch.folder()).status,
        0);
    const Json dumped = run_framewise({"run", "with-dump", "--json"}, scratch.folder()).json()["table"];
    EXPECT_EQ(dumped["stamina"]["glideStaminaPerSecond"]["value"], 3.5);
    EXPECT_EQ(dumped["bodies"]["TallMale"]["gravity"]["value"], 20);
    EXPECT_EQ(json("out/sheets/moves.json")["moves"][0]["onBlock"], -1);
    const Json before = json("investigations.json");
    scratch.write("exports/hero-run.anim", unity_humanoid_clip("Run", 2, 1));
    record({}, scratch / "takes/jab.mp4");
    const Finished finished = run();
    EXPECT_EQ(finished.status, 0) << finished.err;

    const Json hero = json("locomotion.lock.json")["bodies"]["Hero"];
    EXPECT_EQ(hero["runSpeed"]["value"], 3);
    EXPECT_EQ(hero["stepHeight"]["high"], 0.5);
    EXPECT_EQ(hero["gravity"]["value"], 9.8);
    const Json after = json("investigations.json");
    EXPECT_EQ(after["investigations"][0], before["investigations"][0]);
    EXPECT_EQ(after["investigations"][1]["result"], before["investigations"][1]["result"]);
    EXPECT_EQ(after["openQuestions"][0], before["openQuestions"][0]);
    EXPECT_THAT(scratch.read("out/reference.md"), HasSubstr("corrected in the spec"));

    std::filesystem::copy(scratch / "takes/jab.mp4", scratch / "01_01_jab.mp4");
    const Json take = run_framewise({"measure", "--preset", "preset.json", "01_01_jab.mp4", "--json"}, scratch.folder())
                          .json()["recordings"]
                          .at(0);
    EXPECT_EQ(take["counts"][0]["ticks"], 10);
    EXPECT_EQ(take["readings"][0]["value"], 5);
}

}  // namespace
}  // namespace framewise
