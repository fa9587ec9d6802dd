#include <algorithm>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/count_output.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/recording/results.h"
#include "pipeline/recordings.h"

namespace framewise {
namespace {

void measure_and_print(const FoundRecordings& found, const RecordingsArguments& arguments, bool json,
                       Diagnostics& diagnostics) {
    Json document{{"recordings", Json::array()}};
    const auto show = [&](const std::string& result) {
        if (json) return document["recordings"].push_back(Json::parse(result));
        erase_progress_bar();
        std::cout << result << std::flush;
    };
    const CountSheet sheet =
        measure_recordings(found, {arguments.evidence, arguments.annotate, arguments.csv, json, show, arguments.gcsim},
                           batch_at_the_terminal(arguments.jobs), diagnostics);
    add_sheet_json(sheet, document);
    json ? print_json(document) : print_sheet(sheet);
}

std::optional<Mark> mark_from(const std::vector<double>& box, int frame) {
    if (box.empty()) return std::nullopt;
    return Mark{frame, {box.at(0), box.at(1), box.at(2), box.at(3)}};
}

}  // namespace

void measure_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    measure_and_print(find_recordings(arguments.paths, arguments.preset, arguments.profile, diagnostics), arguments,
                      json, diagnostics);
}

void hitlag_command(const RecordingsArguments& arguments, bool json, Diagnostics& diagnostics) {
    BareVideo bare{arguments.game_fps, mark_from(arguments.subject, arguments.frame),
                   mark_from(arguments.victim, arguments.frame), arguments.learned};
    if (!arguments.freeze.empty())
        bare.freeze = static_cast<Freeze>(std::ranges::find(kFreezeNames, arguments.freeze) - kFreezeNames.begin());
    measure_and_print(find_bare_videos(arguments.paths, bare, diagnostics), arguments, json, diagnostics);
}

}  // namespace framewise
