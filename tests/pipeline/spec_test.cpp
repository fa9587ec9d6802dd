// Specs, read directly: their layers, presets, errors and the cache's key. None of these opens a video.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "pipeline/spec/cache_key.h"
#include "pipeline/spec/preset.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kCues = R"("cues": {"busy": {"box": [1, 2, 3, 4], "active": "dim"}})";

std::vector<std::string> kinds_of(const Spec& spec) {
    std::vector<std::string> kinds;
    for (const SpecRead& read : spec.reads) kinds.push_back(read.kind);
    return kinds;
}

class Specs : public testing::Test {
protected:
    [[nodiscard]] SpecLayers layers_of(const std::string& keys) const {
        SpecLayers layers;
        layers.add(JsonView::read(scratch.write("a.json", "{" + keys + "}")));
        return layers;
    }

    [[nodiscard]] Spec spec_of(const std::string& keys) const {
        return spec_for(layers_of(keys), scratch / "a.mp4", scratch / "a.json");
    }

    [[nodiscard]] std::string fault_in(const std::string& keys) const {
        return error_of([&] { (void)spec_of(keys); });
    }

    /// Every video has the same content.
    [[nodiscard]] std::string key_of(const std::string& keys, const std::string& video = "a.mp4") const {
        ResultCache cache(scratch / "cache", false);
        return spec_cache_key(layers_of(keys), scratch.write(video, "frames"), cache);
    }

    Scratch scratch;
};

TEST_F(Specs, ReadHitlagAndAnyCuesByDefault) {
    EXPECT_EQ(spec_of("").game_fps, 60);
    EXPECT_THAT(kinds_of(spec_of("")), ElementsAre("hitlag"));
    EXPECT_THAT(kinds_of(spec_of(kCues)), ElementsAre("hitlag", "cues"));
    EXPECT_THAT(kinds_of(spec_of(R"("measure": [])")), IsEmpty());
}

TEST_F(Specs, TakeAnyLetterCaseQuotedNumbersNullsAndNotes) {
    const Spec spec = spec_of(R"("GAMEFPS": "29,97", "victim": null, "note": {"any": 1},
        "Subject": {"Frame": "3", "BOX": ["1", 2, 30, 40], "note": ""},
        "cues": {"Key": {"box": [1, 2, 3, 4], "active": "12"}, "note": "not a cue"},
        "measure": [{"READ": "Count", "from": "Onset", "to": {"event": null, "cue": "key", "edge": "OFF", "nth": "Each"}}])");
    EXPECT_EQ(spec.game_fps, 29.97);
    EXPECT_FALSE(spec.victim);
    EXPECT_EQ(spec.subject->frame, 3);
    EXPECT_EQ(spec.subject->box.x, 1);
    ASSERT_EQ(spec.cues.size(), 1);
    EXPECT_EQ(spec.cues[0].active_frame, 12);
    EXPECT_THAT(kinds_of(spec), ElementsAre("count"));
}

TEST_F(Specs, TakeEachKeyWholeFromTheNearestLayer) {
    scratch.write("shared/base.json", R"({"gameFps": 30, "character": "Ann", "attacks": "attacks.csv",
        "subject": {"frame": 9, "box": [1, 1, 5, 5]}})");
    scratch.write("shared/middle.json", R"({"extends": "base.json", "character": "Bo"})");
    const std::string keys = R"("extends": "shared/middle.json", "gameFps": null, "subject": {"box": [2, 2, 6, 6]})";
    const Spec spec = spec_of(keys);
    EXPECT_EQ(spec.game_fps, 30);
    EXPECT_EQ(spec.character, "Bo");
    EXPECT_EQ(spec.subject->frame, 0);
    EXPECT_THAT(layers_of(keys).files(),
                ElementsAre(scratch / "a.json", scratch / "shared/middle.json", scratch / "shared/base.json"));
    EXPECT_EQ(layers_of(keys).named_files().at(0).path, scratch / "shared/attacks.csv");
}

TEST_F(Specs, BlameTheLayerThatIsWrong) {
    scratch.write("base.json", R"({"gameFps": 0})");
    EXPECT_THAT(fault_in(R"("extends": "base.json")"), HasSubstr("base.json: /gameFps: expected a number from 1"));
    EXPECT_EQ(fault_in(R"("extends": "base.json", "gameFps": 30)"), "no error");
    EXPECT_THAT(fault_in(R"("extends": "a.json")"), HasSubstr("in a circle"));
    EXPECT_THAT(fault_in(R"("extends": "genshen")"), HasSubstr(R"(did you mean "genshin")"));
}

TEST_F(Specs, SayWhereAndWhatTheFaultIs) {
    const auto count_to = [](const std::string& event) {
        return std::string(kCues) + R"(, "measure": [{"read": "count", "from": "cut", "to": )" + event + "}]";
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"("format": 2)", "needs a later framewise"},
        {R"("gamefsp": 1)", R"(did you mean "gameFps")"},
        {R"("subject": {})", R"(/subject: "box" is missing)"},
        {R"("subject": {"box": [0, 0, 0, 5]})", "/subject/box/2: expected a number from 1"},
        {R"("cues": {"Onset": {"box": [1, 2, 3, 4], "active": 0}})", "a cue needs a name other than"},
        {R"("cues": {"a": {"box": [1, 2, 3, 4], "active": "dimm"}})", R"(did you mean "dim")"},
        {R"("corrections": [{"of": "hitlag", "set": [5, 5]}])", "/corrections/0/set/1: expected a number from 6"},
        {R"("corrections": [{"of": "victimHitlag", "strike": 1}])", "marks no victim"},
        {R"("measure": [{}])", R"(/measure/0: "read" is missing)"},
        {R"("measure": [5])", "/measure/0: expected an object"},
        {R"("measure": [{"read": "timeRun"}])", R"(did you mean "timedRun")"},
        {R"("measure": [{"read": "hitlag", "frame": [1, 2]}])", R"(did you mean "frames")"},
        {R"("measure": [{"read": "meter", "action": "dash"}])", R"(marks no "meter")"},
        {R"("measure": [{"read": "motion", "action": "sprnt"}])", R"(did you mean "sprint")"},
        {count_to(R"("onsett")"), R"(did you mean "onset")"},
        {count_to("7"), "/to: expected an object"},
        {count_to(R"({"evnt": "cut"})"), R"(did you mean "event")"},
        {count_to(R"({"frame": 3, "nth": 2})"), R"(unknown key "nth")"},
        {count_to(R"({"event": "cut", "nth": "eech"})"), R"(did you mean "each")"},
        {count_to(R"({"event": "cut", "after": {"cue": "busy"}})"), R"(/to/after: "edge" is missing)"},
    };
    for (const auto& [keys, fault] : faults) EXPECT_THAT(fault_in(keys), HasSubstr(fault)) << keys;
}

TEST_F(Specs, NameTheMarksThatNoReadUses) {
    const std::string marks = R"("verticalFov": 45, "meter": {"box": [1, 2, 3, 4], "full": 100},
        "landmarks": [{"name": "a", "world": [0, 0, 0]}, {"name": "b", "world": [0, 0, 9]}])";
    EXPECT_THAT(spec_of(marks).unused,
                ElementsAre(R"("landmarks", "verticalFov" are not used: no read is a "motion" read)",
                            R"("meter" is not used: no read is a "meter" read)"));
    EXPECT_THAT(spec_of(marks + R"(, "measure": [{"read": "meter", "action": "dash"},
                    {"read": "timedRun", "action": "run", "between": ["a", "b"], "frames": [0, 9]}])")
                    .unused,
                ElementsAre(HasSubstr(R"("verticalFov" is not used)")));
    scratch.write("base.json", "{" + marks + "}");
    EXPECT_THAT(spec_of(R"("extends": "base.json")").unused, IsEmpty());
}

TEST_F(Specs, NameTheActionsOfTheirProfile) {
    scratch.write("hopper.json", R"({"extends": "basic", "actions": {"roll": {}},
        "fields": {"rollDistance": {"action": "roll", "figure": "ground"}}})");
    const std::string roll = R"("measure": [{"read": "motion", "action": "roll"}])";
    EXPECT_THAT(fault_in(roll), HasSubstr(R"(unknown action "roll")"));
    EXPECT_EQ(spec_of(roll + R"(, "profile": "hopper.json")").profile->name, "hopper");

    SpecLayers layers = layers_of(R"("profile": "basic")");
    layers.given_profile = SpecLayers{}.profile();
    EXPECT_THAT(error_of([&] { (void)layers.profile(); }), HasSubstr("not the profile that it is measured under"));
}

TEST_F(Specs, OfAPresetAreChosenByTheVideosName) {
    const Preset preset(scratch
                            .write("hud.json", std::string("{") + kCues + R"(, "items": [
        {"match": ["J", "N?-D"], "measure": [{"read": "cues"}]},
        {"match": "N*", "measure": [{"read": "move", "busy": "busy"}]}]})")
                            .string());
    const auto spec = [&](const std::string& name) {
        return spec_for(preset.layers_for(scratch / name), scratch / name, scratch / name);
    };
    EXPECT_THAT(kinds_of(spec("n1-d.mp4")), ElementsAre("cues"));
    EXPECT_THAT(kinds_of(spec("N1.mp4")), ElementsAre("move"));
    EXPECT_THAT(kinds_of(spec("Q.mp4")), IsEmpty());
    EXPECT_THAT(spec("Q.mp4").unmatched, HasSubstr(R"(no item of the preset matches "Q")"));

    scratch.write("N1.json", R"({"measure": [{"read": "hitlag"}]})");
    EXPECT_THAT(kinds_of(spec("N1.mp4")), ElementsAre("hitlag"));
    EXPECT_EQ(spec("N1.mp4").cues.size(), 1);
}

TEST_F(Specs, OfAPresetAreAllCheckedBeforeAnyVideo) {
    const Path file = scratch.write("hud.json", R"({"items": [{"match": "a", "measure": []},
        {"match": "b", "measure": [{"read": "cues"}]}]})");
    EXPECT_THAT(error_of([&] { (void)Preset(file.string()); }), HasSubstr("/items/1/measure/0: the spec has no"));
}

TEST_F(Specs, HaveACacheKeyThatFollowsTheFilesThatTheyName) {
    for (const std::string keys : {R"("attacks": "named")", R"("scene": "named")"}) {
        scratch.write("named", "one");
        const std::string before = key_of(keys);
        EXPECT_EQ(key_of(keys), before);
        scratch.write("named", "another");
        EXPECT_NE(key_of(keys), before) << keys;
    }
    EXPECT_NE(key_of(R"("gameFps": 30)"), key_of(R"("gameFps": 60)"));
}

TEST_F(Specs, HaveACacheKeyWithTheVideosNameOnlyWhereThatNamesARead) {
    EXPECT_EQ(key_of(R"("video": "a.mp4")"), key_of(R"("video": "b.mp4")", "b.mp4"));
    const std::string count = R"("measure": [{"read": "count", "from": "cut", "to": "cut")";
    EXPECT_NE(key_of(count + "}]"), key_of(count + "}]", "b.mp4"));
    EXPECT_EQ(key_of(count + R"(, "name": "N1"}])"), key_of(count + R"(, "name": "N1"}])", "b.mp4"));
}

}  // namespace
}  // namespace framewise
