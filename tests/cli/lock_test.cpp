// The lock and the investigations are the user's record: no accident may cost them anything.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/fight.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

/// One body's clip is in the project, and another's is on a drive that is linked into it.
class Locks : public testing::Test {
protected:
    Locks() {
        scratch.write("clips/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 3, 1));
        scratch.write("drive/Ani_Avatar_Lady_RunCycle.anim", unity_humanoid_clip("Run", 4, 1));
        scratch.write("framewise.json", R"({"clips": "clips"})");
        EXPECT_EQ(shell("ln -s ../drive clips/lady && $0 run").status, 0);
        EXPECT_EQ(ladys_source(), "clip");
    }

    Finished shell(const std::string& script) { return run_shell(script, scratch.folder()); }
    std::string kept() { return scratch.read("locomotion.lock.json") + scratch.read("investigations.json"); }
    Json ladys_source() {
        return Json::parse(scratch.read("locomotion.lock.json"))["bodies"]["TallFemale"]["runSpeed"]["source"];
    }

    void expect_kept(const std::string& accident, const std::string& named) {
        const std::string before = kept();
        const Finished finished = shell(accident + " && $0 run");
        EXPECT_EQ(finished.status, 2) << accident;
        EXPECT_THAT(finished.err, HasSubstr("error: " + named + ": "));
        EXPECT_EQ(kept(), before) << accident;
    }

    Scratch scratch;
};

TEST_F(Locks, OutlastADriveThatIsOutOfReach) {
    expect_kept("mv drive unplugged", "clips/lady");
    expect_kept("mkdir drive", "clips/lady");
    expect_kept("rmdir drive && ln -s drive drive", "clips/lady");
    expect_kept("rm clips/lady && mkdir clips/lady", "clips/lady");
    expect_kept("ln -s ../../gone.anim clips/lady/Ani_Avatar_Lady_RunCycle.anim",
                "clips/lady/Ani_Avatar_Lady_RunCycle.anim");
    expect_kept("rm -r clips/*", "clips");
    expect_kept("rmdir clips && ln -s gone clips", "clips");
}

TEST_F(Locks, FollowAnInputThatWasTakenOutAndSaySo) {
    const Finished finished = shell("rm clips/lady && $0 run");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("warning: clips/lady/Ani_Avatar_Lady_RunCycle.anim: "));
    EXPECT_THAT(finished.err, HasSubstr("loses its source: TallFemale runSpeed"));
    EXPECT_EQ(ladys_source(), "provisional");
    EXPECT_EQ(shell("$0 run").err, "");
}

TEST_F(Locks, MissNothingWhenAnInputOnlyMoves) {
    const Finished finished = shell("mv drive/* clips && $0 run");
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.err, "");
    EXPECT_EQ(ladys_source(), "clip");
}

TEST_F(Locks, ABrokenLinkThatHeldNothingIsOnlyNamed) {
    const Finished finished = shell("ln -s nowhere clips/a && ln -s b clips/b && $0 run");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("warning: clips/a: "), HasSubstr("warning: clips/b: ")));
}

TEST_F(Locks, AHistoryBehindABrokenLinkIsNotStartedAgain) {
    const Finished finished = shell("rm investigations.json && ln -s gone/h.json investigations.json && $0 run");
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("error: investigations.json: this link to gone/h.json"));
    EXPECT_TRUE(is_symlink(scratch / "investigations.json"));
}

// In these an engine stands in for the editor, since it runs in the middle of the work.
TEST_F(Locks, AnInvestigationSavedDuringARunIsKeptBesideTheRunsOwn) {
    Json history = Json::parse(scratch.read("investigations.json"));
    history["investigations"].push_back({{"method", "asked a friend"}, {"result", "no"}, {"outcome", "DeadEnd"}});
    scratch.write("saved", history.dump());
    scratch.write("clips/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 5, 1));
    shell("$0 run --engine 'cp saved investigations.json'");
    for (const char* file : {"investigations.json", "out/reference.md"})
        EXPECT_THAT(scratch.read(file), testing::AllOf(HasSubstr("asked a friend"), HasSubstr("MediumMale/clip#2")));
}

TEST_F(Locks, WhatIsSavedDuringARunAndCannotBeMergedIsLeft) {
    scratch.write("saved", "{\"half\": ");
    EXPECT_THAT(shell("$0 run --engine 'cp saved locomotion.lock.json'").err,
                HasSubstr("failed: locomotion.lock.json: it was changed during the run"));
    EXPECT_THAT(shell("$0 run --engine 'cp saved investigations.json'").err, HasSubstr("error: investigations.json: "));
    EXPECT_EQ(kept(), scratch.read("saved") + scratch.read("saved"));
}

TEST_F(Locks, AHistoryThatIsMovedAsideDuringARunIsWrittenWhole) {
    scratch.write("clips/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 5, 1));
    shell("$0 run --engine 'mv investigations.json aside'");
    EXPECT_THAT(scratch.read("investigations.json"), HasSubstr("MediumMale/clip#2"));
}

TEST_F(Locks, NamesThatAreNotUtf8ChangeNothingOnARerun) {
    scratch.write("clips/caf\xE9/Ani_Avatar_Girl_RunCycle.anim", unity_humanoid_clip("Run", 2, 1));
    // These two are one name in JSON.
    for (const char* name : {"t\xE9/a\xE9.json", "t\xE9/a\xE8.json"}) {
        scratch.write(name, R"({"video": "a.mp4", "body": "TallMale", "subject": {"box": [150, 95, 90, 130]},
            "landmarks": [{"name": "a", "world": [0, 0, 0]}, {"name": "b", "world": [3, 0, 4]}],
            "measure": [{"read": "hitlag"}, {"read": "timedRun", "action": "run", "between": ["a", "b"], "frames": [5, 55]}]})");
    }
    record({}, scratch / "t\xE9/a.mp4");
    const Finished first = shell("rm framewise.json && $0 init && $0 run");
    ASSERT_EQ(first.status, 0) << first.err;
    const std::string before = kept();
    EXPECT_THAT(before, HasSubstr("\"from\": \"t\uFFFD/a.mp4\""));
    const Finished frozen = shell("$0 run --frozen && $0 run && iconv -f UTF-8 -t UTF-8 out/*.md out/report.html");
    EXPECT_EQ(frozen.status, 0) << frozen.err;
    EXPECT_EQ(kept(), before);
}

}  // namespace
}  // namespace framewise
