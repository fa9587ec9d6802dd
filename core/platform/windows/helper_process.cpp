#include "core/platform/helper_process.h"

#include <csignal>
#include <map>
#include <random>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/platform/windows/child_process.h"
#include "core/platform/windows/roles.h"

// It needs windows.h first.
#include <psapi.h>

namespace framewise {

struct HelperProcess::Running {
    Handle job = make_job();
    Handle pipe{};
    Child child{};
};

namespace {

auto& roles() {
    static std::map<std::string, void (*)(const Channel&)> offered;
    return offered;
}

/// The host's end, then the helper's.
std::pair<Handle, Handle> make_pipe() {
    constexpr DWORD kBufferBytes = 1 << 16;
    const std::wstring name =
        wide(fmt::format(R"(\\.\pipe\framewise-{}-{:08x})", GetCurrentProcessId(), std::random_device{}()));
    // It takes one client, so if anyone else got in first, our own opening fails.
    Handle host =
        owned(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                               PIPE_REJECT_REMOTE_CLIENTS, 1, kBufferBytes, kBufferBytes, 0, nullptr));
    if (!host) throw std::system_error(last_error());
    Handle helper = owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                                      FILE_FLAG_OVERLAPPED, nullptr));
    if (!helper) throw std::system_error(last_error());
    return {std::move(host), std::move(helper)};
}

/// At once, with no dialog and no destructors.
void end_with(DWORD status) {
    TerminateProcess(GetCurrentProcess(), status);
}

LONG WINAPI end_quietly(EXCEPTION_POINTERS* crash) {
    end_with(crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

HelperProcess::HelperProcess(const char* role) try : running_(std::make_unique<Running>()) {
    auto [host, helper] = make_pipe();
    running_->child = start_child(
        {own_executable(), wide(fmt::format("framewise {} {} {}", kHelperMarker, role, number_of(helper.get()))),
         running_->job.get(), helper.get()});
    running_->pipe = std::move(host);
    channel_ = Channel(number_of(running_->pipe.get()));
} catch (const std::system_error& error) {
    fail_to_start(error.code().message());
}

// It is waited for, since a file that it has open cannot be replaced or removed.
HelperProcess::~HelperProcess() {
    TerminateJobObject(running_->job.get(), 1);
    WaitForSingleObject(running_->child.process.get(), INFINITE);
}

std::string HelperProcess::how_it_ended() {
    // Its channel closes a moment before it has a status.
    constexpr DWORD kMostMilliseconds = 5000;
    HANDLE process = running_->child.process.get();
    DWORD status = 0;
    if (WaitForSingleObject(process, kMostMilliseconds) != WAIT_OBJECT_0 || !GetExitCodeProcess(process, &status))
        return "was killed";
    const std::string crash = crash_text_of(status);
    return crash.empty() ? fmt::format("ended with status {}", static_cast<int>(status)) : crash;
}

// Of the thread that does the job. Wine, which the tests run under, cannot tell another process's whole time.
double HelperProcess::cpu_seconds() const {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    if (!GetThreadTimes(running_->child.main_thread.get(), &unused, &unused, &kernel, &user)) return 0;
    return 1e-7 * static_cast<double>(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user));
}

std::uintmax_t HelperProcess::private_bytes() const {
    PROCESS_MEMORY_COUNTERS memory{};
    return GetProcessMemoryInfo(running_->child.process.get(), &memory, sizeof memory) ? memory.PagefileUsage : 0;
}

bool can_start_helpers() {
    return true;
}

void offer_role(const char* role, void (*play)(const Channel&)) {
    roles()[role] = play;
}

void play_role_if_asked(const std::vector<std::string>& words) {
    if (words.size() != 4 || words[1] != kHelperMarker || !roles().contains(words[2])) return;
    SetUnhandledExceptionFilter(end_quietly);
    std::signal(SIGABRT, [](int) { end_with(STATUS_STACK_BUFFER_OVERRUN); });  // What Windows' own abort() gives.
    const Channel host(std::atoi(words[3].c_str()));
    if (host.send(MessageKind::Started, {})) roles()[words[2]](host);
    end_with(0);
}

}  // namespace framewise
