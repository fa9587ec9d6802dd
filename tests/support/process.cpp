#include "tests/support/process.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/text.h"
#include "tests/support/scratch.h"

namespace framewise {

Json Finished::json() const {
    return Json::parse(out);
}

Finished run_shell(const std::string& script, const Path& folder) {
    return run_program({"sh", "-c", script, FRAMEWISE_BINARY}, folder);
}

Finished run_program(std::vector<std::string> words, const Path& folder) {
    const Scratch streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<char*> pointers(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    pid_t child = 0;
    const int failure = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::runtime_error("cannot start " + words[0]);
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), streams.read("out"), streams.read("err"),
            static_cast<double>(usage.ru_maxrss) / 1024};
}

Finished run_framewise(std::vector<std::string> words, const Path& folder) {
    const char* const another = std::getenv("FRAMEWISE");  // Such as one built with sanitizers.
    words.insert(words.begin(), another != nullptr ? another : FRAMEWISE_BINARY);
    return run_program(words, folder);
}

void run_ffmpeg(const std::string& input_options, const Path& input, const std::string& options, const Path& output) {
    std::vector<std::string> words = split("ffmpeg -v error -y " + input_options + " -i", " ");
    words.push_back(input.string());
    for (const std::string& word : split(options, " ")) words.push_back(word);
    words.push_back(output.string());
    if (const Finished ffmpeg = run_program(words); ffmpeg.status != 0)
        throw std::runtime_error("ffmpeg: " + ffmpeg.err);
}

}  // namespace framewise
