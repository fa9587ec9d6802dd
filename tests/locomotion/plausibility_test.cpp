#include <gmock/gmock.h>

#include "locomotion/check/reference_engine.h"
#include "locomotion/check/validator.h"
#include "tests/makers/published_table.h"

namespace framewise {
namespace {

using enum Field;
using testing::HasSubstr;

/// Where a faulty engine has the body, given where the reference controller has it and the seconds into the trial.
using Spoil = std::function<Vec3(Vec3, double)>;

class Plausibility : public testing::Test {
protected:
    Plausibility() {
        std::erase_if(table.bodies, [](const auto& body) { return body.first != "TallMale"; });
    }

    /// The reference controller, with each trial altered on its way in and each position on its way out.
    [[nodiscard]] Engine engine(const Spoil& spoil, const std::function<void(Trial&)>& alter) const {
        return [=, this](std::vector<Trial> trials, double step) {
            if (alter) std::ranges::for_each(trials, alter);
            std::vector<Trace> traces = reference_engine(table, profile)(trials, step);
            for (Trace& trace : traces) {
                for (size_t i = 0; spoil && i < trace.position.size(); ++i)
                    trace.position[i] = spoil(trace.position[i], static_cast<double>(i + 1) * step);
            }
            return traces;
        };
    }

    [[nodiscard]] Check check(Field field, const Spoil& spoil, const std::function<void(Trial&)>& alter = {}) const {
        Table asked = table;
        std::erase_if(asked.bodies.at("TallMale"), [&](const auto& cell) { return cell.first != spec_of(field); });
        std::erase_if(asked.stamina, [&](const auto& cell) { return cell.first != spec_of(field); });
        return check_engine(asked, profile, engine(spoil, alter), {}).at(0);
    }

    void expect_failure(Field field, const std::string& cause, const Spoil& spoil,
                        const std::function<void(Trial&)>& alter = {}) const {
        const Check made = check(field, spoil, alter);
        EXPECT_EQ(made.verdict, Verdict::Fail) << made.title() << ": " << cause;
        EXPECT_FALSE(made.measured) << made.title();
        EXPECT_THAT(made.why, HasSubstr(cause)) << made.title();
    }

    Profile profile = load_profile("", {});
    Table table = published_table();
};

TEST_F(Plausibility, ABodyMayNotPassThroughWhatIsSolid) {
    expect_failure(RunSpeed, "goes through the floor", [](Vec3 at, double t) { return at - Vec3{0, 100 * t * t, 0}; });
    expect_failure(WalkSpeed, "goes into the floor", [](Vec3 at, double t) { return at - Vec3{0, 0.1 * t, 0}; });
    const auto without_obstacles = [](Trial& trial) { trial.boxes.resize(1); };
    expect_failure(StepHeight, "goes into a wall", {}, without_obstacles);
    expect_failure(MaxWalkableSlope, "goes into a ramp", {}, without_obstacles);
    expect_failure(JumpHeight, "the floor", [](Vec3 at, double t) { return at - Vec3{0, t > 2 ? 5 * (t - 2) : 0, 0}; });
}

TEST_F(Plausibility, ABodyGoesTheWayOfItsMove) {
    for (const Field field :
         {WalkSpeed, RunSpeed, SprintSpeed, DashSpeed, SwimSpeed, GlideForwardSpeed, SprintStaminaPerSecond}) {
        expect_failure(field, "against its \"move\"", [](Vec3 at, double) { return Vec3{at.x, at.y, -at.z}; });
        expect_failure(field, "to one side", [](Vec3 at, double) { return Vec3{at.z, at.y, at.x}; });
        expect_failure(field, "to one side", [](Vec3 at, double) { return Vec3{0.6 * at.z, at.y, 0.8 * at.z}; });
    }
    expect_failure(ClimbSpeed, "to one side", [](Vec3 at, double) { return Vec3{at.y, at.y, at.z}; });
}

TEST_F(Plausibility, ABodyRisesOnlyWhenLiftedAndComesDownAgain) {
    expect_failure(RunSpeed, "rises", [](Vec3 at, double t) { return at + Vec3{0, 0.2 * t, 0}; });
    expect_failure(SprintSpeed, "rises", [](Vec3 at, double t) { return at + Vec3{0, t * t, 0}; });
    expect_failure(GlideForwardSpeed, "rises", [](Vec3 at, double t) { return at + Vec3{0, 4 * t, 0}; });
    expect_failure(SwimSpeed, "rises", [](Vec3 at, double t) { return at + Vec3{0, 1.5 * t, 0}; });
    expect_failure(SwimSpeed, "sinks", [](Vec3 at, double t) { return at - Vec3{0, 0.7 * t, 0}; });
    double apex = 0;
    expect_failure(JumpHeight, "stays in the air",
                   [&](Vec3 at, double) { return Vec3{0, apex = std::max(apex, at.y), 0}; });
    std::optional<Vec3> start;
    expect_failure(SlideSpeed, "rises", [&](Vec3 at, double) { return *(start = start.value_or(at)) * 2 - at; });
}

TEST_F(Plausibility, ABodyStartsWhereItIsPutAndMovesOnlyByItsInput) {
    expect_failure(RunSpeed, "from the trial's \"start\"", [](Vec3 at, double) { return at + Vec3{8, 0, 0}; });
    expect_failure(Gravity, "from the trial's \"start\"", {}, [](Trial& trial) { trial.start.y = 100; });
    expect_failure(RunSpeed, "teleports", [](Vec3 at, double t) { return at - Vec3{0, 0, t > 1 ? 3.0 : 0}; });
    expect_failure(RunSpeed, "teleports",
                   [](Vec3 at, double t) { return at + Vec3{std::abs(t - 1) < 0.001 ? 3.0 : 0, 0, 0}; });
    expect_failure(JumpHeight, "moves with no input", [](Vec3 at, double t) { return at - Vec3{0, 0, t}; });
    expect_failure(Gravity, "moves with no input", [](Vec3 at, double t) { return at + Vec3{2 * t, 0, 0}; });
    expect_failure(RunSpeed, "does not follow", [](Vec3 at, double) { return Vec3{0, at.y, std::max(at.z, -16.0)}; });
    expect_failure(SprintStaminaPerSecond, "does not follow", [](Vec3, double) { return Vec3{}; });
}

TEST_F(Plausibility, ASpeedThatIsKeptForPartOfTheTrialFails) {
    const Check made = check(RunSpeed, [](Vec3 at, double t) { return at - Vec3{0, 0, 6 * std::max(t - 3.1, 0.0)}; });
    EXPECT_EQ(made.verdict, Verdict::Fail);
}

TEST_F(Plausibility, ANumberThatIsNotFiniteIsAnError) {
    EXPECT_THROW(static_cast<void>(check(RunSpeed, [](Vec3 at, double) { return Vec3{at.x, NAN, at.z}; })),
                 std::invalid_argument);
}

TEST_F(Plausibility, LongStridesAtAFewStepsASecondAreSound) {
    table.bodies.at("TallMale").at(spec_of(RunSpeed)).value = 15;
    const std::vector<Check> checks = check_engine(table, profile, engine({}, {}), {.step_seconds = 1.0 / 20});
    ASSERT_EQ(checks.size(), 38);
    for (const Check& made : checks) EXPECT_THAT(made.why, testing::Not(HasSubstr("in the trial"))) << made.title();
}

TEST_F(Plausibility, ASkinACentreInputLagAndASlowTurnAreSound) {
    const auto lag = [](Trial& trial) {
        for (TrialInput& input : trial.inputs) input.step += 6;
    };
    const auto raised_by = [](double metres) { return [=](Vec3 at, double) { return at + Vec3{0, metres, 0}; }; };
    for (const Engine& sound :
         {engine(raised_by(0.08), {}), engine(raised_by(-0.04), {}), engine(raised_by(0.8), {}), engine({}, lag)}) {
        const std::vector<Check> checks = check_engine(table, profile, sound, {});
        ASSERT_EQ(checks.size(), 38);
        for (const Check& made : checks) EXPECT_THAT(made.why, testing::Not(HasSubstr("in the trial"))) << made.title();
    }
    for (const Field field : {RunSpeed, JumpHeight, Gravity, StepHeight, SwimSpeed})
        EXPECT_EQ(check(field, raised_by(0.8)).verdict, Verdict::Pass) << name_of(field);
    const auto turns_round = [](Vec3 at, double t) { return at + Vec3{2 * std::min(t, 0.8), 0, 9 * std::min(t, 0.4)}; };
    EXPECT_EQ(check(RunSpeed, turns_round).verdict, Verdict::Pass);
}

}  // namespace
}  // namespace framewise
