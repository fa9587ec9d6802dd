#include <numbers>

#include <gmock/gmock.h>

#include "locomotion/profile/profile_file.h"
#include "locomotion/table/clip_figures.h"
#include "measure/motion/path_figure.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Profiles : public testing::Test {
protected:
    Profile load(const std::string& text) { return load_profile(scratch.write("game.json", text).string(), {}); }
    std::string fault_in(const std::string& text) {
        return error_of([&] { load(text); });
    }

    Scratch scratch;
};

TEST_F(Profiles, ExtendingMergesByNameAndNullRemoves) {
    scratch.write("base.json",
                  R"({"extends": "genshin", "bodies": {"Hero": {}}, "fields": {"glideStaminaPerSecond": null}})");
    const Profile profile = load(R"({"extends": "base.json", "actions": {"RUN": {"seconds": 9}},
        "fields": {"walkSpeed": null, "runSpeed": {"provisional": 7}, "hang": {"action": "jump", "figure": "airSeconds"}}})");
    EXPECT_THAT(profile.bodies, ElementsAre(testing::Field(&BodyType::name, "Hero")));
    EXPECT_EQ(profile.fields.size(), 36);
    EXPECT_EQ(profile.fields.back().unit(), "s");
    EXPECT_FALSE(profile.provisional.contains("walkSpeed"));
    EXPECT_EQ(profile.provisional.at("runSpeed"), 7);
    EXPECT_EQ(profile.published.size(), 10);
    EXPECT_EQ(profile.find_action("run")->inputs.size(), 1);
    EXPECT_FALSE(profile.find_action("run")->setting);
}

TEST_F(Profiles, OneThatDeclaresNothingHasTheDefaultsFieldsAndNoneOfItsReadings) {
    const Profile profile = load(R"({"bodies": {"Hero": {}}})");
    EXPECT_EQ(profile.fields.size(), 37);
    EXPECT_EQ(profile.provisional.size(), 37);
    EXPECT_TRUE(profile.published.empty());
    EXPECT_EQ(profile.in_a_lock, "");
    EXPECT_EQ(profile.defense_halt_seconds, 0.06);
}

TEST_F(Profiles, WhatALockHoldsOfOneReadsBackTheSame) {
    for (const std::string base : {"basic", "genshin"}) {
        const Profile profile =
            load(R"({"extends": ")" + base +
                 R"(", "actions": {"vault": {"start": [0, 1, 0], "inputs": [{"at": 1, "press": "vault"}],
            "world": {"boxes": [{"center": [0, 0, 0], "size": [9, 2, 9]}], "waterLevel": -1}}}, "fields": {"drop": {"action": "vault", "figure": "rise", "provisional": -2}}})");
        const Profile again = read_inline_profile(JsonView::parse(profile.in_a_lock, "lock.json"));
        EXPECT_EQ(again.in_a_lock, profile.in_a_lock);
        EXPECT_EQ(again.provisional, profile.provisional);
        EXPECT_EQ(again.find_action("vault")->boxes.value().size(), 1);
    }
}

TEST_F(Profiles, AnInputKeepsWhatItDoesNotNameAndABareOneLetsGo) {
    const Profile profile = load(R"({"extends": "basic", "actions": {"leap": {"inputs": [
        {"at": 0, "move": [0, -1], "hold": ["sprint"]}, {"at": 1, "press": ["jump"]}, {"at": 2}]}}})");
    const std::vector<ScriptInput>& inputs = profile.find_action("leap")->inputs;
    EXPECT_EQ(inputs.at(1).move.z, -1);
    EXPECT_THAT(inputs.at(1).hold, ElementsAre("sprint"));
    EXPECT_EQ(inputs.at(2).move, Vec3{});
    EXPECT_THAT(profile.find_action("leap")->needs, ElementsAre("leap"));
}

TEST_F(Profiles, NameWhatIsWrongWithThem) {
    const auto basic_with = [&](const std::string& keys) { return fault_in(R"({"extends": "basic", )" + keys + "}"); };
    EXPECT_THAT(fault_in(R"({"extends": "game.json"})"), HasSubstr("in a circle"));
    EXPECT_THAT(basic_with(R"("fields": {"a": {"action": "jmup", "figure": "apex"}})"), HasSubstr("/fields/a/action"));
    EXPECT_THAT(basic_with(R"("fields": {"a": {"action": "jump", "figure": "apexx"}})"),
                HasSubstr("did you mean \"apex\""));
    EXPECT_THAT(basic_with(R"("fields": {"runSped": null})"), HasSubstr("nothing of that name to remove"));
    EXPECT_THAT(basic_with(R"("fields": {"a b": {}})"), HasSubstr("a letter, then"));
    EXPECT_THAT(basic_with(R"("actions": {"walk": null})"), HasSubstr("remove its field \"walkSpeed\" too"));
    EXPECT_THAT(basic_with(R"("actions": {"a": {"seconds": 1, "inputs": [{"at": 2}]}})"), HasSubstr("after its end"));
    EXPECT_THAT(basic_with(R"("clips": {"runSpeed": {"action": "Run", "read": "apex"}})"),
                HasSubstr("not in the field's unit"));
}

RootTrack track_of(const std::function<Vec3(double)>& place, double seconds) {
    RootTrack track{.name = "", .root = "Root", .seconds = seconds};
    for (int i = 0; i <= std::lround(seconds * 120); ++i) track.position.push_back(place(i / 120.0));
    return track;
}

double clip_value(FigureKind kind, const RootTrack& track) {
    return clip_figure(kind, track, measure_root_motion(track), false).all.at(0).estimate.value;
}

TEST(ClipFigures, AJumpsCurveGivesBothGravitiesAndTheSpeedAtItsEnd) {
    const RootTrack jump =
        track_of([](double t) { return Vec3{0, 1.25 - (t < 0.5 ? 5 : 15) * (t - 0.5) * (t - 0.5), 0}; }, 1.2);
    EXPECT_NEAR(clip_value(FigureKind::Apex, jump), 1.25, 1e-6);
    EXPECT_NEAR(clip_value(FigureKind::Gravity, jump), 10, 1e-3);
    EXPECT_NEAR(clip_value(FigureKind::FallGravity, jump), 30, 1e-3);
    EXPECT_NEAR(clip_value(FigureKind::EndFallSpeed, jump), 30 * (0.7 - 1.0 / 60), 1e-3);
    EXPECT_THAT(clip_figure(FigureKind::FallSpeed, jump, measure_root_motion(jump), false).failure,
                HasSubstr("never settles"));
}

TEST(ClipFigures, ACurveThatIsNoParabolaGivesAMeanGravityWithAnIntervalThatHoldsItsRange) {
    // It gains speed at 0 to 60 m/s² for half a second, and then keeps its 15 m/s.
    const RootTrack fall = track_of([](double t) { return Vec3{0, t < 0.5 ? -20 * t * t * t : 5 - 15 * t, 0}; }, 1.2);
    const Figure gravity = clip_figure(FigureKind::FallGravity, fall, measure_root_motion(fall), false).all.at(0);
    EXPECT_NEAR(gravity.estimate.value, 30, 1.5);
    EXPECT_GT(gravity.estimate.uncertainty().value(), 18);
    EXPECT_THAT(gravity.remark, HasSubstr("no parabola"));
}

BodyPath trace_of(const std::function<Vec3(double)>& place, double seconds) {
    BodyPath path;
    for (int step = 0; step <= std::lround(seconds * 60); ++step) path.push_back({step / 60.0, place(step / 60.0)});
    return path;
}

TEST(TracedFigures, AJumpThatIsCutShortKeepsItsGravity) {
    for (const double cut_at : {1.0 / 60, 0.1}) {
        const auto jump = [=](double t) {
            const double before = std::min(t, cut_at);
            const double after = t - before;
            return Vec3{
                0,
                std::max(11 * before - 13 * before * before + 0.7 * (11 - 26 * cut_at) * after - 13 * after * after,
                         0.0),
                0};
        };
        EXPECT_NEAR(path_figure(FigureKind::Gravity, trace_of(jump, 2), {}).all.at(0).estimate.value, 26, 1e-3);
    }
}

TEST(TracedFigures, ASpeedThatIsStillClosingInGivesItsLimit) {
    const BodyPath run = trace_of([](double t) { return Vec3{0, 0, 6 * t - 5 * (1 - std::exp(-1.2 * t))}; }, 4.5);
    EXPECT_NEAR(path_figure(FigureKind::Speed, run, {}).all.at(0).estimate.value, 6, 1e-3);
    EXPECT_NEAR(path_figure(FigureKind::SecondsToSpeed, run, {.input_seconds = 0}).all.at(0).estimate.value,
                std::log(10) / 1.2, 0.005);
}

TEST(ClipFigures, AStartIsReadWhereItIsSteadyAndACycleByItsEnds) {
    const RootTrack start = track_of([](double t) { return Vec3{0, 0, t < 0.5 ? 4 * t * t : 4 * t - 1}; }, 1.2);
    EXPECT_NEAR(clip_value(FigureKind::Speed, start), 4, 1e-6);
    EXPECT_NEAR(clip_value(FigureKind::SecondsToSpeed, start), 0.45, 0.01);
    const RootTrack cycle =
        track_of([](double t) { return Vec3{0, 0, 4 * t + 0.1 * std::sin(4 * std::numbers::pi * t)}; }, 1);
    EXPECT_NEAR(clip_value(FigureKind::Speed, cycle), 4, 1e-6);
    EXPECT_TRUE(clip_figure(FigureKind::SecondsToSpeed, cycle, measure_root_motion(cycle), false).all.empty());
}

}  // namespace
}  // namespace framewise
