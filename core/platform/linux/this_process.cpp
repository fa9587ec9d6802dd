#include <malloc.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/platform.h"

namespace framewise {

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

bool has_a_window_of_its_own() {
    return false;
}

void work_in_the_background() {
    constexpr int kNiceness = 10;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
}

void keep_freed_memory() {
    constexpr int kLargestKeptBytes = 16 << 20;  // More than one 1080p frame takes.
    constexpr int kMostKeptBytes = 64 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestKeptBytes);
    mallopt(M_TRIM_THRESHOLD, kMostKeptBytes);
}

}  // namespace framewise
