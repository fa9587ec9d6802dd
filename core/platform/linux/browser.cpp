#include "core/platform/browser.h"

#include <array>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace framewise {

bool open_in_a_browser(const std::string& address) {
    const char* const chosen = std::getenv("BROWSER");
    std::string program = chosen != nullptr && *chosen != '\0' ? chosen : "xdg-open";
    std::string argument = address;
    const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
    // Its own session and no streams of ours, so that it outlives Ctrl+C and prints nothing into a JSON result.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
    pid_t child = 0;
    const bool has_started = posix_spawnp(&child, program.c_str(), &streams, &attributes, words.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&streams);
    posix_spawnattr_destroy(&attributes);
    if (has_started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return has_started;
}

}  // namespace framewise
