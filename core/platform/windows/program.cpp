// The program runs in a job, which takes in all that it starts and ends them when the program ends, the time is up or
// this process is gone.
#include "core/platform/program.h"

#include <chrono>

#include <fmt/core.h>

#include "core/platform/windows/child_process.h"

namespace framewise {
namespace {

/// How soon its output is taken, so that it never waits long on a full pipe.
constexpr DWORD kWatchMilliseconds = 5;
constexpr DWORD kPipeBytes = 1 << 20;

bool is_a_batch_file(const Path& program) {
    return extension_of(program) == ".cmd" || extension_of(program) == ".bat";
}

/// As a shell finds it, so "npx" is npx.cmd. A bare name is looked for in PATH, then in the current folder.
Path find_program(const Path& name) {
    const std::wstring folders = environment_variable(L"PATH") + L";.";
    const std::wstring wanted = (name.has_parent_path() ? std::filesystem::absolute(name) : name).native();
    const bool has_its_ending = is_a_batch_file(name) || extension_of(name) == ".exe";
    std::vector<wchar_t> found(kLongestPath);
    for (const wchar_t* ending : {L".exe", L".cmd", L".bat"}) {
        const std::wstring file = has_its_ending ? wanted : wanted + ending;
        if (SearchPathW(folders.c_str(), file.c_str(), nullptr, kLongestPath, found.data(), nullptr) > 0)
            return found.data();
    }
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
}

/// Only cmd.exe runs a batch file, and it would act on what an argument holds. Quotes stop all but these.
ChildStart batch_start(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        if (word.find_first_of("\"%\r\n") != std::string::npos)
            throw std::invalid_argument("a batch file cannot be given a quote, a % or a line break");
        line += (line.empty() ? "\"" : " \"") + word + '"';
    }
    std::vector<wchar_t> system(MAX_PATH);
    GetSystemDirectoryW(system.data(), MAX_PATH);
    return {Path(system.data()) / "cmd.exe", wide("cmd.exe /d /v:off /s /c \"" + line + '"')};
}

ChildStart start_of(std::vector<std::string> words) {
    const Path program = find_program(words.front());
    words.front() = program.string();
    if (is_a_batch_file(program)) return batch_start(words);
    ChildStart start{program, L""};
    for (const std::string& word : words)
        start.command_line += (start.command_line.empty() ? L"" : L" ") + quoted_word(wide(word));
    return start;
}

void keep_the_end(HANDLE pipe, std::string& output) {
    DWORD count = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) || count == 0) return;
    std::string bytes(count, '\0');
    if (ReadFile(pipe, bytes.data(), count, &count, nullptr)) output.append(bytes, 0, count);
    output.erase(0, output.size() - std::min(output.size(), kKeptOutputBytes));
}

/// Until they are gone, since a folder in which one has a file open cannot be removed.
void end_all_in(HANDLE job) {
    constexpr int kMostLooks = 1000;
    TerminateJobObject(job, 1);
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
    for (int look = 0; look < kMostLooks; ++look) {
        QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &count, sizeof count, nullptr);
        if (count.ActiveProcesses == 0) return;
        Sleep(kWatchMilliseconds);
    }
}

ProgramEnd watch_program(ChildStart start, double most_seconds) {
    using Clock = std::chrono::steady_clock;
    HANDLE reading = nullptr;
    if (!CreatePipe(&reading, &start.shared, nullptr, kPipeBytes)) throw std::system_error(last_error());
    const Handle output = owned(reading);
    const Handle its_end = owned(start.shared);
    const Handle job = make_job();
    start.job = job.get();
    start.is_its_output = true;
    const Child child = start_child(std::move(start));
    const auto deadline = Clock::now() + std::chrono::duration<double>(most_seconds);
    ProgramEnd end;
    while (!end.timed_out && WaitForSingleObject(child.process.get(), kWatchMilliseconds) == WAIT_TIMEOUT) {
        end.timed_out = Clock::now() >= deadline;
        keep_the_end(reading, end.output);
    }
    DWORD status = 0;
    GetExitCodeProcess(child.process.get(), &status);
    end_all_in(job.get());
    keep_the_end(reading, end.output);
    end.fault = end.timed_out ? timeout_text(most_seconds) : crash_text_of(status);
    if (end.fault.empty() && status != 0) end.fault = fmt::format("exited with status {}", static_cast<int>(status));
    return end;
}

}  // namespace

ProgramEnd run_to_its_end(const std::vector<std::string>& words, double most_seconds) {
    try {
        return watch_program(start_of(words), most_seconds);
    } catch (const std::exception& error) {
        return {std::string("cannot be started: ") + error.what()};
    }
}

// For cmd.exe. A path there can hold no quote.
std::string shell_word(const std::string& path) {
    return '"' + path + '"';
}

}  // namespace framewise
