// The "motion" read: figures of the body's path through the world, for one of the profile's actions.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "measure/motion/contradictions.h"
#include "pipeline/reads/placed_body.h"
#include "pipeline/recording/findings.h"

namespace framewise {
namespace {

constexpr const char* kName = "motion";
/// A field of view that changes by less is only rounded.
constexpr double kLeastZoomDegrees = 0.01;

/// The marked feet are taken to be on the ground, so marks made in mid-air put the body too far off.
Figures unless_marked_in_flight(Figures figures, const SubjectView& view) {
    const auto jump = std::ranges::find(figures.all, FigureKind::Apex, &Figure::kind);
    if (jump == figures.all.end() || !is_in_flight(*jump, view.seconds[static_cast<size_t>(view.mark.frame)]))
        return figures;
    return Figures::none(fmt::format(
        "the \"subject\" is marked on frame {}, in the middle of the jump; mark it on a frame where it stands",
        view.mark.frame));
}

struct MotionRead : PathRead {
    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        const PlacedBody& placed = recording.results.of<PlacedBody>();
        if (const std::string& why = placed.placements.front().failure; !why.empty())
            return keep(Figures::none(why), kName, recording);
        const MatchedFrames& used = placed.frames.at(this);
        keep(used.failure.empty()
                 ? unless_marked_in_flight(read_action(action, used.first, used.last, placed.view, placed.placements),
                                           placed.view)
                 : Figures::none(used.failure),
             kName, {used.first, used.last}, recording);
    }
};

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    const auto read = std::make_shared<MotionRead>();
    read->action = action_named(entry, filmed_actions(*context.spec.profile, false));
    read->frames = read_window(entry);
    read->finds_its_frames = !entry.find("frames");
    warn_of_unused_world(context.layers, context.spec);
    return read;
}

bool is_solved(const Movement& movement) {
    return movement.camera && movement.camera->failure.empty();
}

size_t solved_frames(const CameraSolve& camera) {
    return static_cast<size_t>(
        std::ranges::count_if(camera.path.poses, [](const std::optional<Pose>& pose) { return pose.has_value(); }));
}

/// The field of view in degrees on the frames where it is narrowest and widest, if it changes.
std::optional<std::array<double, 2>> zoom_range(const CameraPath& path) {
    std::array<double, 2> range{INFINITY, 0};
    for (const std::optional<Pose>& pose : path.poses) {
        if (!pose) continue;
        const double degrees = Lens{path.lens.focal * pose->zoom, path.lens.centre}.vertical_degrees();
        range = {std::min(range[0], degrees), std::max(range[1], degrees)};
    }
    return range[1] > range[0] + kLeastZoomDegrees ? std::optional{range} : std::nullopt;
}

std::string lens_source(const Recording& recording) {
    if (recording.spec.world.vertical_degrees) return "given";
    return recording.results.of<PlacedBody>().is_lens_assumed ? "assumed" : "solved";
}

void add_json(const Recording& recording, Json& json) {
    if (!is_solved(recording.movement)) return;
    const CameraSolve& camera = *recording.movement.camera;
    Json landmarks = Json::array();
    for (const LandmarkFit& fit : camera.landmarks)
        landmarks.push_back({{"name", fit.landmark.name},
                             {"frame", fit.landmark.frame},
                             {"error", json_number(fit.error, 2)},
                             {"used", fit.used}});
    json["camera"] = {{"verticalFov", json_number(camera.path.lens.vertical_degrees(), 2)},
                      {"lens", lens_source(recording)},
                      {"solvedFrames", solved_frames(camera)},
                      {"markError", json_number(camera.mark_error, 2)},
                      {"landmarks", landmarks}};
    if (const auto range = zoom_range(camera.path))
        json["camera"]["verticalFovRange"] = {json_number(range->front(), 2), json_number(range->back(), 2)};
}

void add_lines(const Recording& recording, Printout& printout) {
    if (!is_solved(recording.movement)) return;
    const CameraSolve& camera = *recording.movement.camera;
    const std::string marks = camera.landmarks.empty()
                                  ? ""
                                  : fmt::format("; the marks are good to {} pixels", number_text(camera.mark_error, 1));
    printout.details.emplace_back(fmt::format("Camera: {} solved, with a vertical field of view of {} degrees ({}){}.",
                                              counted(solved_frames(camera), "frame"),
                                              number_text(camera.path.lens.vertical_degrees(), 1),
                                              lens_source(recording), marks));
    if (const auto range = zoom_range(camera.path))
        printout.details.emplace_back(
            fmt::format("The field of view changes, between {} and {} degrees, and that is allowed for.",
                        number_text(range->front(), 1), number_text(range->back(), 1)));
}

void draw(const Recording& recording, const EvidenceSink& sink) {
    Movement without_meter = recording.movement;
    without_meter.meter.frames.clear();
    draw_movement_evidence(recording.footage.frame_seconds, without_meter, sink);
}

void complete_reading(const MeasuredTake& take, const SummaryFigure& /*figure*/, Findings& findings) {
    findings.readings.back().exhibits = {exhibit_of_take(take.index, kMotionExhibit)};
}

}  // namespace

ReadKind motion_read() {
    return {
        .name = kName,
        .help = "Measures an action's speeds, heights and times from the body's path.",
        .keys = {action_key("The profile's name for what the body does."),
                 window_key(
                     "When it does so. By default the stretch is found, and such reads happen in the order listed.")},
        .marks = world_keys(),
        .parse = parse,
        .prepare = place_body,
        .add_json = add_json,
        .add_lines = add_lines,
        .draw = draw,
        .complete_reading = complete_reading,
    };
}

}  // namespace framewise
