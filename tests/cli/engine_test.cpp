#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "locomotion/table/table_file.h"
#include "tests/makers/published_table.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

class Engines : public testing::Test {
protected:
    Engines() { scratch.write("locomotion.lock.json", R"({"bodies": {"<a & b>": {"runSpeed": 5, "swimSpeed": 2}}})"); }

    Finished check(const std::string& engine, std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"check", "--engine", engine});
        return run_framewise(more, scratch.folder());
    }

    static std::string node(const Path& script) { return "node '" + script.string() + "' {trials} {traces}"; }

    /// An engine that runs at 5 m/s and cannot swim, and whose traces pass through `spoil`.
    std::string runner(const std::string& spoil = "") {
        return node(scratch.write("an engine.cjs", R"(const fs = require('fs'); console.log('last words');
            let traces = JSON.parse(fs.readFileSync(process.argv[2])).trials.map(({id, steps, needs}) => needs.includes('swim')
                ? {id, unsupported: true} : {id, position: Array.from({length: steps}, (_, i) => [0, 0, -5 * i / 60])});
            let text = () => JSON.stringify({traces});)" +
                                                       spoil + "; fs.writeFileSync(process.argv[3], text());"));
    }

    Scratch scratch;
};

TEST_F(Engines, WhatIsUnsupportedIsSkippedUnlessRequiredAndNothingCheckedIsNoPass) {
    EXPECT_EQ(check(runner(), {"--junit", "checks.xml", "--keep-trials", "kept"}).status, 0);
    EXPECT_THAT(scratch.read("checks.xml"), HasSubstr(R"(tests="2" failures="0" errors="0" skipped="1")"));
    EXPECT_THAT(scratch.read("checks.xml"), HasSubstr(R"(classname="&#60;a &#38; b&#62;" name="runSpeed")"));
    EXPECT_FALSE(Json::parse(scratch.read("kept/trials-1.json")).contains("table"));
    EXPECT_THAT(check(runner(), {"--require", "swimSpeed"}).err,
                HasSubstr("required, but the engine does not support"));
    EXPECT_EQ(
        check(runner("traces = traces.map(({id}) => ({id, unsupported: true}))"), {"--junit", "checks.xml"}).status, 1);
    EXPECT_THAT(scratch.read("checks.xml"), HasSubstr("nothing could be checked"));
}

TEST_F(Engines, TheRightSpeedOfAnImplausibleBodyIsNoPass) {
    const Finished finished = check(runner("traces[0].position.forEach((at, i) => { at[1] = -i * i / 360; })"));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err,
                HasSubstr("not measured: in the trial <a & b>/run, at 0.1 s the body goes through the floor"));
}

TEST_F(Engines, AFaultIsAnErrorWithTheEndOfTheOutput) {
    for (const auto& [spoil, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"process.exit(3)", "exited with status 3"},
             {"process.exit(0)", "wrote no traces"},
             {"traces.shift()", "/run is missing"},
             {"traces.push(traces[0])", "two traces of"},
             {"traces[0].position.pop()", "is too short"},
             {"traces[0].position[7][1] = NaN", "not a finite number at step 7"},
             {"text = () => JSON.stringify({traces}).replace('[[0,', '[[-Infinity,')", "not a finite number at step 0"},
             {"text = () => JSON.stringify({traces}).slice(0, 99)", "cut short"}}) {
        const Finished finished = check(runner(spoil), {"--junit", "checks.xml"});
        EXPECT_EQ(finished.status, 2) << spoil;
        EXPECT_THAT(finished.err, testing::AllOf(HasSubstr(cause), HasSubstr("  | last words")));
        EXPECT_THAT(scratch.read("checks.xml"), HasSubstr("failures=\"1\""));
    }
    EXPECT_THAT(check("no-such-engine {trials} {traces}").err, HasSubstr("cannot be started: No such file"));
    EXPECT_THAT(check("echo $HOME; touch made {trials} {traces}").err, HasSubstr("| $HOME; touch made"));
}

TEST_F(Engines, OneThatIsKilledIsAnError) {
    const Finished finished = check(runner("process.kill(process.pid, 'SIGTERM')"));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("signal 15"), HasSubstr("  | last words")));
}

TEST_F(Engines, OneThatHangsIsStoppedWithAllThatItStarted) {
    const std::string engine = "sh -c 'setsid sleep 600 & echo $! $$ > pids; exec sleep 600'";
    const auto expect_all_gone = [&] {
        std::istringstream pids(scratch.read("pids"));
        int count = 0;
        for (pid_t pid = 0; pids >> pid; ++count) EXPECT_NE(kill(pid, 0), 0);
        EXPECT_EQ(count, 2);
    };
    EXPECT_THAT(check(engine, {"--engine-timeout", "1"}).err, HasSubstr("did not finish in 1 s"));
    expect_all_gone();
    // And if framewise itself is killed.
    std::filesystem::remove(scratch / "pids");
    run_program({"sh", "-c", R"(TMPDIR=. "$0" check --engine "$1" & until [ -s pids ]; do sleep 0.05; done; kill -9 $!
                    for pid in $(cat pids); do timeout 20 tail --pid=$pid -s 0.05 -f /dev/null; done)",
                 FRAMEWISE_BINARY, engine},
                scratch.folder());
    expect_all_gone();
}

TEST_F(Engines, OneOfAnotherMakePassesEveryTrialThatItSupports) {
    scratch.write("locomotion.lock.json", json_text(table_json(published_table())));
    const Finished finished = check(node(source_file("tests/adapters/point_engine.mjs")), {"--send-table"});
    EXPECT_THAT(finished.out, HasSubstr("124 pass, 0 fail, 10 skipped")) << finished.err;
}

TEST_F(Engines, TheRapierExamplePassesUntilOneOfItsConstantsGoesStale) {
    const std::string fields =
        "walkSpeed,runSpeed,sprintSpeed,jumpHeight,gravity,glideForwardSpeed,glideSinkSpeed,glideMinHeight,stepHeight,"
        "maxWalkableSlope";
    const std::vector<std::string> words{"--json", "--table", source_file("adapters/rapier/locomotion.lock.json"),
                                         "--require", fields};
    const Finished sound = check(node(source_file("adapters/dist/rapier/adapter.js")), words);
    EXPECT_EQ(sound.status, 0) << sound.err;

    std::filesystem::copy(source_file("adapters/dist"), scratch / "dist", std::filesystem::copy_options::recursive);
    std::filesystem::create_directory_symlink(source_file("node_modules"), scratch / "node_modules");
    scratch.write("package.json", R"({"type": "module"})");
    scratch.write("dist/rapier/constants.js",
                  with_replaced(scratch.read("dist/rapier/constants.js"), "runSpeed: 5.33", "runSpeed: 5.25"));
    const Finished stale = check(node(scratch / "dist/rapier/adapter.js"), words);
    EXPECT_EQ(stale.status, 1);
    EXPECT_EQ(std::ranges::count(stale.err, '\n'), 1) << stale.err;
    EXPECT_THAT(stale.err, HasSubstr("MediumMale runSpeed: expected 5.33 ± 0.032 m/s (published), measured 5.2"));
}

}  // namespace
}  // namespace framewise
