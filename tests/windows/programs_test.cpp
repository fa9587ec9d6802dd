#include <gmock/gmock.h>

#include "core/platform/program.h"
#include "core/platform/windows/child_process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;

class WindowsPrograms : public testing::Test {
protected:
    WindowsPrograms() {
        std::filesystem::create_directories(actor.parent_path());
        std::filesystem::copy_file(own_executable().parent_path() / "actor.exe", actor);
    }

    [[nodiscard]] ProgramEnd act(std::vector<std::string> words, double seconds = 60) const {
        words.insert(words.begin(), actor.string());
        return run_to_its_end(words, seconds);
    }

    [[nodiscard]] bool sleeper_ends_within(DWORD milliseconds) const {
        const Handle sleeper = owned(OpenProcess(SYNCHRONIZE, FALSE, std::stoul(scratch.read("sleeper"))));
        return !sleeper || WaitForSingleObject(sleeper.get(), milliseconds) == WAIT_OBJECT_0;
    }

    static constexpr DWORD kLong = 20'000;
    Scratch scratch;
    Path actor = scratch / "my ゲーム" / "actor.exe";
    std::string sleeper_file = (scratch / "sleeper").string();
};

TEST_F(WindowsPrograms, GetEachWordAsItWas) {
    const ProgramEnd end = act({"echo", "a b", "", "say \"hi\"", R"(C:\a b\)", R"(\\"\)", "刻晴", "%PATH% & x"});
    EXPECT_EQ(end.output, R"([a b][][say "hi"][C:\a b\][\\"\][刻晴][%PATH% & x])");
    EXPECT_EQ(end.fault, "exited with status 3");
}

TEST_F(WindowsPrograms, AreFoundWithoutTheirEndingAndABatchFileActsOnNoArgument) {
    EXPECT_EQ(run_to_its_end({(actor.parent_path() / "actor").string(), "echo", "x"}, 60).output, "[x]");
    scratch.write("my ゲーム/tool.cmd", "@\"%~dp0actor.exe\" echo %*\r\n");
    const std::string tool = (actor.parent_path() / "tool").generic_string();
    EXPECT_EQ(run_to_its_end({tool, "a b", "x&echo y"}, 60).output, "[a b][x&echo y]");
    EXPECT_THAT(run_to_its_end({tool, "%PATH%"}, 60).fault, HasSubstr("a batch file cannot be given"));
    EXPECT_THAT(run_to_its_end({"no-such-engine"}, 60).fault, HasSubstr("cannot be started: No such file"));
}

TEST_F(WindowsPrograms, ThatCrashOrFloodTheirOutputAreToldOf) {
    EXPECT_EQ(act({"crash"}).fault, "crashed with exception C0000005 (access violation)");
    EXPECT_TRUE(act({"flood"}).output == std::string(kKeptOutputBytes - 3, 'x') + "end");
}

TEST_F(WindowsPrograms, LeaveNothingRunningWhenTheyEnd) {
    EXPECT_EQ(act({"leave", sleeper_file}).fault, "");
    EXPECT_TRUE(sleeper_ends_within(kLong));
}

TEST_F(WindowsPrograms, ThatHangAreStoppedWithAllThatTheyStarted) {
    EXPECT_THAT(act({"hang", sleeper_file}, 5).fault, HasSubstr("did not finish in 5 s"));
    EXPECT_TRUE(sleeper_ends_within(kLong));
}

TEST_F(WindowsPrograms, EndWithAHostThatIsKilled) {
    const Handle job = make_job();
    const Handle unused = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    const Child host = start_child({actor, L"actor host " + quoted_word(wide(sleeper_file)), job.get(), unused.get()});
    while (!std::filesystem::exists(sleeper_file))
        ASSERT_EQ(WaitForSingleObject(host.process.get(), 10), DWORD{WAIT_TIMEOUT});
    EXPECT_FALSE(sleeper_ends_within(0));
    TerminateProcess(host.process.get(), 1);
    EXPECT_TRUE(sleeper_ends_within(kLong));
}

}  // namespace
}  // namespace framewise
