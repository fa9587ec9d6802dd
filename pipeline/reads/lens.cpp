// The "lens" read: the game's field of view, from a few seconds in which the camera turns. It needs no marks.
#include <numbers>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "extract/camera/lens_solve.h"
#include "extract/camera/marked_frames.h"
#include "measure/motion/figure.h"
#include "pipeline/reads/read.h"
#include "pipeline/recording/recording.h"
#include "reference/sheets/results_csv.h"

namespace framewise {
namespace {

constexpr const char* kLens = "lens";

struct MeasuredLens {
    std::optional<SolvedLens> solved{};
    double uncertainty = 0;  ///< Degrees, at 95%.
};

struct LensRead : Read {
    void request(const Spec& /*spec*/, Needs& needs) const override {
        needs.add(Window{});
        needs.pass.motion_frames = {0, Window{}.last};
    }

    void measure(const DecodedPass& pass, Recording& recording) const override {
        Tracks tracks = pass.signals.tracks;
        drop_overlays(tracks);
        // Half way, the camera is likeliest to be turning, and not on a menu.
        const auto survey = [&](double degrees) {
            return LensSurvey(tracks, degrees, 0, tracks.frames() / 2, tracks.frames() - 1);
        };
        const std::optional<SolvedLens> solved = survey(LensSolveOptions{}.usual_degrees).solve();
        if (!solved) {
            recording.failures.push_back(
                {kLens,
                 "the camera does not turn enough to show its field of view; stand still among things that do not "
                 "move, and turn it by a quarter of a circle or more"});
        } else if (const std::optional<int> frame = survey(solved->vertical_degrees).zoom_frame()) {
            recording.failures.push_back(
                {kLens, fmt::format("the field of view changes, near frame {}; stand still, and only turn the camera",
                                    *frame)});
        } else {
            const Lens lens = lens_of(solved->vertical_degrees, tracks.centre);
            const Lens wider{lens.focal / (1 + kSigmas * solved->sigma), lens.centre};
            recording.results.of<MeasuredLens>() = {solved, wider.vertical_degrees() - solved->vertical_degrees};
        }
    }
};

std::shared_ptr<const Read> parse_lens(const KeyedJson& /*entry*/, const ReadContext& /*context*/) {
    return std::make_shared<LensRead>();
}

void add_lens_json(const Recording& recording, Json& json) {
    const auto& [solved, uncertainty] = recording.results.of<MeasuredLens>();
    if (solved)
        json[kLens] = {{"verticalFov", json_number(solved->vertical_degrees, 2)},
                       {"uncertainty", json_number(uncertainty, 2)},
                       {"frames", {solved->first, solved->last}}};
}

void add_lens_rows(const Recording& recording, std::vector<ResultRow>& rows) {
    if (const std::optional<SolvedLens>& solved = recording.results.of<MeasuredLens>().solved)
        rows.push_back({.kind = kLens,
                        .name = "verticalFov",
                        .frames = Stretch{solved->first, solved->last},
                        .value = number_text(solved->vertical_degrees, 2),
                        .unit = "degrees"});
}

void add_lens_lines(const Recording& recording, Printout& printout) {
    const auto& [solved, uncertainty] = recording.results.of<MeasuredLens>();
    if (solved)
        printout.details.emplace_back(
            fmt::format("verticalFov {} ± {} degrees, from a turn of {} degrees on frames {} to {}",
                        number_text(solved->vertical_degrees, 2), number_text(uncertainty, 2),
                        number_text(solved->turn * 180 / std::numbers::pi, 0), solved->first, solved->last));
}

}  // namespace

ReadKind lens_read() {
    return {
        .name = kLens,
        .help = "Measures the vertical field of view, from a camera that turns.",
        .parse = parse_lens,
        .add_json = add_lens_json,
        .add_rows = add_lens_rows,
        .add_lines = add_lens_lines,
    };
}

}  // namespace framewise
