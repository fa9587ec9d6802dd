// The workers here are this test program, started again, as they are for any program that links the library.
#include <array>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/platform/program.h"
#include "core/worker_pool.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string made_before_main(40, 'x');

std::mutex& shared_lock() {
    static std::mutex mutex;
    return mutex;
}

void spin_for(double cpu_seconds, const Progress& progress) {
    const auto until = static_cast<double>(std::clock()) + cpu_seconds * CLOCKS_PER_SEC;
    while (static_cast<double>(std::clock()) < until) progress(0.5);
}

/// Each request names a way to behave. Any other is sent back.
std::string obey_test_request(const std::string& request, const Progress& progress) {
    static bool is_spoilt = false;
    if (request == "crash" || is_spoilt) raise(SIGSEGV);
    if (request == "throw") throw std::length_error("too long");
    if (request == "exit") _exit(7);
    if (request == "spoil") is_spoilt = true;
    if (request == "loop") spin_for(1e3, progress);
    if (request == "toil") spin_for(0.4, progress);
    if (request == "lock") const std::scoped_lock lock(shared_lock());
    if (request == "grow") {
        const std::vector<std::string> hoard(200, std::string(kMebibyte, 'x'));
        pause();
    }
    if (request == "half") progress(0.5);
    if (request == "hang") {
        progress(0.5);
        pause();
    }
    if (request == "constructed") return std::to_string(made_before_main.size());
    return request == "pid" ? std::to_string(getpid()) : request;
}

FRAMEWISE_WORK(kTestWork, obey_test_request)

/// Each job's fault, or else its result.
std::vector<std::string> ends_of(const std::vector<WorkerJob>& jobs, unsigned at_once, const Progress& progress = {}) {
    std::vector<std::string> ends(jobs.size());
    run_in_workers(
        kTestWork, jobs, at_once, [&](size_t i, const WorkerEnd& end) { ends[i] += end.fault + end.result; }, progress);
    return ends;
}

bool has_children() {
    return waitpid(-1, nullptr, WNOHANG) >= 0;
}

std::vector<void (*)(int)> signal_handlers() {
    std::vector<void (*)(int)> handlers;
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        handlers.push_back(action.sa_handler);
    }
    return handlers;
}

TEST(Workers, ThatCrashLoopOrGrowCostOnlyTheirOwnJob) {
    const std::string large = std::string(3 * kMebibyte, '\0') + "end";
    const std::vector<std::string> ends = ends_of({{"crash"},
                                                   {"loop", {.cpu_seconds = 1}},
                                                   {"grow", {.bytes = 64 * kMebibyte}},
                                                   {"throw"},
                                                   {"exit"},
                                                   {""},
                                                   {large}},
                                                  3);
    EXPECT_THAT(std::vector(ends.begin(), ends.end() - 1),
                ElementsAre(HasSubstr("signal 11"), HasSubstr("limit of 1 s"), HasSubstr("limit of 64 MiB"),
                            "failed: too long", "ended with status 7", ""));
    EXPECT_TRUE(ends.back() == large);
    EXPECT_FALSE(has_children());
}

TEST(Workers, EachTakeManyJobsAndOneThatDiesIsReplaced) {
    const std::vector<std::string> many = ends_of(std::vector<WorkerJob>(200, {"pid"}), 2);
    EXPECT_EQ(std::set(many.begin(), many.end()).size(), 2);
    const std::vector<std::string> pids = ends_of({{"pid"}, {"pid"}, {"crash"}, {"pid"}}, 1);
    EXPECT_NE(pids[0], std::to_string(getpid()));
    EXPECT_EQ(pids[1], pids[0]);
    EXPECT_NE(pids[3], pids[0]);
}

TEST(Workers, DoNotBlameAJobForWhatEarlierOnesDid) {
    EXPECT_THAT(ends_of({{"spoil"}, {"sound"}}, 1), ElementsAre("spoil", "sound"));
    EXPECT_THAT(ends_of(std::vector<WorkerJob>(3, {"toil", {.cpu_seconds = 1}}), 1), testing::Each("toil"));
}

TEST(Workers, TellTheirProgressAndEndIfItThrows) {
    const Progress stop = [](double share) {
        if (share == 0.75) throw std::range_error("enough");
    };
    EXPECT_THROW(ends_of({{"done"}, {"hang"}}, 2, stop), std::range_error);
    EXPECT_FALSE(has_children());
    EXPECT_THROW(ends_of({{"done"}, {"half"}}, 0, stop), std::range_error);
}

TEST(Workers, AreNotStartedForWorkInThisProcess) {
    EXPECT_THAT(ends_of({{"pid"}, {"throw"}}, 0), ElementsAre(std::to_string(getpid()), "failed: too long"));
}

TEST(Workers, LeaveTheHostsSignalHandlersAloneWhateverItDoesWithItsChildren) {
    void (*const reap_all)(int) = [](int) {
        while (waitpid(-1, nullptr, WNOHANG) > 0) {
        }
    };
    for (const auto handler : {SIG_IGN, reap_all}) {
        const auto usual = signal(SIGCHLD, handler);
        const auto before = signal_handlers();
        const Progress look = [&](double) { EXPECT_EQ(signal_handlers(), before); };
        EXPECT_THAT(ends_of({{"one"}, {"crash"}, {"toil"}}, 2, look),
                    ElementsAre("one", HasSubstr("signal 11"), "toil"));
        const ProgramEnd end = run_to_its_end({"sh", "-c", "echo \"[$0]\"; exit 3", ""}, 60);
        EXPECT_EQ(end.fault + ": " + end.output, "exited with status 3: []\n");
        EXPECT_EQ(signal_handlers(), before);
        signal(SIGCHLD, usual);
    }
}

TEST(Workers, AreStartedFromSeveralThreadsWhileAnotherHoldsALock) {
    const std::scoped_lock held(shared_lock());
    std::array<std::vector<std::string>, 3> ends;
    {
        std::vector<std::jthread> threads;
        for (auto& own : ends) threads.emplace_back([&own] { own = ends_of({{"lock"}, {"crash"}, {"lock"}}, 2); });
    }
    EXPECT_THAT(ends, testing::Each(ElementsAre("lock", HasSubstr("signal 11"), "lock")));
}

TEST(Workers, RunNoneOfTheHostsStaticConstructors) {
    EXPECT_THAT(ends_of({{"constructed"}}, 0), ElementsAre("40"));
    EXPECT_THAT(ends_of({{"constructed"}}, 1), ElementsAre("0"));
}

// Nor do they run the library's. An object that needs one starts as zeros, or has a guard, outside any function.
TEST(Workers, FindNoGlobalOfTheLibraryUnconstructed) {
    const auto globals_in = [](const std::string& files) {
        const Finished symbols =
            run_shell("nm " + files + " | grep -E ' [bB] _ZN9framewise| _ZGVN9framewise' | c++filt",
                      Path(FRAMEWISE_BINARY).parent_path());
        return symbols.out + symbols.err;
    };
    EXPECT_THAT(globals_in("/proc/" + std::to_string(getpid()) + "/exe"), HasSubstr("made_before_main"));
    EXPECT_EQ(globals_in("*/libframewise_*.a"), "") << "Make each constexpr, or a static inside a function.";
}

TEST(Workers, DieWithACommandThatIsKilled) {
    // The worker is stopped first, so that it cannot end by itself.
    const Finished finished = run_shell(R"($0 measure recordings/takes/jump.json & HOST=$!
        until WORKER=$(grep -l "^PPid:.$HOST$" /proc/[0-9]*/status 2>/dev/null | cut -d/ -f3); grep -qs avformat /proc/$WORKER/maps; do sleep 0.02; done
        kill -STOP $WORKER; kill -9 $HOST
        timeout 20 sh -c "while grep -qs '^State:.[^Z]' /proc/$WORKER/status; do sleep 0.02; done" || { kill -9 $WORKER; exit 1; })",
                                        source_file(""));
    EXPECT_EQ(finished.status, 0) << finished.err;
}

}  // namespace
}  // namespace framewise
