#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/learn.h"

namespace framewise {

void learn_command(const LearnArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Batch batch = batch_at_the_terminal(std::nullopt);
    const auto progress = [&](double share) {
        if (batch.progress) batch.progress("Learning", share);
    };
    const std::vector<LessonReport> lessons =
        learn_game(arguments.paths, arguments.out, {.progress = progress}, diagnostics);
    Json document{{"learned", relative_text(arguments.out, ".")}, {"lessons", Json::array()}};
    Rows rows{{"lesson", "frames", "events", "right before", "right now", "wrong before", "wrong now"}};
    for (const LessonReport& lesson : lessons) {
        const std::string spec = relative_text(lesson.spec, ".");
        document["lessons"].push_back({{"spec", spec},
                                       {"frames", lesson.frames},
                                       {"events", lesson.events},
                                       {"before", {{"right", lesson.right_before}, {"wrong", lesson.false_before}}},
                                       {"after", {{"right", lesson.right_after}, {"wrong", lesson.false_after}}}});
        rows.push_back({spec});
        for (const int count : {lesson.frames, lesson.events, lesson.right_before, lesson.right_after,
                                lesson.false_before, lesson.false_after})
            rows.back().push_back(std::to_string(count));
    }
    if (json) return print_json(document);
    print_table(rows);
    print_line(
        fmt::format("Wrote {}. Name it as \"learned\" in this game's specs or preset, or give it to \"framewise hitlag "
                    "--learned\".",
                    relative_text(arguments.out, ".")));
}

}  // namespace framewise
