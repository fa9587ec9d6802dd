#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/sample_clips.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Commands : public testing::Test {
protected:
    Finished framewise(const std::vector<std::string>& words) { return run_framewise(words, scratch.folder()); }

    Scratch scratch;
};

TEST_F(Commands, ABadFileGivesExitTwoAndIsNamed) {
    for (const auto& [command, name] : {std::pair<std::vector<std::string>, std::string>{{"clips"}, "a.fbx"},
                                        {{"clips"}, "a.anim"},
                                        {{"clips"}, "a.glb"},
                                        {{"clips"}, "a.bvh"},
                                        {{"clips"}, "a.dae"},
                                        {{"clips"}, "a.json"},
                                        {{"hitlag"}, "a.mp4"},
                                        {{"measure"}, "a.json"},
                                        {{"run"}, "a.json"},
                                        {{"mark"}, "a.mp4"},
                                        {{"sheet"}, "a.csv"},
                                        {{"sheet"}, "a.json"},
                                        {{"check", "--table"}, "a.json"},
                                        {{"predict", "--table"}, "a.csv"}}) {
        for (const char* content : {"", "{\"cut\": [1,", "\x89PNG\r\n\x1a\n"}) {
            scratch.write(name, content);
            std::vector<std::string> words = command;
            words.push_back(name);
            const Finished finished = framewise(words);
            EXPECT_EQ(finished.status, 2) << command[0] << name << content;
            EXPECT_THAT(finished.err, StartsWith("error: " + name + ": "));
        }
    }
}

TEST_F(Commands, BadUsageGivesExitTwo) {
    for (const std::vector<std::string>& words : {std::vector<std::string>{},
                                                  {"clips"},
                                                  {"predict"},
                                                  {"run", "--jobs", "0"},
                                                  {"predict", "--halt", "nan"},
                                                  {"clips", "a", "--scale", "0"},
                                                  {"hitlag", "a", "--subject", "1,2,3"}}) {
        EXPECT_EQ(framewise(words).status, 2);
    }
    EXPECT_THAT(framewise({"clip"}).err, HasSubstr("did you mean \"clips\""));
    for (const std::string& command : split("init run clips mark measure hitlag predict check sheet dump diff", " "))
        EXPECT_THAT(framewise({command, "--help"}).out, HasSubstr("Example: framewise " + command));
}

TEST_F(Commands, ClipsGoesOnPastABadFile) {
    scratch.write("in/bad.fbx", "nothing");
    scratch.write("in/other.json", "{}");
    scratch.write("in/跑 ➔.fbx", fbx_text(walker({{"Run", 0.6, {}, 4}})));
    const Finished finished = framewise({"clips", "in", "--json"});
    EXPECT_EQ(finished.status, 2);
    const Json clips = finished.json()["clips"];
    ASSERT_EQ(clips.size(), 1);
    EXPECT_EQ(clips[0]["file"], "in/跑 ➔.fbx");
    EXPECT_EQ(clips[0]["inPlace"], true);
    EXPECT_EQ(clips[0]["speed"], 0);
    EXPECT_NEAR(clips[0]["footSpeed"].get<double>(), 4, 0.1);
    EXPECT_THAT(framewise({"clips", "in/跑 ➔.fbx"}).out, HasSubstr("no root speed"));
}

TEST_F(Commands, OnlyAVideoNeedsFfmpegsLibraries) {
    scratch.write("a.fbx", fbx_text(walker({{"Run", 0.6, {}, 4}})));
    scratch.write("a.mp4", "unread");
    for (int version = 50; version < 100; ++version)
        scratch.write("broken/libavformat.so." + std::to_string(version), "?");
    EXPECT_EQ(run_shell(R"(LD_LIBRARY_PATH=broken "$0" clips a.fbx)", scratch.folder()).status, 0);
    scratch.write("framewise.json", R"({"clips": ["a.fbx"]})");
    EXPECT_EQ(run_shell(R"(LD_LIBRARY_PATH=broken "$0" run)", scratch.folder()).status, 0);
    const Finished finished = run_shell(R"(LD_LIBRARY_PATH=broken "$0" hitlag a.mp4)", scratch.folder());
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, StartsWith("error: libavformat.so."));
}

TEST_F(Commands, CheckCoversOnlyWhatTheTableHolds) {
    scratch.write("locomotion.lock.json",
                  R"({"bodies": {"Any": {"runSpeed": {"value": 4.4}, "swimSpeed": {"value": 2}}}})");
    const Finished finished = framewise({"check", "--json"});
    EXPECT_EQ(finished.status, 0);
    const Json checks = finished.json()["checks"];
    ASSERT_EQ(checks.size(), 2);
    EXPECT_EQ(checks[0]["measured"], 4.4);
    EXPECT_EQ(checks[1]["verdict"], "pass");
    EXPECT_EQ(framewise({"check", "--require", "runSpeed,swimSpeed"}).status, 0);
    EXPECT_EQ(framewise({"check", "--require", "gravity"}).status, 1);
    scratch.write("locomotion.lock.json", "{}");
    EXPECT_EQ(framewise({"check"}).status, 1);
}

TEST_F(Commands, PredictWorksEachWay) {
    EXPECT_EQ(framewise({"predict", "--halt", "0.03", "--defense-halt", "--json"}).json()["ticks"], 6);
    EXPECT_EQ(framewise({"predict", "--count", "6", "--defense-halt"}).out, "hitHaltTime from 0.023334 to 0.04 s\n");
    EXPECT_EQ(framewise({"predict", "--count", "2", "--defense-halt"}).status, 1);
    scratch.write("hits.csv", "name,time,defense_halt,at\nN1,0.03,true,0.5\nN2,0.03,true,9\n");
    EXPECT_EQ(framewise({"predict", "--table", "hits.csv", "--json"}).json()["attacks"][1]["ticksPoiseBroken"], 2);
    EXPECT_EQ(framewise({"predict", "--hits", "hits.csv", "--status", "2", "--json"}).json()["extendedTicks"], 126);
}

}  // namespace
}  // namespace framewise
