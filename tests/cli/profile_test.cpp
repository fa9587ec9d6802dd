// A game of the user's own, from its profile alone.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/sample_clips.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr double kStep = 1.0 / 60;

class AnyGame : public testing::Test {
protected:
    AnyGame() { EXPECT_EQ(run({"init", "--platformer"}).status, 0); }

    Finished run(const std::vector<std::string>& words) { return run_framewise(words, scratch.folder()); }
    Finished with_engine(std::vector<std::string> words) {
        words.insert(words.end(), {"--engine", "node adapter.mjs {trials} {traces}"});
        return run(words);
    }
    Json record() {
        const Finished recorded = with_engine({"check", "--record", "feel.json", "--profile", "hopper.json"});
        EXPECT_EQ(recorded.status, 0) << recorded.err;
        return Json::parse(scratch.read("feel.json")).at("bodies").at("Hero");
    }
    void edit(const std::string& file, const std::string& from, const std::string& to) {
        ASSERT_THAT(scratch.read(file), HasSubstr(from));
        scratch.write(file, with_replaced(scratch.read(file), from, to));
    }
    std::vector<std::string> fields_that(const std::string& verdict, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"check", "--table", "feel.json", "--json"});
        std::vector<std::string> fields;
        const Json result = with_engine(flags).json();
        for (const Json& check : result.at("checks")) {
            if (check.at("verdict") == verdict) fields.push_back(check.at("field"));
        }
        return fields;
    }

    Scratch scratch;
};

TEST_F(AnyGame, ARecordHoldsTheControllersConstantsAndPassesWithNoProfileAtHand) {
    const Json values = record();
    const std::map<std::string, double> truths{{"walkSpeed", 2.2},
                                               {"runSpeed", 6},
                                               {"sprintSpeed", 8.5},
                                               {"crouchSpeed", 1.4},
                                               {"accelerationSeconds", 0.9 * 6 / 24},
                                               {"stoppingSeconds", 0.9 * 6 / 36},
                                               {"jumpHeight", 81.0 / 52},
                                               {"gravity", 26},
                                               {"fallGravity", 42},
                                               {"maxFallSpeed", 24},
                                               {"coyoteSeconds", 0.11},
                                               {"jumpBufferSeconds", 0.14},
                                               {"stepHeight", 0.35},
                                               {"maxWalkableSlope", 0.75},
                                               {"capsuleHeight", 1.5},
                                               {"capsuleRadius", 0.32},
                                               {"rollDistance", 3.6},
                                               {"rollSeconds", 0.45},
                                               {"doubleJumpHeight", 9 * 0.3 - 13 * 0.09 + 49.0 / 52}};
    EXPECT_EQ(values.size(), truths.size());
    for (const auto& [field, truth] : truths) {
        EXPECT_NEAR(values.at(field).at("value").get<double>(), truth,
                    field.ends_with("Seconds") ? kStep : 0.01 * truth)
            << field;
        EXPECT_EQ(values.at(field).at("source"), "engine");
    }
    std::filesystem::remove(scratch / "hopper.json");
    EXPECT_EQ(fields_that("pass").size(), truths.size());
    EXPECT_EQ(fields_that("pass", {"--rate", "120"}).size(), truths.size());
}

TEST_F(AnyGame, AFivePercentChangeInAConstantFailsItsField) {
    record();
    const std::string controller = scratch.read("controller.mjs");
    // The two timers count whole steps, so they are changed by one.
    const std::vector<std::array<std::string, 3>> changes{{"walkSpeed", "1.05", "walkSpeed"},
                                                          {"crouchSpeed", "0.95", "crouchSpeed"},
                                                          {"acceleration", "1.05", "accelerationSeconds"},
                                                          {"braking", "0.95", "stoppingSeconds"},
                                                          {"maxFallSpeed", "1.05", "maxFallSpeed"},
                                                          {"fallGravity", "0.95", "fallGravity"},
                                                          {"airJumpSpeed", "1.05", "doubleJumpHeight"},
                                                          {"rollSpeed", "1.05", "rollDistance"},
                                                          {"stepHeight", "0.95", "stepHeight"},
                                                          {"maxSlope", "1.05", "maxWalkableSlope"},
                                                          {"height", "1.05", "capsuleHeight"},
                                                          {"radius", "0.95", "capsuleRadius"},
                                                          {"coyoteSeconds", "1.15", "coyoteSeconds"},
                                                          {"jumpBufferSeconds", "0.88", "jumpBufferSeconds"}};
    for (const auto& [constant, factor, field] : changes) {
        scratch.write("controller.mjs",
                      with_replaced(controller, "\n  " + constant + ": ", "\n  " + constant + ": " + factor + " * "));
        EXPECT_THAT(fields_that("fail"), ElementsAre(field)) << constant;
    }
}

TEST_F(AnyGame, AFieldIsALineOfJson) {
    edit("hopper.json", "\"crouchSpeed\"", R"("rollPace": {"action": "roll", "figure": "speed"}, "crouchSpeed")");
    const Finished first = with_engine({"run"});
    ASSERT_EQ(first.status, 0) << first.err;
    const Json lock = Json::parse(scratch.read("locomotion.lock.json"));
    EXPECT_EQ(lock.at("bodies").at("Hero").at("rollPace").at("value"), 8);
    EXPECT_EQ(lock.at("bodies").at("Hero").at("rollSeconds").at("value"), 0.45);
    EXPECT_FALSE(lock.at("bodies").at("Hero").contains("jumpHeight"));
    for (const char* file : {"BodyTypeLocomotionMap.ts", "locomotion.h", "report.html", "reference.md"}) {
        EXPECT_THAT(scratch.read(std::string("out/") + file), HasSubstr("rollPace")) << file;
        EXPECT_THAT(scratch.read(std::string("out/") + file), Not(HasSubstr("glide"))) << file;
    }
    EXPECT_THAT(scratch.read("investigations.json"), HasSubstr("Hero jumpHeight: what is"));
    EXPECT_EQ(run({"run", "--frozen"}).status, 0);

    edit("controller.mjs", "rollSpeed: 8", "rollSpeed: 8.4");
    const Finished checked = with_engine({"check"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err, HasSubstr("Hero rollPace: expected 8"));
    edit("hopper.json", "\"seconds\": 4", "\"seconds\": 5");
    EXPECT_THAT(run({"run", "--frozen"}).err, HasSubstr("its profile's fields or actions differ"));
}

TEST_F(AnyGame, WhatAnEngineLacksIsNamedAndLeftOutOfItsRecord) {
    edit("adapter.mjs", "'roll', ", "");
    edit("controller.mjs", "maxFallSpeed: 24", "maxFallSpeed: Infinity");
    const Finished recorded = with_engine({"check", "--record", "feel.json", "--profile", "hopper.json"});
    EXPECT_EQ(recorded.status, 0);
    EXPECT_THAT(recorded.err, HasSubstr("Hero rollDistance is not recorded: the engine does not support"));
    EXPECT_THAT(recorded.err, HasSubstr("Hero maxFallSpeed is not recorded: the body never settles"));
    EXPECT_EQ(fields_that("pass").size(), 16);
    EXPECT_THAT(with_engine({"check", "--record", "hopper.json", "--profile", "hopper.json"}).err,
                HasSubstr("this is the profile"));
}

TEST_F(AnyGame, AButtonThatDoesNothingIsNotRecordedAsASpeedOrAJumpOfZero) {
    edit("hopper.json", "\"crouchSpeed\"", R"("rollPace": {"action": "roll", "figure": "speed"}, "crouchSpeed")");
    edit("hopper.json", R"("press": ["roll"])", R"("press": ["rlol"])");
    edit("controller.mjs", "jumpSpeed: 9", "jumpSpeed: 0");
    const Json recorded = record();
    EXPECT_FALSE(recorded.contains("rollPace"));
    EXPECT_FALSE(recorded.contains("jumpHeight"));
}

TEST_F(AnyGame, FlagsLeaveChecksOutOrWidenThem) {
    scratch.write(
        "feel.json",
        R"({"profile": "basic", "bodies": {"Hero": {"runSpeed": 6.2, "walkSpeed": {"value": 2.2, "source": "provisional"}, "gravity": 26}}})");
    EXPECT_THAT(fields_that("fail"), ElementsAre("runSpeed"));
    EXPECT_THAT(fields_that("pass", {"--only", "Gravity"}), ElementsAre("gravity"));
    EXPECT_THAT(fields_that("pass", {"--skip-provisional"}), ElementsAre("gravity"));
    EXPECT_THAT(fields_that("pass", {"--tolerance", "3%"}), Contains("runSpeed"));
    EXPECT_THAT(fields_that("fail", {"--tolerance", "2%"}), ElementsAre("runSpeed"));
    EXPECT_THAT(with_engine({"check", "--table", "feel.json"}).out,
                HasSubstr("2 pass, 1 fail, 0 skipped; 1 of the passes is against provisional"));
    EXPECT_THAT(with_engine({"check", "--table", "feel.json", "--tolerance", "0.03"}).err, HasSubstr("such as 2%"));
    EXPECT_THAT(with_engine({"check", "--table", "feel.json", "--only", "runSped"}).err,
                HasSubstr("did you mean \"runSpeed\""));
}

TEST_F(AnyGame, AnAssignmentMustSayWhichClipOfSeveral) {
    scratch.write("anims/all.fbx", fbx_text(walker({{"A", 1, {0, 0, 2}}, {"B", 1, {}, 3}})));
    edit("framewise.json", "\"assign\": [", R"("assign": [{"file": "anims/all.fbx", "action": "walk"},)");
    const Finished vague = run({"run"});
    EXPECT_EQ(vague.status, 2);
    EXPECT_THAT(vague.err, HasSubstr("say which with \"take\": A, B"));
    // The second is made in place, and its feet give the speed once the profile asks for that.
    edit("framewise.json", "\"action\": \"walk\"", R"("take": "b", "action": "walk")");
    EXPECT_THAT(run({"run"}).err, HasSubstr("gives no walkSpeed: the clip is in place"));
    edit("hopper.json", "\"crouchSpeed\"", R"("walkSpeed": {"figure": "footSpeed"}, "crouchSpeed")");
    EXPECT_NEAR(
        run({"run", "--json"}).json().at("table").at("bodies").at("Hero").at("walkSpeed").at("value").get<double>(), 3,
        0.06);
}

TEST(Init, ProposesAssignmentsAndAStarterProfileForAGameItDoesNotKnow) {
    const Scratch scratch;
    for (const auto& [name, speed] : {std::pair{"Hero@Run_Fwd", 5.0},
                                      {"Run_Bwd", 3},
                                      {"Run_Stop", 2},
                                      {"Walking", 1.5},
                                      {"Crouch_Walk", 1},
                                      {"Roll", 4},
                                      {"SprintA", 7},
                                      {"SprintC", 8}})
        scratch.write(std::string("anims/") + name + ".fbx", fbx_text(walker({{"Take 001", 1, {0, 0, speed}}})));
    const Finished made = run_framewise({"init"}, scratch.folder());
    EXPECT_THAT(made.out, HasSubstr("which clip is Player's sprint"));
    EXPECT_EQ(Json::parse(scratch.read("framewise.json")).at("profile"), "basic");
    const Json player = run_framewise({"run", "--json"}, scratch.folder()).json().at("table").at("bodies").at("Player");
    EXPECT_EQ(player.size(), 2);
    EXPECT_EQ(player.at("runSpeed").at("value"), 5);
    EXPECT_EQ(player.at("walkSpeed").at("value"), 1.5);

    // With the starter as the folder's own profile, its roll is assigned too.
    std::filesystem::remove(scratch / "framewise.json");
    EXPECT_EQ(run_framewise({"init", "--json"}, scratch.folder()).json().at("project").at("profile"), "profile.json");
    const Finished again = run_framewise({"run", "--json"}, scratch.folder());
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.json().at("table").at("bodies").at("Player").at("rollDistance").at("value"), 4);
}

}  // namespace
}  // namespace framewise
