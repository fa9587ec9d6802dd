#include <algorithm>
#include <array>
#include <vector>

#include "core/platform.h"
#include "core/platform/windows/win32.h"

namespace framewise {

unsigned usable_cores() {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return static_cast<unsigned>(std::max(std::popcount(own), 1));
}

Path own_executable() {
    std::vector<wchar_t> file(kLongestPath);
    return GetModuleFileNameW(nullptr, file.data(), kLongestPath) > 0 ? file.data() : L"framewise.exe";
}

int terminal_columns() {
    CONSOLE_SCREEN_BUFFER_INFO console{};
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &console)) return 0;
    return console.srWindow.Right - console.srWindow.Left + 1;
}

bool has_a_window_of_its_own() {
    std::array<DWORD, 2> sharers{};
    return terminal_columns() > 0 && GetConsoleProcessList(sharers.data(), sharers.size()) == 1;
}

void work_in_the_background() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

// Windows' heap has no such setting.
void keep_freed_memory() {}

}  // namespace framewise
