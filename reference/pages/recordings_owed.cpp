#include "reference/pages/recordings_owed.h"

#include <fmt/core.h>

#include "reference/pages/markdown.h"

namespace framewise {
namespace {

constexpr std::string_view kAdvice = R"(
Look for a published recording before making one. Where a question names a missing clip, exporting that clip answers
it more exactly than any recording.

Record at the game's own frame rate, with no speed or stamina bonus, once for each body type named. Take each
recording three times, and again if frames were dropped. Give each a spec with a `motion` or `meter` read of its
action. The capsule, the time to drown, a full meter and the stamina needed to climb have no read: work those out from
the recording, and enter them under `readings` in `framewise.json`.
)";

std::string script_table(const RecordingScript& script) {
    std::vector<std::vector<std::string>> rows{{"seconds", "what to do"}};
    for (size_t i = 0; i < script.steps.size(); ++i)
        rows.push_back({script.seconds_of(i), markdown_text(script.steps[i].what)});
    return markdown_table(rows);
}

}  // namespace

std::string recordings_owed_page(const Profile& profile, const std::vector<OpenQuestion>& questions) {
    std::string sections;
    for (const Action& action : profile.actions) {
        if (!action.recording) continue;
        const RecordingScript& script = *action.recording;
        std::string answered;
        for (const OpenQuestion& question : questions) {
            if (question.field && question.field->action == action.name)
                answered += "- " + markdown_text(question.question) + "\n";
        }
        if (answered.empty()) continue;
        sections += fmt::format("\n## {}\n\nWhere: {}\n\n{}\nIt answers:\n\n{}", markdown_text(script.title),
                                markdown_text(script.where), script_table(script), answered);
    }
    return "# Recordings owed\n" +
           (sections.empty() ? "\nNone: every field has a source.\n" : std::string(kAdvice) + sections);
}

}  // namespace framewise
