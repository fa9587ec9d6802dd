#include <gmock/gmock.h>

#include "locomotion/check/reference_engine.h"
#include "locomotion/check/validator.h"
#include "locomotion/table/table_diff.h"
#include "tests/makers/published_table.h"

namespace framewise {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Checks : public testing::Test {
protected:
    Checks() {
        std::erase_if(table.bodies, [](const auto& body) { return body.first != "TallMale"; });
    }

    static Cell& cell(Table& of, Field field) {
        return (info(field).topic == Topic::Stamina ? of.stamina : of.bodies.at("TallMale")).at(spec_of(field));
    }

    std::vector<Check> check(const Table& shipped, const CheckOptions& options = {}) {
        return check_engine(table, profile, reference_engine(shipped, profile), options);
    }

    static std::vector<std::string> with(Verdict verdict, const std::vector<Check>& checks) {
        std::vector<std::string> fields;
        for (const Check& made : checks) {
            if (made.verdict == verdict) fields.push_back(made.field);
        }
        return fields;
    }

    static Check check_of(const std::string& field, const std::vector<Check>& checks) {
        return checks.at(static_cast<size_t>(std::ranges::find(checks, field, &Check::field) - checks.begin()));
    }

    /// The reference controller, with each trial altered on its way in.
    std::vector<Check> check_altered(const std::function<void(Trial&)>& alter) {
        return check_engine(table, profile,
                            [&](std::vector<Trial> trials, double step) {
                                std::ranges::for_each(trials, alter);
                                return reference_engine(table, profile)(trials, step);
                            },
                            {});
    }

    Profile profile = load_profile("", {});
    Table table = published_table();
};

TEST_F(Checks, TheReferenceControllerPassesForEveryBodyAtAnyStepRate) {
    table = published_table();
    for (const double rate : {30, 60, 240})
        EXPECT_EQ(tally_text(check(table, {.step_seconds = 1 / rate})),
                  "134 pass, 0 fail, 0 skipped; 63 of the passes are against provisional values")
            << rate;
    table = build_table(profile, profile.published).table;
    EXPECT_THAT(tally_text(check(table)), HasSubstr("134 pass, 0 fail, 0 skipped; 123 of"));
}

TEST_F(Checks, AFivePercentErrorInTheEngineFailsThatFieldAloneAndIsMeasured) {
    for (const FieldInfo& about : all_fields()) {
        if (!is_in_the_table(about.field)) continue;
        for (const double factor : {0.95, 1.05}) {
            Table shipped = table;
            double& value = cell(shipped, about.field).value;
            value = value == 0 ? factor / 10 : value * factor;
            const std::vector<Check> checks = check(shipped);
            ASSERT_THAT(with(Verdict::Fail, checks), ElementsAre(about.name)) << factor;
            const Check& failed = *std::ranges::find(checks, Verdict::Fail, &Check::verdict);
            EXPECT_NEAR(failed.measured.value(), value, failed.tolerance.value()) << about.name;
        }
    }
}

TEST_F(Checks, ASweepFindsAThresholdFarFromTheExpectedOneInThreeRuns) {
    Table shipped = table;
    const Controller::Constants far{{Field::StepHeight, 0.04},
                                    {Field::MaxWalkableSlope, 0.5},
                                    {Field::SwimDepth, 2.9},
                                    {Field::GlideMinHeight, 1.3},
                                    {Field::CapsuleHeight, 2.4}};
    for (const auto& [field, value] : far) cell(shipped, field).value = value;
    int runs = 0;
    const Engine counted_engine = [&](const std::vector<Trial>& trials, double step) {
        ++runs;
        return reference_engine(shipped, profile)(trials, step);
    };
    const std::vector<Check> checks = check_engine(table, profile, counted_engine, {});
    EXPECT_EQ(runs, 3);
    for (const auto& [field, value] : far) EXPECT_NEAR(check_of(name_of(field), checks).measured.value(), value, 0.01);
}

TEST_F(Checks, AnEngineThatDoesNotMovePassesNothing) {
    const Engine stuck = [](const std::vector<Trial>& trials, double) {
        std::vector<Trace> traces(trials.size());
        for (size_t i = 0; i < trials.size(); ++i)
            traces[i].position.assign(static_cast<size_t>(trials[i].steps), trials[i].start);
        return traces;
    };
    const std::vector<Check> checks = check_engine(table, profile, stuck, {});
    EXPECT_THAT(with(Verdict::Pass, checks), ElementsAre());
    EXPECT_EQ(with(Verdict::Skipped, checks).size(),
              table.stamina.size() + 1);  // With drownSeconds, which needs states.
}

TEST_F(Checks, AnEngineThatClimbsAnythingFails) {
    const std::vector<Check> checks =
        check_altered([](Trial& trial) { trial.boxes.back().climbable |= trial.id.ends_with("Wall"); });
    EXPECT_THAT(with(Verdict::Fail, checks), ElementsAre(kUnclimbableWall));
}

TEST_F(Checks, AnEngineWithNoOneThresholdGetsNoNumber) {
    const std::vector<Check> checks = check_altered([](Trial& trial) {
        if (trial.id.ends_with("step/0.12")) trial.boxes.back().size.y = 4;
    });
    const Check step = check_of("stepHeight", checks);
    EXPECT_EQ(step.verdict, Verdict::Fail);
    EXPECT_THAT(step.finding(), HasSubstr("no one threshold"));
}

TEST_F(Checks, ACourseMustTakeTheRecordingsTimeWithinItsNoise) {
    // The sprint is too long for one meter of stamina.
    table.courses = {{"TallMale", spec_of(Field::RunSpeed), 40, 7, 0.07},
                     {"TallMale", spec_of(Field::SprintSpeed), 150, 20.1, 0.15},
                     {"TallMale", spec_of(Field::ClimbSpeed), 9.4, 10, 0.1},
                     {"TallMale", spec_of(Field::RunSpeed), 40, 7.3, 0.07}};
    const std::vector<Check> checks = check(table);
    EXPECT_THAT(with(Verdict::Fail, checks), ElementsAre(kTimedRun));
    EXPECT_THAT(with(Verdict::Skipped, checks), ElementsAre());
    EXPECT_NEAR(checks.back().measured.value(), 40 / 5.74, 1e-3);
}

TEST_F(Checks, ADashNoFasterThanTheRunIsStillMeasured) {
    for (const double speed : {5.74, 3.0}) {
        cell(table, Field::DashSpeed).value = speed;
        const std::vector<Check> checks = check(table);
        EXPECT_THAT(tally_text(checks), testing::StartsWith("38 pass, 0 fail, 0 skipped"));
        EXPECT_NEAR(check_of("dashSpeed", checks).measured.value(), speed, 0.02);
    }
}

TEST_F(Checks, ValuesThatLeaveNoRoomForATrialAreSkippedAndFailIfRequired) {
    cell(table, Field::Gravity).value = 0;
    EXPECT_THAT(with(Verdict::Skipped, check(table)), Contains("jumpHeight"));
    EXPECT_THAT(with(Verdict::Fail, check(table, {.required = {"jumpHeight", "runSpeed"}})), Contains("jumpHeight"));
}

TEST_F(Checks, AValueAtEitherLimitGivesEachCheckANumberOrAReason) {
    const Table sound = table;
    for (const FieldInfo& about : all_fields()) {
        if (!is_in_the_table(about.field)) continue;
        for (const double value : {0.0, 1e6}) {
            table = sound;
            cell(table, about.field).value = value;
            const std::vector<Check> checks = check(table, {.step_seconds = 1.0 / 30});
            ASSERT_EQ(checks.size(), 38);
            for (const Check& made : checks) {
                const bool is_answered = made.measured ? std::isfinite(*made.measured) : !made.why.empty();
                EXPECT_TRUE(is_answered) << about.name << value << made.field;
            }
        }
    }
}

TEST_F(Checks, ADiffSetsEachMoveAgainstItsUncertainty) {
    cell(table, Field::RunSpeed).uncertainty = cell(table, Field::WalkSpeed).uncertainty = 0.05;
    Table after = table;
    cell(after, Field::WalkSpeed).value += 0.08;
    cell(after, Field::RunSpeed).value += 0.11;
    cell(after, Field::Gravity).source = Source::Recording;
    after.stamina.erase(spec_of(Field::DashStamina));
    std::vector<std::string> texts;
    std::ranges::transform(diff_tables(table, after), std::back_inserter(texts), &TableChange::text);
    EXPECT_THAT(texts, ElementsAre(HasSubstr("+0.08, within their uncertainty of 0.1"), HasSubstr("+0.11, beyond"),
                                   "TallMale gravity: 22 (provisional) to 22 (recording)",
                                   "dashStamina: removed, was 18 (published)"));
}

}  // namespace
}  // namespace framewise
