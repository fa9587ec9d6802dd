#include "core/platform.h"

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

class Pipe {
public:
    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close_reader();
        close_writer();
    }

    [[nodiscard]] int reader() const { return ends_[0]; }
    [[nodiscard]] int writer() const { return ends_[1]; }
    void close_reader() { close_end(ends_[0]); }
    void close_writer() { close_end(ends_[1]); }

private:
    static void close_end(int& end) {
        if (end >= 0) close(end);
        end = -1;
    }

    std::array<int, 2> ends_{};
};

bool is_readable_within(int handle, int milliseconds) {
    pollfd waiting{handle, POLLIN, 0};
    return poll(&waiting, 1, milliseconds) > 0;
}

/// Until it has none: each one that dies hands its own children on to this process.
void kill_all_children() {
    do {
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
            const auto process = static_cast<pid_t>(parse_number(entry.path().filename().string()).value_or(0));
            siginfo_t about{};
            if (process > 0 && waitid(P_PID, static_cast<id_t>(process), &about, WEXITED | WNOHANG | WNOWAIT) == 0)
                kill(process, SIGKILL);
        }
    } while (wait(nullptr) > 0);
}

struct Verdict {
    int start_error = 0;
    int status = 0;
    bool was_stopped = false;
};

/// The body of a process between us and the program. It adopts every orphan, even one in a session of its own, and
/// clears up when the program ends or `lifeline` closes.
[[noreturn]] void supervise(char* const* words, int output, int lifeline, int report) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    posix_spawnattr_t own_group;
    posix_spawnattr_init(&own_group);
    posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
    pid_t program = 0;
    Verdict verdict{posix_spawnp(&program, words[0], nullptr, &own_group, words, environ)};
    while (verdict.start_error == 0 && !verdict.was_stopped && waitpid(program, &verdict.status, WNOHANG) == 0)
        verdict.was_stopped = is_readable_within(lifeline, 5);
    if (verdict.start_error == 0) kill(-program, SIGKILL);
    kill_all_children();
    _exit(write(report, &verdict, sizeof verdict) < 0 ? 1 : 0);
}

std::string signal_text(int number) {
    return fmt::format("crashed with signal {} ({})", number, sigdescr_np(number));
}

}  // namespace

bool flush_to_disk(const Path& file) {
    const int handle = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (handle < 0) return false;
    const bool flushed = fsync(handle) == 0;
    return close(handle) == 0 && flushed;
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    std::string name = (std::filesystem::temp_directory_path(error) / "framewise-XXXXXX").string();
    if (error || mkdtemp(name.data()) == nullptr)
        throw Error(name, "a temporary folder cannot be made: " +
                              (error ? error.message() : std::generic_category().message(errno)));
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

ProgramEnd run_to_its_end(std::vector<std::string> words, double most_seconds) {
    constexpr size_t kKeptBytes = 4096;
    std::vector<char*> pointers(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    Pipe output;
    Pipe lifeline;
    Pipe report;
    const pid_t supervisor = fork();
    if (supervisor < 0) return {"cannot be started: " + std::generic_category().message(errno), ""};
    if (supervisor == 0) {
        lifeline.close_writer();
        supervise(pointers.data(), output.writer(), lifeline.reader(), report.writer());
    }
    output.close_writer();
    report.close_writer();

    ProgramEnd end;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(most_seconds);
    std::array<char, kKeptBytes> bytes{};
    for (bool is_over = false; !is_over;) {
        if (std::chrono::steady_clock::now() > deadline) lifeline.close_writer();
        if (!is_readable_within(output.reader(), 50)) {
            is_over = is_readable_within(report.reader(), 0) && !is_readable_within(output.reader(), 0);
            continue;
        }
        const ssize_t count = read(output.reader(), bytes.data(), bytes.size());
        is_over = count == 0;
        end.output.append(bytes.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
        end.output.erase(0, end.output.size() - std::min(end.output.size(), kKeptBytes));
    }
    Verdict verdict;
    const bool has_reported = read(report.reader(), &verdict, sizeof verdict) > 0;
    waitpid(supervisor, nullptr, 0);
    if (verdict.start_error != 0) {
        end.fault = "cannot be started: " + std::generic_category().message(verdict.start_error);
    } else if (!has_reported) {
        end.fault = "was killed";
    } else if (verdict.was_stopped) {
        end.fault = fmt::format("timed out: it did not finish in {} s, and was stopped", number_text(most_seconds, 3));
    } else if (WIFSIGNALED(verdict.status)) {
        end.fault = signal_text(WTERMSIG(verdict.status));
    } else if (WEXITSTATUS(verdict.status) != 0) {
        end.fault = fmt::format("exited with status {}", WEXITSTATUS(verdict.status));
    }
    return end;
}

}  // namespace framewise
