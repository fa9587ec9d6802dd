#include "pipeline/recording/action_reads.h"

#include <algorithm>

#include <fmt/core.h>

#include "extract/camera/camera_solve.h"
#include "measure/motion/actions.h"
#include "measure/motion/contradictions.h"
#include "measure/motion/meter_figures.h"

namespace framewise {
namespace {

/// The body's distance from the camera is known to about this share. Alternatives are placed that much off, by turns.
constexpr double kRangeError = 0.011;

bool has_read(const Spec& spec, ActionKind kind) {
    return std::ranges::count(spec.action_reads, kind, &ActionRead::kind) > 0;
}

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

SubjectView view_of(const Recording& recording, std::vector<Outline> outlines) {
    const Spec& spec = recording.spec;
    const Box& box = spec.subject->box;
    SubjectView view{recording.footage.frame_seconds,
                     std::move(outlines),
                     std::vector(recording.footage.frame_seconds.size(), Support::Unknown),
                     *spec.subject,
                     spec.world.feet.value_or(Pixel{box.x + box.width / 2, box.y + 0.97 * box.height}),
                     spec.world.surface.get(),
                     spec.world.water_level};
    // Frames in which the body may leave the ground come last, so that they are judged even where reads overlap.
    for (const bool is_judged : {false, true}) {
        for (const ActionRead& read : spec.action_reads) {
            if (read.kind != ActionKind::Motion || (support_of(read.action) == Support::Unknown) != is_judged) continue;
            std::fill(view.supports.begin() + read.frames.first,
                      view.supports.begin() + std::min(read.frames.last, recording.footage.frames() - 1) + 1,
                      support_of(read.action));
        }
    }
    return view;
}

OtherMarks other_marks(const Spec& spec) {
    const SpecWorld& world = spec.world;
    const auto is_in_water = [](const ActionRead& read) {
        return read.kind == ActionKind::Motion &&
               (read.action.shows(FigureKind::WadeDepth) || support_of(read.action) == Support::Water);
    };
    return {.has_landmarks = !world.landmarks.empty(),
            .known_length = world.landmarks.empty() ? std::nullopt : world.known_length,
            .ground_height = world.surface->is_a_scene() ? world.ground_height : std::nullopt,
            .enters_water = std::ranges::any_of(spec.action_reads, is_in_water)};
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

/// The best placement, then one for each of the camera's alternatives.
std::vector<Placement> place_body(Recording& recording, const PassRequest& request, Tracks tracks,
                                  const SubjectView& view) {
    const SpecWorld& world = recording.spec.world;
    const auto [first, last] = *request.motion_frames;
    const CameraSolve& camera = recording.movement.camera.emplace(
        solve_camera(std::move(tracks),
                     {world.landmarks, world.known_length, world.vertical_degrees, world.surface.get(),
                      world.water_level, Footing{view.mark.frame, view.feet, view.mark.box.height}},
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

/// Each figure goes to every field of the action that is that figure.
void keep_figures(const Figures& figures, const ActionRead& read, Window frames, Recording& recording) {
    const std::string& action = read.action.name;
    const std::string where = fmt::format("{}, frames {} to {}", action, frames.first, frames.last);
    for (const Figure& figure : figures.all) {
        for (const FieldSpec& field : read.action.fields) {
            if (field.figure == figure.kind)
                recording.movement.figures.push_back(
                    {field, figure, name_of(read.kind), action, frames.first, frames.last});
        }
    }
    for (const auto& [kind, why] : figures.missing) {
        const FieldSpec& field = *std::ranges::find(read.action.fields, kind, &FieldSpec::figure);
        recording.warnings.push_back(fmt::format("{}, gives no {}: {}", where, field.name, why));
    }
    if (!figures.failure.empty())
        recording.failures.push_back({name_of(read.kind), where + ": " + figures.failure, action});
}

}  // namespace

void request_for_actions(const Spec& spec, PassRequest& request) {
    if (has_read(spec, ActionKind::Meter)) request.meter = spec.meter;
    if (!has_read(spec, ActionKind::Motion) || !what_motion_lacks(spec).empty()) return;
    constexpr int kMargin = 60;  // Frames either side of a read, in which the body may show what it is on.
    std::vector<int> frames = marked_frames(spec);
    frames.push_back(spec.subject->frame);
    for (const ActionRead& read : spec.action_reads) {
        if (read.kind == ActionKind::Motion)
            frames.insert(frames.end(), {std::max(read.frames.first - kMargin, 0),
                                         std::min(read.frames.last, Window{}.last - kMargin) + kMargin});
    }
    request.motion_frames = {std::ranges::min(frames), std::ranges::max(frames)};
    request.landmarks = spec.world.landmarks;
    if (request.actors.empty()) request.actors.push_back(*spec.subject);
}

void make_action_reads(Recording& recording, const PassRequest& request, RecordingSignals& signals) {
    const Spec& spec = recording.spec;
    const std::vector<double>& seconds = recording.footage.frame_seconds;
    for (const ActionRead& read : spec.action_reads)
        recording.require_frame(read.kind == ActionKind::TimedRun ? read.frames.last : read.frames.first, "a read");
    recording.warnings.insert(recording.warnings.end(), spec.unused.begin(), spec.unused.end());
    SubjectView view;
    std::vector<Placement> placements{{what_motion_lacks(spec)}};
    if (request.motion_frames) {
        for (const int frame : marked_frames(spec)) recording.require_frame(frame, "a mark");
        view = view_of(recording, std::move(signals.outlines));
        placements = place_body(recording, request, std::move(signals.tracks), view);
    }
    Movement& movement = recording.movement;
    movement.meter_mark = request.meter;
    movement.meter = std::move(signals.meter);
    for (const ActionRead& read : spec.action_reads) {
        const int first = read.frames.first;
        const int last = std::min(read.frames.last, recording.footage.frames() - 1);
        const double lasts = seconds[static_cast<size_t>(last)] - seconds[static_cast<size_t>(first)];
        Figures figures;
        if (read.kind == ActionKind::Motion)
            figures = unless_marked_in_flight(read_action(read.action, first, last, view, placements), view);
        if (read.kind == ActionKind::Meter)
            figures = read_meter(read.action, first, last, movement.meter, spec.meter->full, seconds);
        if (read.kind == ActionKind::TimedRun)
            figures = time_a_run(read.action.fields.front().figure, read.course, lasts, lasts / (last - first));
        keep_figures(figures, read, {first, last}, recording);
    }
}

}  // namespace framewise
