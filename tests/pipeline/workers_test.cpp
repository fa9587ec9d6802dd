// The workers here are this test program, started again, as they are for any program that links the library.
#include <array>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <unistd.h>
#ifdef _WIN32
#include "core/platform/windows/win32.h"
// It needs windows.h first.
#include <tlhelp32.h>
#else
#include <sys/wait.h>
#endif

#include "core/platform/program.h"
#include "core/worker_pool.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

#ifdef _WIN32
constexpr const char* kCrash = "access violation";

void crash() {
    RaiseException(STATUS_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, nullptr);
}

/// `clock` there tells the time of day.
double cpu_seconds_so_far() {
    std::array<FILETIME, 4> times{};
    GetThreadTimes(GetCurrentThread(), times.data(), &times[1], &times[2], &times[3]);
    return 1e-7 * (times[2].dwLowDateTime + times[3].dwLowDateTime);
}

bool has_children() {
    const Handle all = owned(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W process{};
    process.dwSize = sizeof process;
    for (BOOL more = Process32FirstW(all.get(), &process); more; more = Process32NextW(all.get(), &process)) {
        if (process.th32ParentProcessID == GetCurrentProcessId() && own_executable().filename() == process.szExeFile)
            return true;
    }
    return false;
}
#else
constexpr const char* kCrash = "signal 11";

void crash() {
    raise(SIGSEGV);
}

double cpu_seconds_so_far() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

bool has_children() {
    return waitpid(-1, nullptr, WNOHANG) >= 0;
}
#endif

const std::string made_before_main(40, 'x');

std::mutex& shared_lock() {
    static std::mutex mutex;
    return mutex;
}

void spin_for(double cpu_seconds, const Progress& progress) {
    const double until = cpu_seconds_so_far() + cpu_seconds;
    while (cpu_seconds_so_far() < until) progress(0.5);
}

/// Each request names a way to behave. Any other is sent back.
std::string obey_test_request(const std::string& request, const Progress& progress) {
    static bool is_spoilt = false;
    if (request == "crash" || is_spoilt) crash();
    if (request == "throw") throw std::length_error("too long");
    if (request == "exit") _exit(7);
    if (request == "spoil") is_spoilt = true;
    if (request == "loop") spin_for(1e3, progress);
    if (request == "toil") spin_for(0.4, progress);
    if (request == "lock") const std::scoped_lock lock(shared_lock());
    if (request == "grow") {
        const std::vector<std::string> hoard(200, std::string(kMebibyte, 'x'));
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
    if (request == "half") progress(0.5);
    if (request == "hang") {
        progress(0.5);
        std::this_thread::sleep_for(std::chrono::hours(1));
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
                ElementsAre(HasSubstr(kCrash), HasSubstr("limit of 1 s"), HasSubstr("limit of 64 MiB"),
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

TEST(Workers, AreStartedFromSeveralThreadsWhileAnotherHoldsALock) {
    const std::scoped_lock held(shared_lock());
    std::array<std::vector<std::string>, 3> ends;
    {
        std::vector<std::jthread> threads;
        for (auto& own : ends) threads.emplace_back([&own] { own = ends_of({{"lock"}, {"crash"}, {"lock"}}, 2); });
    }
    EXPECT_THAT(ends, testing::Each(ElementsAre("lock", HasSubstr(kCrash), "lock")));
}

#ifndef _WIN32
std::vector<void (*)(int)> signal_handlers() {
    std::vector<void (*)(int)> handlers;
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        handlers.push_back(action.sa_handler);
    }
    return handlers;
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
        EXPECT_THAT(ends_of({{"one"}, {"crash"}, {"toil"}}, 2, look), ElementsAre("one", HasSubstr(kCrash), "toil"));
        const ProgramEnd end = run_to_its_end({"sh", "-c", "echo \"[$0]\"; exit 3", ""}, 60);
        EXPECT_EQ(end.fault + ": " + end.output, "exited with status 3: []\n");
        EXPECT_EQ(signal_handlers(), before);
        signal(SIGCHLD, usual);
    }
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
#endif

}  // namespace
}  // namespace framewise
