#include "cli/movement_output.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/terminal.h"
#include "core/text.h"

namespace framewise {
namespace {

bool is_solved(const Movement& movement) {
    return movement.camera && movement.camera->failure.empty();
}

size_t solved_frames(const CameraSolve& camera) {
    return static_cast<size_t>(
        std::ranges::count_if(camera.path.poses, [](const std::optional<Pose>& pose) { return pose.has_value(); }));
}

}  // namespace

void add_movement_json(const Movement& movement, Json& result) {
    for (const auto& [field, figure, read, action, first, last] : movement.figures) {
        const Estimate& estimate = figure.estimate;
        result["readings"].push_back({{"field", field.name},
                                      {"value", json_number(estimate.value, 4)},
                                      {"uncertainty", json_number(estimate.uncertainty(), 4)},
                                      {"low", json_number(estimate.low, 4)},
                                      {"high", json_number(estimate.high, 4)},
                                      {"unit", field.unit()},
                                      {"bracket", estimate.bracket},
                                      {"read", read},
                                      {"action", action},
                                      {"frames", {first, last}},
                                      {"remark", figure.remark}});
    }
    if (!is_solved(movement)) return;
    Json landmarks = Json::array();
    for (const LandmarkFit& fit : movement.camera->landmarks)
        landmarks.push_back({{"name", fit.landmark.name},
                             {"frame", fit.landmark.frame},
                             {"error", json_number(fit.error, 2)},
                             {"used", fit.used}});
    result["camera"] = {{"verticalFov", json_number(movement.camera->path.lens.vertical_degrees(), 2)},
                        {"solvedFrames", solved_frames(*movement.camera)},
                        {"markError", json_number(movement.camera->mark_error, 2)},
                        {"landmarks", landmarks}};
}

void print_movement(const Movement& movement) {
    if (is_solved(movement)) {
        print_line(fmt::format(
            "Camera: {} solved, with a vertical field of view of {} degrees; the marks are good to {} pixels.",
            counted(solved_frames(*movement.camera), "frame"),
            number_text(movement.camera->path.lens.vertical_degrees(), 1),
            number_text(movement.camera->mark_error, 1)));
    }
    Rows rows{{"field", "reading", "frames", "evidence"}};
    for (const ActionFigure& read : movement.figures)
        rows.push_back({read.field.name, estimate_text(read.figure.estimate, read.field),
                        fmt::format("{} to {}", read.first, read.last), read.figure.remark});
    print_table(rows);
}

}  // namespace framewise
