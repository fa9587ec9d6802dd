// All that needs POSIX or Linux. A port replaces platform.cpp and nothing else.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.h"

namespace framewise {

/// Waits until the file's content is on the disk. On failure, `errno` says why.
[[nodiscard]] bool flush_to_disk(const Path& file);

/// A new folder that only this user can open, removed with all in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

struct ProgramEnd {
    std::string fault;   ///< Such as "exited with status 3". Empty if it ended well.
    std::string output;  ///< The last few kilobytes of both its streams.
};

/// Runs a program with no shell and no input, for at most that long. No process that it starts outlives the call, or
/// this process if that is killed.
[[nodiscard]] ProgramEnd run_to_its_end(std::vector<std::string> words, double most_seconds);

}  // namespace framewise
