#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "tests/makers/fight.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

class Movements : public testing::Test {
protected:
    /// The sample's rendered jump, with these keys in place of its own.
    Json measure(const std::string& keys, std::vector<std::string> flags = {}) {
        scratch.write("a.json", R"({"extends": )" + json_quoted(source_file("recordings/takes/jump.json").string()) +
                                    ", " + keys + "}");
        flags.insert(flags.begin(), {"measure", "a.json", "--json"});
        last = run_framewise(flags, scratch.folder());
        return last.status == 2 ? Json() : last.json()["recordings"].at(0);
    }

    static void expect_reading(const Json& reading, const std::string& field, double truth, double share) {
        EXPECT_EQ(reading["field"], field);
        EXPECT_NEAR(reading["value"].get<double>(), truth, share * truth);
        EXPECT_NEAR(reading["value"].get<double>(), truth, reading["uncertainty"].get<double>());
    }

    Scratch scratch;
    Finished last;
};

TEST_F(Movements, AJumpIsReadWithItsEvidenceAndAWindowWithNoneIsNot) {
    const Json result = measure(R"("measure": [{"read": "motion", "action": "jump", "frames": [48, 134]},
        {"read": "motion", "action": "jump", "frames": [0, 50]}, {"read": "motion", "action": "run", "frames": [0, 50]}])",
                                {"--evidence", "proof", "--annotate", "drawn.mp4"});
    EXPECT_EQ(last.status, 1);
    ASSERT_EQ(result["readings"].size(), 2);
    expect_reading(result["readings"][0], "jumpHeight", 1.221, 0.03);
    expect_reading(result["readings"][1], "gravity", 41.158, 0.03);
    EXPECT_NEAR(result["camera"]["verticalFov"].get<double>(), 46.73, 0.5);
    EXPECT_THAT(last.err, testing::AllOf(HasSubstr("there is no jump"), HasSubstr("does not move")));
    EXPECT_EQ(split(scratch.read("proof/jump-path.csv"), "\r\n").size(), 181);
    for (const char* name : {"proof/jump-motion.png", "drawn.mp4"})
        EXPECT_TRUE(std::filesystem::exists(scratch / name));
}

TEST_F(Movements, ABoxAndAHeightAreEnoughAndAReadWithNoStretchSaysWhatWasSeen) {
    const Json result = measure(R"("landmarks": [], "bodyHeight": 1.63, "verticalFov": 46.73,
        "measure": [{"read": "motion", "action": "jump"}, {"read": "motion", "action": "climb"}])");
    ASSERT_EQ(result["readings"].size(), 2) << last.err;
    expect_reading(result["readings"][0], "jumpHeight", 1.221, 0.045);
    expect_reading(result["readings"][1], "gravity", 41.158, 0.045);
    // It is in the air from frame 75 to frame 103.
    EXPECT_NEAR(result["readings"][0]["frames"][0].get<int>(), 50, 20);
    EXPECT_NEAR(result["readings"][0]["frames"][1].get<int>(), 125, 20);
    EXPECT_THAT(last.err, testing::AllOf(HasSubstr("there is no climb"), HasSubstr("jump on frames")));
}

TEST_F(Movements, TheLensIsKeptInAPresetAndABareVideoIsReadWithIt) {
    const std::string video = source_file("recordings/takes/jump.mp4").string();
    scratch.write("game.json", R"({"bodyHeight": 1.61})");
    ASSERT_EQ(run_framewise({"lens", video, "--out", "game.json"}, scratch.folder()).status, 0);
    EXPECT_NEAR(Json::parse(scratch.read("game.json"))["verticalFov"].get<double>(), 46.73, 0.7);

    last = run_framewise({"motion", video, "--preset", "game.json", "--json"}, scratch.folder());
    ASSERT_EQ(last.status, 0) << last.err;
    const Json stretches = last.json()["recordings"].at(0)["stretches"];
    ASSERT_EQ(stretches.size(), 3);
    EXPECT_EQ(stretches[1]["kind"], "jump");
    EXPECT_NEAR(stretches[1]["figures"]["apex"]["value"].get<double>(), 1.221, 0.08);
    for (const char* name : {"out/jump-motion.png", "out/jump-motion.mp4"})
        EXPECT_TRUE(std::filesystem::exists(scratch / name));

    EXPECT_THAT(run_framewise({"motion", video}, scratch.folder()).err, HasSubstr("--height"));
    EXPECT_THAT(run_framewise({"lens", video, "--out", video}, scratch.folder()).err, HasSubstr(".json file"));
}

TEST_F(Movements, AnArcThatWandersHidesAndTurnsRedIsRead) {
    const auto fill = [](int tick) {
        return std::min(1 - 0.008 * std::min(tick - 15, 110) + 0.01 * std::max(tick - 155, 0), 1.0);
    };
    record({.swings = {}, .ticks = 230, .hud = Hud{.meter = fill}, .pan = 3, .contrast = 3}, scratch / "a.mp4");
    const std::string reads =
        R"("video": "a.mp4", "measure": [{"read": "meter", "action": "sprint", "frames": [0, 140]},
        {"read": "meter", "action": "refill", "frames": [140, 229]}], )";
    const Json result =
        measure(reads + R"("meter": {"frame": 65, "box": [390, 80, 40, 146], "full": 200, "fill": 0.6})",
                {"--evidence", "proof"});
    ASSERT_EQ(result["readings"].size(), 3) << last.err;
    EXPECT_NEAR(result["readings"][0]["value"].get<double>(), 96, 2.5);
    EXPECT_NEAR(result["readings"][1]["value"].get<double>(), 120, 3);
    expect_reading(result["readings"][2], "staminaRefillDelaySeconds", 0.5, 0.1);
    EXPECT_TRUE(std::filesystem::exists(scratch / "proof/a-meter.png"));

    EXPECT_EQ(measure(reads + R"("meter": {"frame": 65, "box": [20, 60, 40, 146], "full": 200})").at("readings"),
              Json::array());
    EXPECT_THAT(last.err, HasSubstr("no arc or bar"));

    for (const char* mark : {R"("frame": 40})", R"("frame": 40, "fill": 0.7})", R"("frame": 40, "fill": 0.9})"}) {
        EXPECT_EQ(measure(reads + R"("meter": {"box": [390, 80, 40, 146], "full": 200, )" + mark).at("readings"),
                  Json::array());
        EXPECT_THAT(last.err, testing::ContainsRegex("\"fill\" is about 0\\.(79|8|81),")) << mark;
    }
}

TEST_F(Movements, ABarThatIsNeverSeenFullNeedsItsFillWithATrackOrWithout) {
    for (const bool has_track : {true, false}) {
        // 200 pixels long, and draining from 160 by 30 a second.
        const std::string picture = fmt::format(
            "color=gray:s=320x120:r=30:d=2,geq=cb=128:cr=128:lum='if(between(Y,50,59)*between(X,60,259),if(lt(X,220-N),"
            "235,{}),120)'",
            has_track ? 50 : 120);
        ASSERT_EQ(
            run_program({"ffmpeg", "-y", "-f", "lavfi", "-i", picture, "-pix_fmt", "yuv420p", "-crf", "10", "bar.mp4"},
                        scratch.folder())
                .status,
            0);
        const std::string keys =
            R"("video": "bar.mp4", "measure": [{"read": "meter", "action": "sprint"}], "meter": {"box": [57, 47, 206, 16], "full": 100)";
        EXPECT_EQ(measure(keys + "}").at("readings"), Json::array());
        EXPECT_THAT(last.err, HasSubstr(has_track ? "\"fill\" is about 0.8," : "does not fill its box"));
        expect_reading(measure(keys + R"(, "fill": 0.8})")["readings"].at(0), "sprintStaminaPerSecond", 15, 0.02);
    }
}

TEST_F(Movements, MarksThatContradictEachOtherGiveNoFigure) {
    scratch.write("low.obj", "v -400 35.4 400\nv 400 35.4 400\nv 400 35.4 -400\nv -400 35.4 -400\nf 1 2 3 4\n");
    for (const auto& [keys, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("groundHeight": 36.3)", "the \"groundHeight\" contradicts the landmarks"},
             {R"("scene": "low.obj")", "the \"scene\" contradicts the landmarks"},
             {R"("knownLength": {"pixels": [[640, 520], [640, 299]], "metres": 2})", "the \"knownLength\" is 2 m"}}) {
        EXPECT_EQ(measure(keys).at("readings"), Json::array()) << keys;
        EXPECT_EQ(last.status, 1);
        EXPECT_THAT(last.err, HasSubstr(cause));
    }
}

TEST_F(Movements, KeysThatNoReadUsesAreNamedAndSoIsALandmarkInTwoPlaces) {
    const std::string keys = R"("verticalFov": 50, "meter": {"box": [0, 0, 90, 9], "full": 1},
        "measure": [{"read": "timedRun", "action": "run", "between": ["a", "b"], "frames": [10, 130]}],
        "landmarks": [{"name": "a", "world": [0, 0, 0]}, {"name": "b", "world": [9, 0, 0]}, {"name": "b", "world": )";
    EXPECT_EQ(measure(keys + "[9, 0, 0]}]").at("readings").size(), 1);
    EXPECT_THAT(last.err, testing::AllOf(HasSubstr("\"meter\" is not used"), HasSubstr("\"verticalFov\" is not used")));
    measure(keys + "[12, 0, 0]}]");
    EXPECT_EQ(last.status, 2);
    EXPECT_THAT(last.err, HasSubstr("at different places have that name"));
}

TEST_F(Movements, ATimedRunTakesItsPlacesFromTheSpecOrTheScene) {
    scratch.write("a.obj", "o Gate\nv 0 0 -1\nv 0 0 1\nv 0 2 0\nf 1 2 3\n");
    const std::string keys =
        R"("scene": "a.obj", "landmarks": [{"name": "tree", "world": [6, 0, 8]}], "measure": [{"read": "timedRun", "action": "run", )";
    expect_reading(measure(keys + R"("between": ["tree", "gate"], "frames": [10, 130]}])")["readings"].at(0),
                   "runSpeed", 5, 0.001);
    measure(keys + R"("between": ["tree", "Gaet"], "frames": [10, 130]}])");
    EXPECT_THAT(last.err, HasSubstr("did you mean \"Gate\""));
    measure(keys + R"("between": ["tree", "Gate"], "frames": [10, 180]}])");
    EXPECT_THAT(last.err, HasSubstr("the last frame is 179"));
}

TEST_F(Movements, RunAdoptsThemAndNoLongerOwesTheirRecordings) {
    scratch.write("framewise.json",
                  R"({"recordings": [)" + json_quoted(source_file("recordings/takes").string()) + "]}");
    ASSERT_EQ(run_framewise({"run"}, scratch.folder()).status, 0);
    const Json table = Json::parse(scratch.read("out/locomotion.json"));
    EXPECT_EQ(table["bodies"]["MediumFemale"]["jumpHeight"]["source"], "recording");
    EXPECT_EQ(table["bodies"]["TallMale"]["jumpHeight"]["source"], "provisional");
    EXPECT_NEAR(table["stamina"]["sprintStaminaPerSecond"]["value"].get<double>(), 21.284, 0.2);
    EXPECT_THAT(scratch.read("out/reference.md"), HasSubstr("jump in jump.mp4, frames 48 to 134"));
    EXPECT_THAT(scratch.read("out/recordings-owed.md"),
                HasSubstr("jumpHeight (MediumMale, ShortFemale, TallFemale, TallMale): what is"));
}

}  // namespace
}  // namespace framewise
