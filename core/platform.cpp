#include "core/platform.h"

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <list>
#include <memory>
#include <utility>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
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

class Worker {
public:
    Worker(size_t number, const WorkerJob& job) : index(number), limits_(job.limits) {
        void* shared = mmap(nullptr, sizeof *share_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (shared == MAP_FAILED) throw std::bad_alloc();
        share_ = new (shared) std::atomic<double>(0);
        const pid_t parent = getpid();
        process_ = fork();
        if (process_ < 0) throw std::system_error(errno, std::generic_category(), "a worker cannot be started");
        if (process_ == 0) work(job, parent);
        pipe_.close_writer();
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() {
        if (process_ > 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
        munmap(share_, sizeof *share_);
    }

    [[nodiscard]] int handle() const { return pipe_.reader(); }
    [[nodiscard]] double share() const { return *share_; }

    /// False once it has written all that it will.
    bool read_some() {
        std::array<char, size_t{1} << 16> bytes;
        const ssize_t count = read(handle(), bytes.data(), bytes.size());
        result_.append(bytes.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
        return count > 0 || (count < 0 && errno == EINTR);
    }

    /// By what it has touched, and not by a limit on its addresses, of which a sanitizer reserves terabytes.
    void hold_to_its_memory() {
        if (limits_.bytes == 0 || private_bytes(process_) <= limits_.bytes + private_bytes(getpid())) return;
        is_too_large_ = true;
        kill(process_, SIGKILL);
    }

    WorkerEnd finish() {
        int status = 0;
        waitpid(std::exchange(process_, 0), &status, 0);
        if (is_too_large_)
            return {"", fmt::format("took more than the limit of {} MiB of memory", limits_.bytes / kMebibyte)};
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
            return {"", fmt::format("took more than the limit of {} s", limits_.cpu_seconds)};
        if (WIFSIGNALED(status)) return {"", signal_text(WTERMSIG(status))};
        if (WEXITSTATUS(status) == kThrew) return {"", "failed: " + std::string(trim(result_))};
        if (WEXITSTATUS(status) != 0) return {"", fmt::format("ended with status {}", WEXITSTATUS(status))};
        return {std::move(result_), ""};
    }

    size_t index;

private:
    static constexpr int kThrew = 3;

    static std::uintmax_t private_bytes(pid_t process) {
        std::uintmax_t all = 0;
        std::uintmax_t resident = 0;
        std::uintmax_t of_files = 0;
        std::ifstream(fmt::format("/proc/{}/statm", process)) >> all >> resident >> of_files;
        return (resident - std::min(of_files, resident)) * static_cast<std::uintmax_t>(getpagesize());
    }

    [[noreturn]] void work(const WorkerJob& job, pid_t parent) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) _exit(1);
        const rlimit no_core{0, 0};
        const rlimit processor{limits_.cpu_seconds, limits_.cpu_seconds + 1};
        setrlimit(RLIMIT_CORE, &no_core);
        if (limits_.cpu_seconds > 0) setrlimit(RLIMIT_CPU, &processor);
        int status = 0;
        try {
            result_ = job.work([&](double share) { *share_ = share; });
        } catch (const std::exception& error) {
            result_ = error.what();
            status = kThrew;
        }
        for (std::string_view left = result_; !left.empty();) {
            const ssize_t count = write(pipe_.writer(), left.data(), left.size());
            if (count < 0 && errno != EINTR) _exit(1);
            left.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
        }
        _exit(status);  // Not `exit`: what the parent has yet to print is the parent's to print.
    }

    WorkerLimits limits_;
    Pipe pipe_;
    std::atomic<double>* share_ = nullptr;
    pid_t process_ = 0;
    std::string result_;
    bool is_too_large_ = false;
};

}  // namespace

std::string change_stamp(const Path& file) {
    struct stat about{};
    timespec now{};
    if (stat(file.c_str(), &about) != 0 || clock_gettime(CLOCK_REALTIME, &now) != 0) return "";
    const timespec changed = about.st_ctim;
    const double age =
        static_cast<double>(now.tv_sec - changed.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec - changed.tv_nsec);
    // Some file systems count in whole seconds, and the rest in the kernel's ticks.
    if (age < (changed.tv_nsec == 0 ? 2 : 0.02)) return "";
    return fmt::format("{}:{}:{}.{}:{}.{}", about.st_size, about.st_ino, about.st_mtim.tv_sec, about.st_mtim.tv_nsec,
                       changed.tv_sec, changed.tv_nsec);
}

bool matches_pattern(const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

unsigned usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

Path own_executable() {
    std::error_code error;
    const Path file = std::filesystem::read_symlink("/proc/self/exe", error);
    return error ? "framewise" : file;
}

int terminal_columns() {
    constexpr int kUsual = 80;
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
    return size.ws_col > 0 ? size.ws_col : kUsual;
}

SharedLibrary::SharedLibrary(const std::string& name, int version) {
    const std::string file = fmt::format("lib{}.so.{}", name, version);
    handle_ = dlopen(file.c_str(), RTLD_LAZY);
    if (handle_ == nullptr)
        throw Error(file, fmt::format("this library is needed, and cannot be loaded: {}", dlerror()));
}

void* SharedLibrary::find(const char* function) const {
    return dlsym(handle_, function);
}

void work_in_the_background() {
    constexpr int kNiceness = 10;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
}

void keep_freed_memory() {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

FolderLock::FolderLock(const Path& folder) : handle_(open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ >= 0) flock(handle_, LOCK_EX);
}

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(handle_);
}

void run_in_workers(const std::vector<WorkerJob>& jobs, unsigned at_once,
                    const std::function<void(size_t, WorkerEnd)>& done, const Progress& progress) {
    constexpr std::chrono::milliseconds kWatch(40);
    signal(SIGCHLD, SIG_DFL);  // If it were ignored, how a worker ended would be lost.
    std::list<Worker> workers;
    auto watched = std::chrono::steady_clock::now();
    for (size_t started = 0; started < jobs.size() || !workers.empty();) {
        for (; started < jobs.size() && workers.size() < std::max(at_once, 1U); ++started)
            workers.emplace_back(started, jobs[started]);
        std::vector<pollfd> handles;
        for (const Worker& worker : workers) handles.push_back({worker.handle(), POLLIN, 0});
        poll(handles.data(), handles.size(), static_cast<int>(kWatch.count()));
        auto handle = handles.begin();
        for (auto worker = workers.begin(); worker != workers.end(); ++handle) {
            const bool has_ended = handle->revents != 0 && !worker->read_some();
            if (has_ended) done(worker->index, worker->finish());
            worker = has_ended ? workers.erase(worker) : std::next(worker);
        }
        if (std::chrono::steady_clock::now() - watched < kWatch) continue;
        watched = std::chrono::steady_clock::now();
        auto finished = static_cast<double>(started - workers.size());
        for (Worker& worker : workers) {
            worker.hold_to_its_memory();
            finished += worker.share();
        }
        if (progress) progress(finished / static_cast<double>(jobs.size()));
    }
}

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
