#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/makers/fight.h"
#include "tests/makers/unity_text.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

/// A project of two clips and three recordings, under a name that is awkward in every way.
class Batches : public testing::Test {
protected:
    Batches() {
        write("clips/Ani_Avatar_Girl_RunCycle.anim", unity_humanoid_clip("Run", 2.83, 0.5));
        write("clips/it's 100% 跑/Ani_Avatar_Boy_RunCycle.anim", unity_humanoid_clip("Run", 3, 0.5));
        for (const int ticks : {4, 5, 6}) {
            write(fmt::format("takes/{} ➔.json", ticks),
                  fmt::format(R"({{"video": "{} ➔.mp4", "subject": {{"box": [{}]}}}})", ticks, kAttackerBox));
            record({.swings = {{30, ticks}}, .ticks = 60}, project / fmt::format("takes/{} ➔.mp4", ticks));
        }
        write("framewise.json", R"({"clips": ["clips"], "recordings": ["takes"]})");
    }

    void write(const std::string& name, const std::string& content) { write_atomically(project / name, content); }
    Finished shell(const std::string& script) { return run_shell(script, project); }
    size_t jobs_left() { return run_framewise({"run", "--list-jobs", "--json"}, project).json()["jobs"].size(); }

    /// All that a run writes but its cache.
    std::map<std::string, std::string> written() {
        std::map<std::string, std::string> hashes;
        for (const Path& file : find_files(project, {".json", ".md", ".ts", ".h", ".csv", ".html"}))
            hashes[relative_text(file, project)] = sha256_of_file(file);
        return hashes;
    }

    /// What an undisturbed run writes, which is then taken away again.
    std::map<std::string, std::string> undisturbed() {
        EXPECT_EQ(shell("$0 run --jobs 1").status, 0);
        auto hashes = written();
        shell("rm -r out locomotion.lock.json investigations.json");
        return hashes;
    }

    Scratch scratch;
    Path project = scratch / "my game's 项目 ➔";
};

TEST_F(Batches, GiveTheSameBytesAtAnyNumberOfJobsAndInAGermanLocale) {
    const auto expected = undisturbed();
    const std::string commands = "$0 run --jobs $N && $0 measure takes --jobs $N && $0 clips clips --json --jobs $N";
    ASSERT_EQ(shell("localedef -i de_DE -f UTF-8 ../de_DE.UTF-8").status, 0);
    const Finished german =
        shell("export N=7 LOCPATH=$PWD/.. LC_ALL=de_DE.UTF-8; locale decimal_point >&2; " + commands);
    EXPECT_THAT(german.err, testing::StartsWith(","));
    EXPECT_EQ(written(), expected);
    EXPECT_EQ(german.out, shell("N=1; " + commands).out);
    EXPECT_THAT(german.out, HasSubstr("Hitlag of the subject: 5"));
}

TEST_F(Batches, TheCacheGoesByContent) {
    EXPECT_EQ(jobs_left(), 5);
    ASSERT_EQ(shell("$0 run").status, 0);
    EXPECT_EQ(jobs_left(), 0);
    shell(
        "touch takes/*; mv 'takes/4 ➔.mp4' takes/other.mp4; sed -i 's/4 ➔/other/' 'takes/4 ➔.json'; mv takes/4*.json "
        "takes/other.json");
    EXPECT_EQ(jobs_left(), 0);
    // The same size, and its time put back.
    shell("F=clips/Ani_Avatar_Girl_RunCycle.anim; cp -p $F was; sed 's/2.83/2.93/' was > $F; touch -r was $F");
    shell("sed -i s/150/151/ takes/other.json");
    EXPECT_EQ(jobs_left(), 2);
    EXPECT_THAT(shell("$0 run").out, HasSubstr("5.43 clip"));
}

TEST_F(Batches, ADamagedCacheIsMadeAgain) {
    ASSERT_EQ(shell("$0 run").status, 0);
    const auto expected = written();
    for (const char* damage :
         {"truncate -s 40 $F", ": > $F", "printf x | dd of=$F bs=1 seek=200 conv=notrunc", "cp out/cache/hashes $F",
          "printf xx | dd of=$F bs=1 seek=$(($(stat -c %s $F) - 99)) conv=notrunc"}) {
        shell(fmt::format("for F in $(find out/cache -type f); do {}; done", damage));
        EXPECT_EQ(shell("$0 run").status, 0) << damage;
        EXPECT_EQ(written(), expected) << damage;
    }
}

TEST_F(Batches, GnuParallelFillsTheCacheAndALastRunGathersIt) {
    const auto expected = undisturbed();
    const Finished finished = shell(
        "$0 run --list-jobs > ../jobs && cd / && HOME=$OLDPWD/.. parallel --halt now,fail=1 < \"$OLDPWD/../jobs\"");
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(jobs_left(), 0);
    EXPECT_FALSE(exists(project / "investigations.json"));
    EXPECT_EQ(shell("$0 run").status, 0);
    EXPECT_EQ(written(), expected);
    EXPECT_EQ(shell("$0 run --job clips:9:a").status, 2);
}

TEST_F(Batches, ARunThatWasKilledResumes) {
    const auto expected = undisturbed();
    shell("$0 run --jobs 1 & until [ $(ls out/cache/*/* | wc -l) -ge 3 ]; do sleep 0.01; done; kill -9 $!; wait");
    EXPECT_LE(jobs_left(), 2);
    EXPECT_EQ(shell("$0 run").status, 0);
    EXPECT_EQ(written(), expected);
}

TEST_F(Batches, RunsAtOnceAndAFullDiskDamageNothing) {
    const auto expected = undisturbed();
    EXPECT_EQ(shell("$0 run & A=$!; $0 run & B=$!; $0 run && wait $A && wait $B").status, 0);
    EXPECT_EQ(written(), expected);

    // A limit on a file's size fails a write part way, as a full disk does.
    write("clips/Ani_Avatar_Lady_RunCycle.anim", unity_humanoid_clip("Run", 3, 0.5));
    const Finished full = shell("trap '' XFSZ; ulimit -f 8; $0 run");
    EXPECT_EQ(full.status, 2);
    EXPECT_THAT(full.err, HasSubstr("cannot be written"));
    std::filesystem::remove(project / "clips/Ani_Avatar_Lady_RunCycle.anim");
    EXPECT_EQ(written(), expected);
    EXPECT_EQ(shell("find . -name '*.tmp'").out, "");
}

TEST_F(Batches, InitWritesAProjectThatRunsAndSaysWhatIsMissing) {
    write("data/moves.csv", "Move,Startup,Recovery\nJab,4,8\n");
    write("data/prices.csv", "Name,Duration\nTea,4\n");
    write("takes/game.ts", "export const a = 1;\n");
    const Finished finished = shell("rm framewise.json takes/6*.json; $0 init");
    EXPECT_THAT(finished.out,
                testing::AllOf(HasSubstr("Found 2 recordings"), HasSubstr("a spec for 1 video"),
                               HasSubstr("every clip of TallMale"), HasSubstr("no clip Ani_Avatar_Girl_WalkCycle")));
    EXPECT_EQ(
        JsonView::read(project / "framewise.json").raw().dump(),
        R"({"format":1,"profile":"genshin","clips":["clips"],"recordings":["takes"],"sheets":["data/moves.csv"]})");
    EXPECT_EQ(shell("$0 run").status, 0);
    const Path schema = source_file("docs/schemas/project.schema.json");
    EXPECT_EQ(run_program({"/usr/bin/python3", "-m", "jsonschema", "-i", "framewise.json", schema}, project).status, 0);
    EXPECT_THAT(shell("$0 init").err, HasSubstr("it exists already"));
    EXPECT_EQ(shell("$0 init --sample ../sample && $0 check --table ../sample/locomotion.lock.json").status, 0);
}

TEST(LongWork, ShowsItsProgressOnlyOnATerminal) {
    const std::string measure = "$0 measure " + source_file("recordings/takes/jump.json").string();
    EXPECT_THAT(run_shell("script -qc \"" + measure + "\" /dev/null", ".").out,
                testing::ContainsRegex("Measuring 1 recording .*%, [0-9]+.* left"));
    EXPECT_EQ(run_shell(measure, ".").err, "");
}

TEST(LongVideos, AreDecodedOnlyRoundTheirWindowsWithTheSameResult) {
    const Scratch scratch;
    const Path once = record({.acts = {{15, 60}}, .hud = Hud{.busy = {{15, 60}}}}, scratch / "once.mp4");
    for (const char* name : {"long.mp4", "long.mkv"}) {
        run_ffmpeg("-stream_loop 15", once, "-c copy", scratch / name);
        const auto measure = [&](const std::string& more) {
            const Path spec =
                scratch.write("spec.json", fmt::format(R"({{"video": "{}", "subject": {{"frame": 980, "box": [{}]}}, {},
                "measure": [{{"read": "hitlag", "frames": [985, 1050]}}, {{"read": "move", "busy": "busy", "frames": [985, 1050]}}{}]}})",
                                                       name, kAttackerBox, kHudCues, more));
            return run_framewise({"measure", spec, "--json"}).json()["recordings"].at(0);
        };
        const Json part = measure("");
        const Json whole = measure(R"(, {"read": "cues"})");
        EXPECT_EQ(part["capture"]["decoded"], Json({740, 1650}));
        EXPECT_EQ(whole["capture"]["decoded"], Json({0, 2240}));
        EXPECT_EQ(part["capture"]["frames"], 2240);
        ASSERT_EQ(part["hitlag"].size(), 1);
        EXPECT_EQ(Json({part["hitlag"][0]["start"], part["hitlag"][0]["ticks"]}), Json({1010, 6}));
        EXPECT_EQ(part["moves"], whole["moves"]);
    }
}

}  // namespace
}  // namespace framewise
