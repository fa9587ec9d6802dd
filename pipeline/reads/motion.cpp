// The "motion" read: figures of the body's path through the world. The camera is solved and the body is placed once,
// for all of a recording's motion reads.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "extract/camera/camera_solve.h"
#include "measure/motion/contradictions.h"
#include "pipeline/reads/action_read.h"
#include "pipeline/recording/findings.h"

namespace framewise {
namespace {

constexpr const char* kName = "motion";

/// The body's distance from the camera is known to about this share. Alternatives are placed that much off, by turns.
constexpr double kRangeError = 0.011;
/// Frames either side of a read, in which the body may show what it is on.
constexpr int kMarginFrames = 60;
/// Where feet that are not marked are taken to be, as a share of the box's height. A box is drawn a little loose.
constexpr double kUsualFeet = 0.97;

/// What the reads share.
struct PlacedBody {
    SubjectView view{};
    /// The best, then one for each of the camera's alternatives. Or one that says why there is none.
    std::vector<Placement> placements{};
};

std::string what_motion_lacks(const Spec& spec) {
    if (!spec.subject) return "the spec marks no \"subject\"; give its box and its feet on a frame where it stands";
    if (spec.world.landmarks.empty() && !spec.world.known_length)
        return "the spec has no scale; mark 6 or more \"landmarks\" on one frame, or give a \"knownLength\"";
    return spec.world.surface ? ""
                              : "the spec does not say where the ground is; give a \"scene\" or a \"groundHeight\"";
}

std::vector<int> marked_frames(const Spec& spec) {
    std::vector<int> frames;
    for (const Landmark& landmark : spec.world.landmarks) frames.push_back(landmark.frame);
    if (spec.world.known_length) frames.push_back(spec.world.known_length->frame);
    return frames;
}

/// The marked feet are taken to be on the ground, so marks made in mid-air put the body too far off.
Figures unless_marked_in_flight(Figures figures, const SubjectView& view) {
    const auto jump = std::ranges::find(figures.all, FigureKind::Apex, &Figure::kind);
    if (jump == figures.all.end() || !is_in_flight(*jump, view.seconds[static_cast<size_t>(view.mark.frame)]))
        return figures;
    return Figures::none(fmt::format(
        "the \"subject\" is marked on frame {}, in the middle of the jump; mark it on a frame where it stands",
        view.mark.frame));
}

struct MotionRead : ActionRead {
    void request(const Spec& spec, Needs& needs) const override {
        needs.add(frames);
        if (!what_motion_lacks(spec).empty()) return;
        std::optional<std::pair<int, int>>& followed = needs.pass.motion_frames;
        std::vector<int> ends = marked_frames(spec);
        ends.insert(ends.end(), {spec.subject->frame, std::max(frames.first - kMarginFrames, 0),
                                 std::min(frames.last, Window{}.last - kMarginFrames) + kMarginFrames});
        if (followed) ends.insert(ends.end(), {followed->first, followed->second});
        followed = {std::ranges::min(ends), std::ranges::max(ends)};
        needs.add(Window{followed->first, followed->second});
        needs.add(Needs::Subject::Followed);
        needs.pass.landmarks = spec.world.landmarks;
    }

    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        const auto& [view, placements] = recording.results.of<PlacedBody>();
        const auto [first, last] = frames_in(recording);
        keep(unless_marked_in_flight(read_action(action, first, last, view, placements), view), kName, recording);
    }
};

void warn_of_unused_world(const SpecLayers& layers, Spec& spec) {
    const auto warn = [&](std::vector<std::string> keys, std::string_view why) {
        std::erase_if(keys, [&](const std::string& key) { return !layers.find(key); });
        warn_of_unused_keys(keys, why, spec);
    };
    if (spec.world.landmarks.empty() && spec.world.known_length) {
        warn({"scene", "waterLevel"},
             "a \"knownLength\" does not say where in the world the body is; mark \"landmarks\"");
    } else if (spec.world.surface && spec.world.surface->is_a_scene()) {
        warn({"groundHeight"}, "the \"scene\" gives the ground");
    }
}

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    const auto read = std::make_shared<MotionRead>();
    read->action = action_named(entry, filmed_actions(*context.spec.profile, false));
    read->frames = read_window(entry);
    warn_of_unused_world(context.layers, context.spec);
    return read;
}

SubjectView view_of(const Recording& recording, std::vector<Outline> outlines) {
    const Spec& spec = recording.spec;
    const Box& box = spec.subject->box;
    SubjectView view{recording.footage.frame_seconds,
                     std::move(outlines),
                     std::vector(recording.footage.frame_seconds.size(), Support::Unknown),
                     *spec.subject,
                     spec.world.feet.value_or(Pixel{box.x + box.width / 2, box.y + kUsualFeet * box.height}),
                     spec.world.surface.get(),
                     spec.world.water_level};
    // Frames in which the body may leave the ground come last, so that they are judged even where reads overlap.
    for (const bool is_judged : {false, true}) {
        for (const MotionRead* read : spec.reads_of<MotionRead>()) {
            if ((support_of(read->action) == Support::Unknown) != is_judged) continue;
            const auto [first, last] = read->frames_in(recording);
            std::fill(view.supports.begin() + first, view.supports.begin() + last + 1, support_of(read->action));
        }
    }
    return view;
}

OtherMarks other_marks(const Spec& spec) {
    const SpecWorld& world = spec.world;
    const auto is_in_water = [](const MotionRead* read) {
        return read->action.shows(FigureKind::WadeDepth) || support_of(read->action) == Support::Water;
    };
    return {.has_landmarks = !world.landmarks.empty(),
            .known_length = world.landmarks.empty() ? std::nullopt : world.known_length,
            .ground_height = world.surface->is_a_scene() ? world.ground_height : std::nullopt,
            .enters_water = std::ranges::any_of(spec.reads_of<MotionRead>(), is_in_water)};
}

std::vector<Placement> place_body(Recording& recording, const PassRequest& request, Tracks tracks,
                                  const SubjectView& view) {
    const SpecWorld& world = recording.spec.world;
    const auto [first, last] = *request.motion_frames;
    const CameraSolve& camera = recording.movement.camera.emplace(
        solve_camera(std::move(tracks),
                     {world.landmarks, world.known_length, world.vertical_degrees, world.surface.get(),
                      world.water_level, Stance{view.mark.frame, view.feet, view.mark.box.height}},
                     first, std::min(last, recording.footage.frames() - 1)));
    if (!camera.failure.empty()) return {{camera.failure}};
    recording.warnings.insert(recording.warnings.end(), camera.warnings.begin(), camera.warnings.end());
    const Contradictions found = find_contradictions(view, camera, other_marks(recording.spec));
    if (!found.failure.empty()) return {{found.failure}};
    recording.warnings.insert(recording.warnings.end(), found.warnings.begin(), found.warnings.end());
    std::vector<Placement> placements{place_subject(view, camera.path)};
    for (const CameraPath& path : camera.alternatives)
        placements.push_back(place_subject(view, path, 1 + (placements.size() % 2 == 0 ? kRangeError : -kRangeError)));
    recording.movement.body = placements.front();
    return placements;
}

void prepare(DecodedPass& pass, Recording& recording) {
    const Spec& spec = recording.spec;
    if (!spec.has_read(kName)) return;
    auto& [view, placements] = recording.results.of<PlacedBody>();
    if (!pass.needs.pass.motion_frames) {
        placements = {Placement{what_motion_lacks(spec)}};
        return;
    }
    view = view_of(recording, std::move(pass.signals.outlines));
    for (const int frame : marked_frames(spec)) recording.require_frame(frame, "a mark");
    placements = place_body(recording, pass.needs.pass, std::move(pass.signals.tracks), view);
}

bool is_solved(const Movement& movement) {
    return movement.camera && movement.camera->failure.empty();
}

size_t solved_frames(const CameraSolve& camera) {
    return static_cast<size_t>(
        std::ranges::count_if(camera.path.poses, [](const std::optional<Pose>& pose) { return pose.has_value(); }));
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
                      {"solvedFrames", solved_frames(camera)},
                      {"markError", json_number(camera.mark_error, 2)},
                      {"landmarks", landmarks}};
}

void add_lines(const Recording& recording, Printout& printout) {
    if (!is_solved(recording.movement)) return;
    const CameraSolve& camera = *recording.movement.camera;
    printout.details.emplace_back(
        fmt::format("Camera: {} solved, with a vertical field of view of {} degrees; the marks are good to {} pixels.",
                    counted(solved_frames(camera), "frame"), number_text(camera.path.lens.vertical_degrees(), 1),
                    number_text(camera.mark_error, 1)));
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
                 window_key("When it does so; by default, the whole video.")},
        .marks = {"landmarks", "scene", "knownLength", "groundHeight", "waterLevel", "verticalFov"},
        .parse = parse,
        .prepare = prepare,
        .add_json = add_json,
        .add_lines = add_lines,
        .draw = draw,
        .complete_reading = complete_reading,
    };
}

}  // namespace framewise
