#include <iostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/bare_motion.h"

namespace framewise {
namespace {

/// The one recording's result, as JSON or as text. Empty if it could not be measured.
std::string measure_one(const FoundRecordings& found, RecordingOutputs outputs, Diagnostics& diagnostics) {
    std::string shown;
    outputs.show = [&](const std::string& result) { shown = result; };
    static_cast<void>(measure_recordings(found, outputs, batch_at_the_terminal({}), diagnostics));
    erase_progress_bar();
    return shown;
}

void print_as_recordings(const std::string& result) {
    print_json({{"recordings", result.empty() ? Json::array() : Json::array({Json::parse(result)})}});
}

}  // namespace

void motion_command(const MotionArguments& arguments, bool json, Diagnostics& diagnostics) {
    BareMotion motion{.body_height = arguments.height, .vertical_degrees = arguments.fov, .preset = arguments.preset};
    if (const std::vector<double>& box = arguments.subject; !box.empty())
        motion.subject = {arguments.frame, {box.at(0), box.at(1), box.at(2), box.at(3)}};
    if (!arguments.feet.empty()) motion.feet = {arguments.feet.at(0), arguments.feet.at(1)};
    RecordingOutputs outputs{.shows_json = json};
    if (!arguments.no_pictures) {
        outputs.evidence_folder = arguments.out;
        outputs.annotated_video = arguments.out / (arguments.video.stem().string() + "-motion.mp4");
    }
    const std::string result = measure_one(bare_motion_job(arguments.video, motion), outputs, diagnostics);
    if (json) return print_as_recordings(result);
    std::cout << result;
    if (!result.empty() && exists(outputs.annotated_video))
        std::cout << fmt::format("Wrote {}. Trust a figure only if the trail there stays under the feet.\n",
                                 outputs.annotated_video.generic_string());
}

void lens_command(const LensArguments& arguments, bool json, Diagnostics& diagnostics) {
    const std::string result =
        measure_one(bare_lens_job(arguments.video, arguments.out), {.shows_json = true}, diagnostics);
    const Json lens = result.empty() ? Json() : Json::parse(result).value("lens", Json());
    if (!lens.is_null() && !arguments.out.empty()) keep_lens(arguments.out, lens["verticalFov"].get<double>());
    if (json) return print_as_recordings(result);
    if (lens.is_null()) return;
    std::cout << fmt::format("verticalFov {} ± {} degrees, from frames {} to {}\n", lens["verticalFov"].dump(),
                             lens["uncertainty"].dump(), lens["frames"][0].dump(), lens["frames"][1].dump());
    if (!arguments.out.empty())
        std::cout << fmt::format("Kept in {0}. Use it with --preset {0}, or a spec's \"extends\".\n",
                                 arguments.out.generic_string());
}

}  // namespace framewise
