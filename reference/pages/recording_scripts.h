#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framewise {

struct ScriptStep {
    int until = 0;  ///< Seconds from the start of the recording.
    std::string_view what;
};

struct RecordingScript {
    std::string_view action;
    std::string_view title;
    std::string_view where;
    std::vector<ScriptStep> steps;

    /// The seconds that a step takes up, as "3 to 8".
    [[nodiscard]] std::string seconds_of(size_t step) const {
        return std::to_string(step == 0 ? 0 : steps[step - 1].until) + " to " + std::to_string(steps[step].until);
    }
};

/// What to record for each action in the list of fields.
[[nodiscard]] const std::vector<RecordingScript>& recording_scripts();

}  // namespace framewise
