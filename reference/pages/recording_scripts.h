#pragma once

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
};

/// What to record for each action in the list of fields.
[[nodiscard]] const std::vector<RecordingScript>& recording_scripts();

}  // namespace framewise
