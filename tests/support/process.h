#pragma once

#include <string>
#include <vector>

#include "core/json.h"

namespace framewise {

struct Finished {
    int status = 0;  ///< Negative for a signal.
    std::string out;
    std::string err;
    double peak_megabytes = 0;

    [[nodiscard]] Json json() const;
};

/// This build's command, or the one in $FRAMEWISE, such as one with sanitizers.
std::string framewise_binary();

/// Runs a program, without a shell, in that folder.
Finished run_program(std::vector<std::string> words, const Path& folder = ".");
Finished run_framewise(std::vector<std::string> words, const Path& folder = ".");

/// In the script, `$0` is framewise.
Finished run_shell(const std::string& script, const Path& folder);

/// Throws if ffmpeg fails. `options` is split at spaces.
void run_ffmpeg(const std::string& input_options, const Path& input, const std::string& options, const Path& output);

}  // namespace framewise
