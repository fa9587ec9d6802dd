// A Windows program for the tests to start. Its first argument says what it does.
#include <iostream>

#include "core/platform.h"
#include "core/platform/program.h"
#include "core/platform/windows/win32.h"

namespace framewise {
namespace {

/// Not through `start_child`, which would put it in a job of its own.
void start_a_sleeper(const std::string& file) {
    std::wstring line = L"actor sleep \"" + wide(file) + L'"';
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION started{};
    CreateProcessW(own_executable().c_str(), line.data(), nullptr, nullptr, FALSE,
                   DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &startup, &started);
    while (!std::filesystem::exists(file)) Sleep(10);
}

int act(const std::vector<std::string>& words) {
    const std::string& deed = words.at(1);
    if (deed == "echo") {
        for (size_t i = 2; i < words.size(); ++i) std::cout << '[' << words[i] << ']';
        return 3;
    }
    if (deed == "flood") std::cout << std::string(8 * kMebibyte, 'x') << "end";
    if (deed == "crash") RaiseException(STATUS_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, nullptr);
    if (deed == "sleep") write_atomically(words.at(2), std::to_string(GetCurrentProcessId()));
    if (deed == "leave" || deed == "hang") start_a_sleeper(words.at(2));
    if (deed == "sleep" || deed == "hang") Sleep(INFINITE);
    if (deed == "host") std::cout << run_to_its_end({own_executable().string(), "hang", words.at(2)}, 600).fault;
    return 0;
}

}  // namespace
}  // namespace framewise

int main(int count, char** words) try {
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    return framewise::act({words, words + count});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
