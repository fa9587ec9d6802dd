#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#ifndef _WIN32  // RapidCheck is not built for Windows.
#include <rapidcheck.h>
#endif

#include "locomotion/table/clip_names.h"
#include "locomotion/table/clip_readings.h"
#include "locomotion/table/pooling.h"
#include "locomotion/table/table_diff.h"
#include "locomotion/table/table_file.h"
#include "tests/makers/published_table.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using enum Field;
using testing::ElementsAre;
using testing::HasSubstr;

Reading run_speed(double value, double uncertainty, Source source) {
    return {spec_of(RunSpeed), "TallMale", Estimate::around(value, uncertainty), {source}, "somewhere"};
}

ClipSource clip(const std::string& path, Vec3 travel, ClipUnits units = ClipUnits::Normalised) {
    return {{path, path},
            {.clips = {{.name = "Take 001", .root = "RootT", .units = units, .seconds = 1, .position = {{}, travel}}}}};
}

ClipSource avatar(const std::string& path, double scale) {
    return {{path, path}, {.avatars = {{"", scale}}}};
}

class Tables : public testing::Test {
protected:
    Table from_clips(const std::vector<ClipSource>& sources) {
        findings = read_fields_from_clips(profile, sources, warnings);
        return build_table(profile, findings.readings).table;
    }

    Profile profile = load_profile("", {});
    Findings findings;
    std::vector<Problem> warnings;
};

TEST(Pooling, WeighsByUncertainty) {
    const Estimate pooled = pool({Estimate::around(5, 0.1), Estimate::around(5.25, 0.2)}).value();
    EXPECT_NEAR(pooled.value, 5.05, 1e-9);
    EXPECT_NEAR(*pooled.uncertainty(), 0.0894, 1e-4);
    EXPECT_EQ(pool({Estimate::around(4.02, 0.01), Estimate::around(4.03, 0)}).value().value, 4.03);
}

TEST(Pooling, IntersectsBracketsAndBounds) {
    const Estimate pooled =
        pool({Estimate::between(0.2, 0.5), Estimate::between(0.3, 0.7), Estimate::between(std::nullopt, 0.45)}).value();
    EXPECT_EQ(pooled.low, 0.3);
    EXPECT_EQ(pooled.high, 0.45);
    EXPECT_EQ(pool({Estimate::between(std::nullopt, 3), Estimate::between(std::nullopt, 2)}).value().value, 2);
    EXPECT_EQ(pool({Estimate::around(0.5, 0.2), Estimate::between(0.1, 0.4)}).value().high, 0.4);
}

TEST(Pooling, TakesTheMostCentralOfReadingsThatScatterAndReachesThemAll) {
    const Estimate pooled =
        pool({Estimate::around(1.25, 0.01), Estimate::around(1.2, 0.01), Estimate::around(1.23, 0.01)}).value();
    EXPECT_EQ(pooled.value, 1.23);
    EXPECT_NEAR(pooled.uncertainty().value(), 0.04, 1e-9);
}

TEST(Pooling, GivesNothingForReadingsOfDifferentThings) {
    EXPECT_FALSE(pool({Estimate::around(1.8, 0.004), Estimate::around(1.2, 0.002)}));
    EXPECT_FALSE(pool({Estimate::between(0.1, 0.2), Estimate::between(0.4, 0.5)}));
    EXPECT_FALSE(pool({Estimate::between(std::nullopt, 2), Estimate::between(3, std::nullopt)}));
    // A vague third reading that agrees with both does not join them.
    EXPECT_FALSE(pool({Estimate::around(4, 0.1), Estimate::around(5, 2), Estimate::around(6, 0.1)}));
}

#ifndef _WIN32
TEST(Pooling, NeverAveragesReadingsThatDisagree) {
    EXPECT_TRUE(rc::check([] {
        const auto any = [] {
            return Estimate::around(*rc::gen::inRange(400, 600) / 100.0, *rc::gen::inRange(0, 50) / 100.0);
        };
        const Estimate a = any();
        const Estimate b = any();
        const std::optional<Estimate> pooled = pool({a, b});
        RC_ASSERT(pooled.has_value() == pool({b, a}).has_value());
        RC_ASSERT(pooled.has_value() || !agree(a, b));
        if (!pooled) return;
        RC_ASSERT(agree(a, b) || pooled->value == a.value || pooled->value == b.value);
        RC_ASSERT(agree(*pooled, a) && agree(*pooled, b));
        RC_ASSERT(std::abs(pooled->value - pool({b, a})->value) < 1e-9);
    }));
}
#endif

TEST_F(Tables, ARankThatContradictsItselfGivesWayToTheNext) {
    for (const Source rank : {Source::Clip, Source::Dump, Source::Recording, Source::Published}) {
        const RankedTable ranked = build_table(profile, {run_speed(4, 0.01, rank), run_speed(7, 0.01, rank)});
        EXPECT_EQ(ranked.table.bodies.at("TallMale").at(spec_of(RunSpeed)), (Cell{5}));
        EXPECT_THAT(ranked.disagreements, ElementsAre(testing::ContainsRegex("takes none.*4 ±.*7 ±")));
        EXPECT_FALSE(ranked.standings[0].adopted || ranked.standings[0].agrees);
    }
    const RankedTable ranked = build_table(profile, {run_speed(4, 0.01, Source::Clip), run_speed(7, 0.01, Source::Clip),
                                                     run_speed(7, 0, Source::Published)});
    EXPECT_EQ(ranked.table.bodies.at("TallMale").at(spec_of(RunSpeed)), (Cell{7, {}, Source::Published}));
    EXPECT_THAT(ranked.disagreements, ElementsAre(HasSubstr("takes none")));
}

TEST_F(Tables, ATypedFigureCorrectsTheProfiles) {
    std::vector<Reading> readings = profile.published;
    readings.push_back({spec_of(DashStamina), "", Estimate::around(20, 0), {Source::Published, "typed"}, "my notes"});
    const RankedTable ranked = build_table(profile, readings);
    EXPECT_EQ(ranked.table.stamina.at(spec_of(DashStamina)).value, 20);
    EXPECT_THAT(ranked.disagreements, ElementsAre(HasSubstr("disagree: 18 stamina")));
}

TEST_F(Tables, LimitsAreCheckedBeforeAnyEntryIsRead) {
    const Scratch scratch;
    Json bodies;
    for (size_t i = 0; i <= kMostBodies; ++i) bodies["Body" + std::to_string(i)] = "unread";
    const Path many = scratch.write("many.json", Json{{"bodies", bodies}}.dump());
    EXPECT_THAT(error_of([&] { (void)read_table(many); }), HasSubstr("200 body types"));
    EXPECT_THAT(error_of([&] { (void)load_profile(many.string(), {}); }), HasSubstr("200 body types"));
    const Path courses = scratch.write("courses.json", Json{{"courses", Json(kMostCourses + 1, "unread")}}.dump());
    EXPECT_THAT(error_of([&] { (void)read_table(courses); }), HasSubstr("1000 courses"));
}

TEST_F(Tables, ANullIsAbsentAndACourseFindsItsBodyInAnyCase) {
    const Scratch scratch;
    const Table table = read_table(scratch.write("t.json", R"({"bodies": {"Hero": {"runSpeed": null}},
        "courses": [{"body": " HERO", "action": "run", "metres": 5, "seconds": 1}]})"))
                            .table;
    EXPECT_TRUE(table.bodies.at("Hero").empty());
    EXPECT_EQ(table.courses.at(0).body, "Hero");
}

TEST_F(Tables, ADiffSeesEachOfTwoRunsOverOneCourse) {
    const Table before{
        {}, {}, {{"Hero", spec_of(RunSpeed), 5, 1, 0, "a.mp4"}, {"Hero", spec_of(RunSpeed), 5, 1, 0, "a.mp4"}}};
    Table after = before;
    after.courses[0].seconds = 2;
    EXPECT_EQ(diff_tables(before, after).size(), 1);
}

TEST_F(Tables, TheBestRankWinsAndTheRestCrossCheck) {
    const RankedTable ranked =
        build_table(profile, {run_speed(6.5, 0.1, Source::Published), run_speed(5.744, 0.01, Source::Clip),
                              run_speed(5.7, 0.1, Source::Recording)});
    EXPECT_EQ(ranked.table.bodies.at("TallMale").at(spec_of(RunSpeed)), (Cell{5.74, 0.01, Source::Clip}));
    EXPECT_EQ(ranked.table.bodies.at("TallFemale").at(spec_of(RunSpeed)), (Cell{5}));
    EXPECT_THAT(ranked.disagreements, ElementsAre(HasSubstr("6.5 ± 0.1 m/s (published")));
    EXPECT_TRUE(ranked.standings[2].agrees);
    EXPECT_FALSE(ranked.standings[2].adopted);
}

TEST_F(Tables, ACrossCheckAloneFeedsNoField) {
    Reading feet = run_speed(6, 0.3, Source::Clip);
    feet.cross_check_only = true;
    EXPECT_EQ(build_table(profile, {feet}).table.bodies.at("TallMale").at(spec_of(RunSpeed)).source,
              Source::Provisional);
}

TEST_F(Tables, OnlyABodysOwnClipsAreItsClips) {
    EXPECT_EQ(profile_clip_in(profile, "Armature|ani_avatar_girl_runcycle"), "Ani_Avatar_Girl_RunCycle");
    EXPECT_EQ(profile_clip_in(profile, "Model@Ani_Avatar_Male_SwimF.anim"), "Ani_Avatar_Male_SwimF");
    EXPECT_FALSE(profile_clip_in(profile, "Ani_Avatar_Girl_Sword_RunCycle"));
    EXPECT_FALSE(profile_clip_in(profile, "Ani_Avatar_Girl_RunCycleLeft"));
    EXPECT_EQ(body_mentioned_in(profile, "MediumMale_Collider")->name, "MediumMale");
    EXPECT_EQ(body_mentioned_in(profile, "Avatar_Male_Claymore")->name, "TallMale");
    EXPECT_EQ(body_mentioned_in(profile, "Female"), nullptr);
}

TEST_F(Tables, OnlyHumanoidUnitsAreScaled) {
    const Table table = from_clips({clip("Ani_Avatar_Loli_RunCycle.anim", {0, 0, 10}),
                                    clip("Ani_Avatar_Loli_ClimbU.fbx", {0, 2, 0}, ClipUnits::Metres)});
    EXPECT_EQ(table.bodies.at("ShortFemale").at(spec_of(RunSpeed)).value, 6.91);
    EXPECT_EQ(table.bodies.at("ShortFemale").at(spec_of(ClimbSpeed)).value, 2);
}

TEST_F(Tables, AnAvatarScalesOnlyItsOwnBody) {
    const Table table = from_clips(
        {clip("a/Ani_Avatar_Girl_RunCycle.anim", {0, 0, 10}), clip("a/Ani_Avatar_Boy_RunCycle.anim", {0, 0, 10}),
         avatar("a/Girl_KayAvatar.asset", 0.5), avatar("a/SomeAvatar.asset", 3),
         clip("b/Ani_Avatar_Lady_RunCycle.anim", {0, 0, 10}), avatar("b/SomeAvatar.asset", 2)});
    EXPECT_EQ(table.bodies.at("MediumFemale").at(spec_of(RunSpeed)).value, 5);
    EXPECT_EQ(table.bodies.at("MediumMale").at(spec_of(RunSpeed)).value, 9.21);
    EXPECT_EQ(table.bodies.at("TallFemale").at(spec_of(RunSpeed)).value, 20);
    EXPECT_THAT(warnings, ElementsAre(testing::Field(&Problem::file, "a/SomeAvatar.asset")));
}

TEST_F(Tables, AvatarsThatDisagreeScaleNothing) {
    const Table table = from_clips({clip("Ani_Avatar_Girl_WalkCycle.anim", {0, 0, 1}),
                                    avatar("Girl_KayAvatar.asset", 0.9), avatar("Girl_JoAvatar.asset", 1.2)});
    EXPECT_EQ(table.bodies.at("MediumFemale").at(spec_of(WalkSpeed)).source, Source::Provisional);
    EXPECT_THAT(findings.gaps.at(0).why, HasSubstr("human scales differ by 33%"));
}

TEST_F(Tables, AClipInPlaceOrInTheWrongUnitLeavesItsFieldProvisional) {
    ClipSource giant = clip("Ani_Avatar_Girl_WalkCycle.bvh", {0, 0, 120}, ClipUnits::Unstated);
    giant.contents.clips[0].skeleton_size = 170;
    const Cells cells =
        from_clips({giant, clip("Ani_Avatar_Girl_RunCycle.anim", {}), clip("Ani_Avatar_Girl_SwimDie.anim", {})})
            .bodies.at("MediumFemale");
    EXPECT_EQ(cells.at(spec_of(WalkSpeed)).source, Source::Provisional);
    EXPECT_EQ(cells.at(spec_of(RunSpeed)).source, Source::Provisional);
    EXPECT_EQ(cells.at(spec_of(DrownSeconds)).source, Source::Clip);
    EXPECT_THAT(findings.gaps.at(0).why, HasSubstr("give its \"scale\""));
    EXPECT_EQ(findings.gaps.at(1).why, "Ani_Avatar_Girl_RunCycle is in place");
    EXPECT_EQ(findings.gaps.at(2).why, "there is no clip Ani_Avatar_Girl_SprintCycle");
}

TEST_F(Tables, KeepAThirdDecimalOfATimeOfAFewSteps) {
    const Profile basic = load_profile("basic", {});
    const FieldSpec& coyote = basic.field_named("coyoteSeconds", "");
    const Reading reading{coyote, "Player", Estimate::around(5.0 / 60, 0), {Source::Published}, ""};
    EXPECT_EQ(build_table(basic, {reading}).table.bodies.at("Player").at(coyote).value, 0.083);
}

TEST_F(Tables, SurviveBeingWrittenAndRead) {
    const Scratch scratch;
    const Reading step{spec_of(StepHeight), "TallMale", Estimate::between(0.3, 0.5), {Source::Recording}, ""};
    const Table table = build_table(profile, {step, run_speed(5.7, 0.1, Source::Clip)}).table;
    EXPECT_EQ(read_table(scratch.write("t.json", json_text(table_json(table)))).table, table);
    EXPECT_THAT(error_of([&] { (void)read_table(scratch.write("t.json", R"({"bodies": {"A": {"runSped": 5}}})")); }),
                HasSubstr("did you mean \"runSpeed\""));
}

}  // namespace
}  // namespace framewise
