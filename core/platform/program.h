// Running someone else's program, such as an engine, so that it can neither hang its caller nor leave anything behind.
#pragma once

#include <string>
#include <vector>

namespace framewise {

constexpr size_t kKeptOutputBytes = 4096;

struct ProgramEnd {
    std::string fault;     ///< Such as "exited with status 3". Empty if it ended well.
    std::string output{};  ///< The last few kilobytes of both its streams.
    bool timed_out = false;
};

/// Runs a program with no shell and no input, for at most that long. No process that it starts outlives the call, or
/// this process if that is killed.
[[nodiscard]] ProgramEnd run_to_its_end(const std::vector<std::string>& words, double most_seconds);

/// The fault of one that ran out of time.
[[nodiscard]] std::string timeout_text(double most_seconds);

/// A path as one word of this system's shell.
[[nodiscard]] std::string shell_word(const std::string& path);

}  // namespace framewise
