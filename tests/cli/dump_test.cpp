#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/avatar.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

class Dumps : public testing::Test {
protected:
    Dumps() {
        scratch.write("dump/Ann.json", avatar_json(1.56, 1.58, 1.8));
        scratch.write("dump/Bob.json", avatar_json(1.62, 1.65, 1.17));
        scratch.write("dump/Cat.json", avatar_json(1.73, 1.73, 1.95));
        scratch.write("dump/more/Dan.json", avatar_json(1.85, 1.85, 1.38));
        scratch.write("dump/Eve.json", avatar_json(1.27, 1.29, 1.7));
        scratch.write("dump/Fay.json", avatar_json(1.4, 1.4, 1.75));
    }

    Finished match(const std::string& readings, const std::string& tolerance = "0.001") {
        return run_framewise(
            {"dump", "dump", "--match", scratch.write("readings.json", readings), "--tolerance", tolerance, "--json"},
            scratch.folder());
    }

    Finished run_pinned(const std::string& bodies, const std::string& pin) {
        scratch.write("framewise.json", R"({"dump": {"path": "dump", "bodies": {)" + bodies +
                                            R"(}, "pins": [{"field": "capsuleHeight", )" + pin + "}]}}");
        return run_framewise({"run", "--json"}, scratch.folder());
    }

    Scratch scratch;
};

TEST_F(Dumps, AFieldIsNamedOnlyWhereItAloneFitsAndNotByChance) {
    const std::string heights = R"({"Ann.json": 1.56, "bob": "1,62", "Dan.json": 1.85, "Eve.json": 1.27})";
    EXPECT_EQ(match(heights, "0").json()["named"], "/KQ/HB");
    const Json loose = match(heights, "0.05").json();
    EXPECT_EQ(loose["verdict"], "ambiguous");
    EXPECT_EQ(Json({loose["matches"][0]["path"], loose["matches"][1]["path"]}), Json({"/KQ/HB", "/KQ/HA"}));
    EXPECT_EQ(match(R"({"Ann": 1.8, "Bob": 1.17, "Cat": 1.95})").json()["named"], "/a~1b/1");
    // Any number of files that agree on one value are one reading.
    for (const char* readings : {R"({"Ann": 250})", R"({"Ann": 250, "Bob": 250, "Cat": 250})"}) {
        const Finished lone = match(readings);
        EXPECT_EQ(lone.status, 1);
        EXPECT_EQ(lone.json()["verdict"], "chance");
    }
}

TEST_F(Dumps, OneWrongReadingIsANearMissAndNoMatch) {
    const Json answer = match(R"({"Ann": 1.34, "Bob": 1.62, "Dan": 1.85, "Eve": 1.27})").json();
    EXPECT_EQ(answer["matches"], Json::array());
    EXPECT_EQ(answer["nearMisses"][0]["path"], "/KQ/HB");
    EXPECT_EQ(answer["nearMisses"][0]["missed"], "Ann");
}

TEST_F(Dumps, AZeroThatIsLeftOutStillFits) {
    scratch.write("dump/Cat.json", R"({"KQ": {"HA": 1}})");
    EXPECT_EQ(match(R"({"Cat": 0, "Ann": 1.56, "Bob": 1.62, "Eve": 1.27})").json()["named"], "/KQ/HB");
}

TEST_F(Dumps, BadInputIsNamed) {
    EXPECT_THAT(match(R"({"Anne.json": 1})").err, HasSubstr("did you mean \"Ann.json\""));
    scratch.write("dump/Bob.json", "{\"a\": [1,");
    EXPECT_THAT(match(R"({"Bob": 1})").err, HasSubstr("error: dump/Bob.json: the JSON is cut short"));
    scratch.write("dump/Bob.json", std::string(100'000, '['));
    EXPECT_THAT(match(R"({"Bob": 1})").err, HasSubstr("nested deeper"));
}

TEST_F(Dumps, InARunTheyGiveOtherBodiesTheirValuesAndOutrankTheWiki) {
    for (const auto& [body, speed] : {std::pair{"Girl", 1.8}, {"Boy", 1.17}, {"Lady", 1.95}}) {
        scratch.write(std::string("clips/Ani_Avatar_") + body + "_SwimF.anim", unity_humanoid_clip("Swim", speed, 1));
        scratch.write(std::string("clips/Ani_Avatar_") + body + "_RunCycle.anim",
                      unity_humanoid_clip("Run", 3 * speed, 1));
    }
    scratch.write("Const.json", R"([{"name": "FLY", "value": ["3", ""]}, {"name": "SWIM_DASH", "value": ["1", ""]}])");
    scratch.write("framewise.json", R"({"clips": {"path": "clips", "scale": 1},
        "readings": [{"field": "swimSpeed", "body": "TallMale", "value": 2, "from": "a wiki"}],
        "dump": {"path": "dump", "bodies": {"Ann": "MediumFemale", "Bob": "MediumMale", "Cat": "TallFemale", "Dan": "TallMale",
                                            "Eve": "ShortFemale", "Fay": "ShortFemale"},
                 "pins": [{"field": "glideStaminaPerSecond", "file": "Const.json", "pointer": "/0/value/0"},
                          {"field": "swimDashStamina", "file": "Const.json", "row": "SWIM_DASH", "pointer": "/value/0"}]}})");
    const Finished finished = run_framewise({"run", "--json"}, scratch.folder());
    ASSERT_EQ(finished.status, 0) << finished.err;
    const Json table = finished.json()["table"];
    EXPECT_EQ(table["bodies"]["TallMale"]["swimSpeed"].dump(), R"({"value":1.38,"source":"dump"})");
    EXPECT_EQ(table["bodies"]["MediumMale"]["swimSpeed"]["source"], "clip");
    EXPECT_EQ(table["bodies"]["ShortFemale"]["swimSpeed"]["source"], "provisional");
    EXPECT_EQ(table["stamina"]["glideStaminaPerSecond"]["source"], "dump");
    EXPECT_THAT(finished.err,
                HasSubstr("swimDashStamina is 1 stamina (dump), and these readings disagree: 2 stamina (published"));
    EXPECT_THAT(finished.err, HasSubstr("TallMale swimSpeed is 1.38 m/s (dump), and these readings disagree: 2 m/s"));
    const std::string reference = scratch.read("out/reference.md");
    EXPECT_THAT(reference, HasSubstr("so it is a character's and not the body type's"));
    EXPECT_THAT(reference,
                testing::ContainsRegex("locomotion/all/dump[^\n]*\n\n- Outcome: DeadEnd\n[^\n]*\n[^\n]*runSpeed"));

    scratch.write("Const.json", "[]");
    EXPECT_THAT(run_framewise({"run"}, scratch.folder()).err,
                HasSubstr("error: Const.json: /0/value/0, pinned as glideStaminaPerSecond"));
}

TEST_F(Dumps, APinWhoseKeyHasGoneFromAnyFileIsAnErrorAndCostsTheLockNothing) {
    const std::string bodies = R"("Ann": "MediumFemale", "Bob": "MediumMale")";
    ASSERT_EQ(run_pinned(bodies, R"("pointer": "/KQ/HB")").status, 0);
    const std::string lock = scratch.read("locomotion.lock.json");
    EXPECT_EQ(Json::parse(lock)["bodies"]["MediumMale"]["capsuleHeight"]["value"], 1.62);
    for (const char* renamed : {R"({"ZZ": {"HB": 1.62}})", R"({"KQ": {"HB": "tall"}})", R"({"KQ": {"HB": -1}})"}) {
        scratch.write("dump/Bob.json", renamed);
        const Finished finished = run_pinned(bodies, R"("pointer": "/KQ/HB")");
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr("error: dump/Bob.json: /KQ/HB, pinned as capsuleHeight"));
        EXPECT_EQ(scratch.read("locomotion.lock.json"), lock);
    }
}

TEST_F(Dumps, APinThatGivesNothingIsNoSuccess) {
    const Finished orphan = run_pinned(R"("Ann": "MediumFemale")", R"("pointer": "/KQ/HB", "body": "TallMale")");
    EXPECT_EQ(orphan.status, 2);
    EXPECT_THAT(orphan.err, HasSubstr("/KQ/HB is pinned as TallMale capsuleHeight"));

    const Finished split = run_pinned(R"("Eve": "ShortFemale", "Fay": "ShortFemale")", R"("pointer": "/KQ/HB")");
    EXPECT_EQ(split.status, 1);
    EXPECT_THAT(split.err, HasSubstr("/KQ/HB is 1.27 in Eve.json and 1.4 in Fay.json"));

    EXPECT_THAT(run_pinned(R"("Ann": "MediumFemale")", R"("pointer": "/KQ/HB", "file": "Ann", "body": "TallMale")").err,
                HasSubstr("give to MediumFemale"));
}

TEST_F(Dumps, APinsRowIsFoundInEachOfABodysFiles) {
    scratch.write("dump/Eve.json", R"([{"id": "stand", "h": 1.3}, {"id": "crouch", "h": 0.9}])");
    scratch.write("dump/Fay.json", R"([{"id": "crouch", "h": 0.9}, {"id": "stand", "h": 1.3}])");
    const Finished finished =
        run_pinned(R"("Eve": "ShortFemale", "Fay": "ShortFemale")", R"("row": "stand", "pointer": "/h")");
    EXPECT_EQ(finished.json()["table"]["bodies"]["ShortFemale"]["capsuleHeight"]["value"], 1.3);
}

}  // namespace
}  // namespace framewise
