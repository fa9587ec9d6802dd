#include "core/platform/helper_process.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace framewise {
namespace {

/// Where a helper finds its end of the channel.
constexpr int kChannelHandle = 3;

/// Gives 0, or an error's number.
int spawn_helper(const char* role, int channel, pid_t& process) {
    posix_spawn_file_actions_t handles;
    posix_spawn_file_actions_init(&handles);
    posix_spawn_file_actions_adddup2(&handles, channel, kChannelHandle);
    posix_spawn_file_actions_addclosefrom_np(&handles, kChannelHandle + 1);
    posix_spawnattr_t signals;
    posix_spawnattr_init(&signals);
    posix_spawnattr_setflags(&signals, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigset_t set;
    sigemptyset(&set);
    posix_spawnattr_setsigmask(&signals, &set);
    sigaddset(&set, SIGCHLD);
    posix_spawnattr_setsigdefault(&signals, &set);
    std::array<std::string, 3> words{"framewise", kHelperMarker, role};
    const std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data(), nullptr};
    // This link leads to the running build even once the file has been replaced, so both ends speak alike.
    const int error = posix_spawn(&process, "/proc/self/exe", &handles, &signals, pointers.data(), environ);
    posix_spawnattr_destroy(&signals);
    posix_spawn_file_actions_destroy(&handles);
    return error;
}

void report_crash(int signal) {
    const auto number = static_cast<char>(signal);
    Channel(kChannelHandle).send(MessageKind::Crashed, {&number, 1});
    raise(signal);
}

/// A host that ignores SIGCHLD, or reaps every child itself, never sees a helper's status. So the helper tells it.
void report_crashes() {
    // A stack of its own, since the crash may be of a full one.
    static std::array<char, size_t{1} << 16> room;
    const stack_t stack{room.data(), 0, room.size()};
    stack_t present{};
    if (sigaltstack(nullptr, &present) == 0 && present.ss_flags == SS_DISABLE) sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_handler = report_crash;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
        struct sigaction before{};  // A sanitizer's handler has more to say, and stays.
        if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(signal, &action, nullptr);
    }
}

const void* image_holding(const void* address) {
    Dl_info about{};
    return dladdr(address, &about) == 0 ? nullptr : about.dli_fbase;
}

/// The status that it ended with, unless the host has let that be lost.
std::optional<int> stop(pid_t& running) {
    const pid_t process = std::exchange(running, 0);
    if (process == 0) return std::nullopt;
    int status = 0;
    pid_t ended = waitpid(process, &status, WNOHANG);
    // Only while it is still our child: once the host has reaped it, its number may be another process's.
    if (ended == 0) {
        kill(process, SIGKILL);
        do {
            ended = waitpid(process, &status, 0);
        } while (ended < 0 && errno == EINTR);
    }
    return ended > 0 ? std::optional(status) : std::nullopt;
}

}  // namespace

struct HelperProcess::Running {
    pid_t process = 0;
};

HelperProcess::HelperProcess(const char* role) : running_(std::make_unique<Running>()) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        fail_to_start(std::generic_category().message(errno));
    const int error = spawn_helper(role, ends[1], running_->process);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        fail_to_start(std::generic_category().message(error));
    }
    channel_ = Channel(ends[0]);
}

HelperProcess::~HelperProcess() {
    stop(running_->process);
    close(channel_.handle());
}

std::string HelperProcess::how_it_ended() {
    const std::optional<int> status = stop(running_->process);
    if (crash_signal_ != 0) return crash_text(crash_signal_);
    if (!status) return "was killed";
    return WIFSIGNALED(*status) ? crash_text(WTERMSIG(*status))
                                : fmt::format("ended with status {}", WEXITSTATUS(*status));
}

double HelperProcess::cpu_seconds() const {
    clockid_t clock{};
    timespec spent{};
    if (clock_getcpuclockid(running_->process, &clock) != 0 || clock_gettime(clock, &spent) != 0) return 0;
    return static_cast<double>(spent.tv_sec) + 1e-9 * static_cast<double>(spent.tv_nsec);
}

std::uintmax_t HelperProcess::private_bytes() const {
    std::uintmax_t all = 0;
    std::uintmax_t resident = 0;
    std::uintmax_t of_files = 0;
    std::ifstream(fmt::format("/proc/{}/statm", running_->process)) >> all >> resident >> of_files;
    return (resident - std::min(of_files, resident)) * static_cast<std::uintmax_t>(getpagesize());
}

bool can_start_helpers() {
    static const bool can = getauxval(AT_SECURE) == 0 && image_holding(reinterpret_cast<void*>(getauxval(AT_ENTRY))) ==
                                                             image_holding(reinterpret_cast<void*>(&report_crash));
    return can;
}

std::string crash_text(int signal) {
    const char* const name = sigdescr_np(signal);
    return fmt::format("crashed with signal {} ({})", signal, name != nullptr ? name : "unnamed");
}

void play_role_if_asked(int count, char** words, const char* role, WhenOrphaned fate, void (*play)(const Channel&)) {
    if (count != 3 || std::strcmp(words[1], kHelperMarker) != 0 || std::strcmp(words[2], role) != 0) return;
    if (!can_start_helpers()) return;
    const std::ios_base::Init streams;
    prctl(PR_SET_NAME, "framewise");
    fcntl(kChannelHandle, F_SETFD, FD_CLOEXEC);
    if (fate == WhenOrphaned::Dies) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const rlimit no_core{0, 0};
        setrlimit(RLIMIT_CORE, &no_core);
    } else {
        setsid();  // Out of reach of a signal to the host's group, such as Ctrl+C.
    }
    report_crashes();
    const Channel channel(kChannelHandle);
    // This fails if the host died before the lines above could take effect.
    if (!channel.send(MessageKind::Started, {})) _exit(1);
    play(channel);
    _exit(0);
}

}  // namespace framewise
