// A supervisor stands between the host and the program. It adopts every orphan, even one in a session of its own, and
// kills them all when the program ends, the time is up or the host is gone.
#include "core/platform/program.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/platform/helper_process.h"
#include "core/text.h"

namespace framewise {
namespace {

constexpr const char* kRole = "supervisor";
/// How soon the program's end is noticed.
constexpr int kWatchMilliseconds = 5;

/// Each word ends in a NUL, which no argument can hold.
std::string joined_words(const std::vector<std::string>& words) {
    std::string bytes;
    for (const std::string& word : words) bytes.append(word.c_str()).push_back('\0');
    return bytes;
}

std::vector<char*> words_in(std::string& bytes) {
    std::vector<char*> words;
    for (size_t start = 0; start < bytes.size(); start = bytes.find('\0', start) + 1) words.push_back(&bytes[start]);
    words.push_back(nullptr);
    return words;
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

/// False if there was nothing to read.
bool keep_the_end(int handle, std::string& output) {
    std::array<char, kKeptOutputBytes> bytes{};
    const ssize_t count = read(handle, bytes.data(), bytes.size());
    output.append(bytes.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
    output.erase(0, output.size() - std::min(output.size(), kKeptOutputBytes));
    return count > 0;
}

/// In a process group of its own. Gives 0, or an error's number.
int spawn_program(char* const* words, int output, pid_t& program) {
    posix_spawn_file_actions_t handles;
    posix_spawn_file_actions_init(&handles);
    posix_spawn_file_actions_adddup2(&handles, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&handles, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&handles, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t own_group;
    posix_spawnattr_init(&own_group);
    posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&program, words[0], &handles, &own_group, words, environ);
    posix_spawnattr_destroy(&own_group);
    posix_spawn_file_actions_destroy(&handles);
    return error;
}

/// Any word from the host stops the program, as does the channel's closing.
ProgramEnd watch_program(char* const* words, const Channel& host) {
    std::array<int, 2> pipe{};
    pid_t program = 0;
    const int error = pipe2(pipe.data(), O_CLOEXEC) == 0 ? spawn_program(words, pipe[1], program) : errno;
    if (error != 0) return {"cannot be started: " + std::generic_category().message(error)};
    fcntl(pipe[0], F_SETFL, O_NONBLOCK);
    ProgramEnd end;
    int status = 0;
    while (!end.timed_out && waitpid(program, &status, WNOHANG) == 0) {
        std::array<pollfd, 2> handles{{{host.handle(), POLLIN, 0}, {pipe[0], POLLIN, 0}}};
        poll(handles.data(), handles.size(), kWatchMilliseconds);
        end.timed_out = handles[0].revents != 0;
        keep_the_end(pipe[0], end.output);
    }
    kill(-program, SIGKILL);
    kill_all_children();
    while (keep_the_end(pipe[0], end.output)) {
    }
    if (end.timed_out) return end;
    if (WIFSIGNALED(status)) {
        end.fault = crash_text(WTERMSIG(status));
    } else if (WEXITSTATUS(status) != 0) {
        end.fault = fmt::format("exited with status {}", WEXITSTATUS(status));
    }
    return end;
}

/// It answers with the fault, a NUL and the output: as a `Failure` if it was told to stop.
void supervise(const Channel& host) {
    std::optional<Message> request = host.receive();
    if (!request) return;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const ProgramEnd end = watch_program(words_in(request->bytes).data(), host);
    host.send(end.timed_out ? MessageKind::Failure : MessageKind::Result, end.fault + '\0' + end.output);
}

FRAMEWISE_HELPER(start_supervisor, kRole, WhenOrphaned::ClearsUp, supervise)

}  // namespace

ProgramEnd run_to_its_end(const std::vector<std::string>& words, double most_seconds) {
    using Clock = std::chrono::steady_clock;
    if (!can_start_helpers()) return {"cannot be started from a plug-in or a set-user-ID program"};
    HelperProcess supervisor(kRole);
    // The program's time starts once the supervisor has.
    if (!supervisor.receive()) return {supervisor.cause_of_death()};
    supervisor.channel().send(MessageKind::Request, joined_words(words));
    const auto deadline = Clock::now() + std::chrono::duration<double>(most_seconds);
    while (!wait_for_any({supervisor.channel()}, std::chrono::milliseconds(kWatchMilliseconds)).front()) {
        if (Clock::now() < deadline) continue;
        supervisor.channel().send(MessageKind::Request, {});
        break;
    }
    const std::optional<Message> answer = supervisor.receive();
    if (!answer) return {"was killed"};
    const size_t gap = answer->bytes.find('\0');
    ProgramEnd end{answer->bytes.substr(0, gap), answer->bytes.substr(gap + 1), answer->kind == MessageKind::Failure};
    if (end.timed_out) end.fault = timeout_text(most_seconds);
    return end;
}

std::string shell_word(const std::string& path) {
    return "'" + with_replaced(path, "'", "'\\''") + "'";
}

}  // namespace framewise
