// The exports and pages, for a game that is not Genshin.
#include <gmock/gmock.h>

#include "reference/exports/code_exports.h"
#include "reference/exports/junit.h"
#include "reference/history/open_questions.h"
#include "reference/pages/recordings_owed.h"
#include "reference/pages/reference_page.h"
#include "reference/report/report.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kHopper = R"({"name": "hopper", "bodies": {"Hero": {}, "Twin": {}},
    "actions": {"roll": {"seconds": 3, "inputs": [{"at": 0.5, "move": [1, -1], "hold": "crouch"},
                                                  {"at": 0.8, "press": "<roll>"}, {"at": 2}]}},
    "fields": {"class": {"action": "roll", "figure": "ground", "meaning": "a */ \"quoted\" \u2028 <i> \\"},
               "class_": {"action": "roll", "figure": "ground", "provisional": 7},
               "double": {"action": "roll", "figure": "seconds"},
               "constructor": {"action": "roll", "figure": "apex"},
               "func": {"action": "roll", "figure": "rise"},
               "runSpeed": {"action": "roll", "figure": "speed"}}})";

constexpr const char* kTiring = R"({"extends": "hopper.json", "fields": {
    "dashStamina": {"action": "roll", "figure": "cost", "provisional": 12},
    "staminaMax": {"action": "roll", "figure": "meterMax"}}})";

class Outputs : public testing::Test {
protected:
    /// Both bodies have a `class`, and only Hero has a `double` and a `runSpeed`.
    void write(const std::string& profile_file) {
        scratch.write("hopper.json", kHopper);
        scratch.write("tiring.json", kTiring);
        profile = load_profile(profile_file, scratch / "framewise.json");
        const auto read = [&](const char* body, const char* field, double value) {
            findings.readings.push_back({*profile.find_field(field), body, {value}, {Source::Clip}, "a clip"});
        };
        read("Hero", "class", 3);
        read("Twin", "class", 4);
        read("Hero", "double", 1);
        read("Hero", "runSpeed", 5);
        findings.gaps.push_back({*profile.find_field("func"), "Twin", {}, "there is no clip Twin_Roll"});
        ranked = build_table(profile, findings.readings);
        ranked.table.bodies["Hero"][*profile.find_field("double")].value = 0.0167;
        history.open_questions = find_open_questions(profile, ranked.table, findings);
        for (const auto& [name, content] : code_exports(ranked.table, profile, history, {}))
            scratch.write(name, content);
    }

    std::string output_of(const std::vector<std::string>& words) {
        const Finished finished = run_program(words, scratch.folder());
        EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
        return finished.out;
    }

    std::string report(const std::vector<Check>& checks) {
        return report_page({profile, ranked, findings, history, checks, false, {}, {}, {}, {}});
    }

    Scratch scratch;
    Profile profile;
    Findings findings;
    RankedTable ranked;
    History history;
};

TEST_F(Outputs, TheHeaderCompilesAndMakesNoNumberUp) {
    for (const char* file : {"hopper.json", "tiring.json"}) {
        write(file);
        scratch.write("use.cpp", R"(#include <map>
            #include "locomotion.h"
            using namespace locomotion;
            constexpr double kPlain = kTwin.class__;
            static_assert(kPlain == 4 && kHero.class_ == 7 && *kHero.double_ == 0.0167 && !kTwin.double_ && !kHero.func);
            enum class Field { RunSpeed, DashStamina, StaminaMax };
            auto constants = constants_of<std::map<Field, double>>(kTwin);)");
        output_of({"c++", "-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "use.cpp"});
    }
}

TEST_F(Outputs, TheModulesCompileAndMakeNoNumberUp) {
    write("tiring.json");
    scratch.write("use.ts", R"(import { BodyTypeLocomotionMap, STAMINA } from './BodyTypeLocomotionMap';
        const { Hero, Twin } = BodyTypeLocomotionMap;
        // @ts-expect-error: it may have no value
        const unsure: number = Twin.double;
        export = [Twin.class + Hero.class_, Hero.double, unsure, Hero.constructor, STAMINA.dashStamina].join();)");
    output_of({"tsc", "--strict", "--lib", "es5", "--module", "commonjs", "use.ts", "Locomotion.reference.ts"});
    EXPECT_EQ(output_of({"node", "-p", "require('./use')"}), "11,0.0167,,,12\n");
    EXPECT_THAT(scratch.read("BodyTypeLocomotionMap.ts"), HasSubstr("dashStamina: 12, // provisional\n"));
}

TEST_F(Outputs, CSharpAndGDScriptHaveTypedValuesWithTheirSources) {
    write("tiring.json");
    EXPECT_THAT(scratch.read("Locomotion.cs"),
                AllOf(HasSubstr("public float class__;"), HasSubstr("public float? double_;"),
                      HasSubstr("double_ = 0.0167f, // clip"), HasSubstr("double_ = null,"),
                      HasSubstr("const float dashStamina = 12f; // provisional"), Not(HasSubstr("\u2028"))));
    EXPECT_THAT(scratch.read("locomotion.gd"),
                AllOf(HasSubstr("const HERO_CLASS: float = 3.0  # clip"),
                      HasSubstr("const HERO_CLASS_: float = 7.0  # provisional"), HasSubstr("\"double\": HERO_DOUBLE,"),
                      Not(HasSubstr("const TWIN_DOUBLE")), Not(HasSubstr("\"func\""))));
}

TEST_F(Outputs, AGameWithoutStaminaHearsNothingOfIt) {
    write("hopper.json");
    std::vector<std::string> texts{report({}), reference_page(profile, ranked, findings, history, {}),
                                   recordings_owed_page(profile, history.open_questions)};
    for (const ExportedFile& file : code_exports(ranked.table, profile, history, {})) texts.push_back(file.content);
    for (const std::string& text : texts)
        EXPECT_THAT(lower(text), AllOf(HasSubstr("runspeed"), Not(HasSubstr("stamina"))));
}

TEST_F(Outputs, EachQuestionIsAskedOnceWithItsBodiesAndTheirOwnGaps) {
    write("hopper.json");
    const std::string question = "func (Hero, Twin): what is the height that the roll gains? It has no value yet.";
    for (const std::string& text :
         {report({}), reference_page(profile, ranked, findings, history, {}),
          recordings_owed_page(profile, history.open_questions), scratch.read("Locomotion.reference.ts")}) {
        EXPECT_THAT(text, AllOf(HasSubstr(question), HasSubstr("Twin: there is no clip Twin_Roll."),
                                HasSubstr("double (Twin): what is")));
        EXPECT_EQ(text.find("what is the height"), text.rfind("what is the height"));
    }
}

TEST(MergedQuestions, BodiesWhoseValuesDifferKeepTheirOwn) {
    const FieldSpec field{.name = "runSpeed", .meaning = "the speed"};
    const std::vector<MergedQuestion> merged =
        merged_questions({{.field = field, .body = "A", .remarks = {"Published as about 6 m/s", "no clip"}},
                          {.field = field, .body = "B", .remarks = {"Provisionally 5 m/s", "no clip"}},
                          {.question = "Is it windy?"}});
    ASSERT_EQ(merged.size(), 2);
    EXPECT_EQ(merged[0].text, "Is it windy?");
    EXPECT_EQ(merged[1].text, "runSpeed (A, B): what is the speed?");
    EXPECT_THAT(merged[1].details,
                testing::ElementsAre("A: Published as about 6 m/s.", "A, B: no clip.", "B: Provisionally 5 m/s."));
}

TEST_F(Outputs, AnActionWithNoScriptGetsOneFromItsInputs) {
    write("hopper.json");
    EXPECT_THAT(recordings_owed_page(profile, history.open_questions),
                HasSubstr("| 0 to 2 | Stand still. |\n"
                          "| 2 to 2.3 | Move forward and right. Hold crouch. |\n"
                          "| 2.3 to 3.5 | Move forward and right. Hold crouch. Press &lt;roll> once. |\n"
                          "| 3.5 to 4.5 | Let go of everything. |\n"));
}

TEST_F(Outputs, APassAgainstAProvisionalValueIsNeverAPlainPass) {
    write("hopper.json");
    const Check provisional{"Hero", "class_", "m", {.value = 7}, 7, 0.1, Verdict::Pass};
    const Check real{"Hero", "class", "m", {.value = 3, .source = Source::Clip}, 3, 0.1, Verdict::Pass};
    EXPECT_THAT(report({provisional}), AllOf(Not(HasSubstr("✓ pass")), HasSubstr("matches a provisional value")));
    EXPECT_THAT(report({provisional, real}),
                AllOf(HasSubstr("<b>1 of 2</b>checks pass"), HasSubstr("and 1 against provisional values"),
                      HasSubstr("<b>4 of 12</b>values have a source"), Not(HasSubstr("<i> "))));
    EXPECT_THAT(reference_page(profile, ranked, findings, history, {provisional, real}),
                HasSubstr("1 of the passes is against provisional values"));
    EXPECT_THAT(junit_xml({provisional, real}),
                AllOf(HasSubstr(R"(name="provisionalPasses" value="1")"), HasSubstr(R"(name="class">)"),
                      HasSubstr("name=\"class_ (against a provisional value)\">")));
}

}  // namespace
}  // namespace framewise
