#include "core/platform/windows/child_process.h"

#include <cstddef>

#include <fmt/core.h>

namespace framewise {
namespace {

void require(bool has_worked) {
    if (!has_worked) throw std::system_error(last_error());
}

const char* name_of_exception(DWORD status) {
    switch (status) {
        case STATUS_ACCESS_VIOLATION:
            return " (access violation)";
        case STATUS_STACK_OVERFLOW:
            return " (stack overflow)";
        case STATUS_DLL_NOT_FOUND:
            return " (a DLL is missing)";
        case STATUS_CONTROL_C_EXIT:
            return " (Ctrl+C)";
        default:
            return "";
    }
}

}  // namespace

Handle make_job() {
    Handle job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // The second keeps a crash from waiting on a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
    return job;
}

std::wstring quoted_word(const std::wstring& word) {
    if (!word.empty() && word.find_first_of(L" \t\n\v\"*?") == std::wstring::npos) return word;
    std::wstring quoted = L"\"";
    size_t backslashes = 0;  // They are doubled only before a quote.
    for (const wchar_t letter : word) {
        if (letter == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

Child start_child(ChildStart start) {
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    std::vector<HANDLE> inherited{start.shared};
    Handle no_input;
    if (start.is_its_output) {
        no_input = owned(
            CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
        inherited.push_back(no_input.get());
        startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
        startup.StartupInfo.hStdInput = no_input.get();
        startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = start.shared;
    }
    for (HANDLE handle : inherited) require(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    // They are listed, or it would also get those that another thread is giving to another child.
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> room(size);
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
    require(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
        startup.lpAttributeList, DeleteProcThreadAttributeList);
    require(UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                      inherited.size() * sizeof(HANDLE), nullptr, nullptr));
    // Suspended, so that it starts nothing before it is in the job.
    PROCESS_INFORMATION started{};
    require(CreateProcessW(start.program.c_str(), start.command_line.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &startup.StartupInfo,
                           &started));
    Child child{owned(started.hProcess), owned(started.hThread)};
    if (!AssignProcessToJobObject(start.job, started.hProcess)) {
        const std::error_code error = last_error();
        TerminateProcess(started.hProcess, 1);
        throw std::system_error(error);
    }
    ResumeThread(started.hThread);
    return child;
}

std::string crash_text_of(DWORD status) {
    // Windows' own errors begin with C. A program that returns -1 gives FFFFFFFF.
    constexpr DWORD kFirstDigit = 0xF0000000;
    if ((status & kFirstDigit) != ERROR_SEVERITY_ERROR) return "";
    return fmt::format("crashed with exception {:08X}{}", status, name_of_exception(status));
}

}  // namespace framewise
