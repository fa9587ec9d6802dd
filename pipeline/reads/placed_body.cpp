#include "pipeline/reads/placed_body.h"

#include <fmt/core.h>

#include "core/text.h"
#include "extract/camera/camera_solve.h"
#include "extract/camera/unmarked_solve.h"
#include "extract/subject/standing_body.h"
#include "measure/ground/length_solve.h"
#include "measure/motion/contradictions.h"
#include "pipeline/spec/layers.h"

namespace framewise {
namespace {

/// The body's distance from the camera is known to about this share. Alternatives are placed that much off, by turns.
constexpr double kRangeError = 0.011;
/// Frames either side of a read, in which the body may show what it is on.
constexpr int kMarginFrames = 60;
/// Where feet that are not marked are taken to be, as a share of the box's height. A box is drawn a little loose.
constexpr double kUsualFeet = 0.97;
/// One standard deviation of a body's height in the picture, as a share of it, where its feet are not marked,
constexpr double kUnmarkedFeetError = 0.015;
/// and where no one marked its box either.
constexpr double kFoundBodyError = 0.05;

bool is_by_length(const SpecWorld& world) {
    return world.landmarks.empty() && (world.known_length || world.body_height);
}

std::string what_motion_lacks(const Spec& spec) {
    if (!spec.subject && !spec.world.body_height)
        return "the spec marks no \"subject\"; give its box and its feet on a frame where it stands";
    if (spec.world.landmarks.empty() && !is_by_length(spec.world))
        return "the spec has no scale; give the subject's \"bodyHeight\" or a \"knownLength\", or mark 6 or more "
               "\"landmarks\" on one frame";
    return spec.world.surface ? ""
                              : "the spec does not say where the ground is; give a \"scene\" or a \"groundHeight\"";
}

std::vector<int> marked_frames(const Spec& spec) {
    std::vector<int> frames;
    for (const Landmark& landmark : spec.world.landmarks) frames.push_back(landmark.frame);
    if (spec.world.known_length) frames.push_back(spec.world.known_length->frame);
    return frames;
}

std::optional<KnownLength> known_length_of(const SpecWorld& world, const SubjectView& view) {
    if (world.known_length || !world.body_height) return world.known_length;
    return KnownLength{view.mark.frame, view.feet, {view.feet.x, view.mark.box.y}, *world.body_height};
}

OtherMarks other_marks(const Spec& spec, const SubjectView& view) {
    const SpecWorld& world = spec.world;
    const auto is_in_water = [](const PathRead* read) {
        return read->action.shows(FigureKind::WadeDepth) || support_of(read->action) == Support::Water;
    };
    return {.has_landmarks = !world.landmarks.empty(),
            .known_length = world.landmarks.empty() ? std::nullopt : known_length_of(world, view),
            .ground_height = world.surface->is_a_scene() ? world.ground_height : std::nullopt,
            .enters_water = std::ranges::any_of(spec.reads_of<PathRead>(), is_in_water)};
}

/// With the ground under the body, where that comes from the footage.
LengthSolve solve_world(const Recording& recording, DecodedPass& pass, PlacedBody& placed) {
    const SpecWorld& world = recording.spec.world;
    const SubjectView& view = placed.view;
    const int first = pass.needs.pass.motion_frames->first;
    const int last = std::min(pass.needs.pass.motion_frames->second, recording.footage.frames() - 1);
    // They are large, so they are copied only if another read needs them too.
    Tracks tracks = recording.spec.has_read("lens") ? pass.signals.tracks : std::move(pass.signals.tracks);
    if (!is_by_length(world))
        return {solve_camera(std::move(tracks),
                             {world.landmarks, world.vertical_degrees, world.surface.get(), world.water_level,
                              Stance{view.mark.frame, view.feet, view.mark.box.height}},
                             first, last)};
    const KnownLength known = *known_length_of(world, view);
    const UnmarkedSolve solve = solve_unmarked(std::move(tracks), world.vertical_degrees, first, known.frame, last);
    placed.is_lens_assumed = !solve.other_lenses.empty();
    LengthSolveOptions options;
    if (!world.known_length && !world.feet)
        options.length_sigma = recording.spec.subject ? kUnmarkedFeetError : kFoundBodyError;
    return solve_by_length(solve, known, view, options);
}

/// What the body is on: by the reads that have frames, and elsewhere by the stretches.
void set_supports(const Recording& recording, PlacedBody& placed) {
    const auto fill = [&](int first, int last, Support support) {
        std::fill(placed.view.supports.begin() + first, placed.view.supports.begin() + last + 1, support);
    };
    const std::vector<const PathRead*> reads = recording.spec.reads_of<PathRead>();
    for (const PathStretch& stretch : recording.movement.stretches) {
        if (stretch.kind != StretchKind::Standing && stretch.kind != StretchKind::Gait &&
            std::ranges::any_of(reads, &PathRead::finds_its_frames))
            fill(stretch.first, stretch.last, support_of(action_of(stretch.kind)));
    }
    // Frames in which the body may leave the ground come last, so that they are judged even where reads overlap.
    for (const bool is_judged : {false, true}) {
        for (const PathRead* read : reads) {
            const auto frames = placed.frames.find(read);
            if (frames != placed.frames.end() && frames->second.failure.empty() &&
                (support_of(read->action) == Support::Unknown) == is_judged)
                fill(frames->second.first, frames->second.last, support_of(read->action));
        }
    }
}

void match_reads(Recording& recording, PlacedBody& placed) {
    std::vector<const PathRead*> reads = recording.spec.reads_of<PathRead>();
    std::erase_if(reads, [](const PathRead* read) { return !read->finds_its_frames || read->action.name.empty(); });
    std::vector<FilmedAction> actions;
    std::ranges::transform(reads, std::back_inserter(actions), &PathRead::action);
    const std::vector<MatchedFrames> matched =
        match_stretches(actions, recording.movement.stretches, placed.view.seconds);
    for (size_t i = 0; i < reads.size(); ++i) {
        placed.frames[reads[i]] = matched[i];
        if (!matched[i].warning.empty()) recording.warnings.push_back(matched[i].warning);
    }
}

std::vector<Placement> placements_in(LengthSolve world, Recording& recording, PlacedBody& placed) {
    const CameraSolve& camera = recording.movement.camera.emplace(std::move(world.camera));
    if (!camera.failure.empty()) return {{camera.failure}};
    recording.warnings.insert(recording.warnings.end(), camera.warnings.begin(), camera.warnings.end());
    const Contradictions found = find_contradictions(placed.view, camera, other_marks(recording.spec, placed.view));
    if (!found.failure.empty()) return {{found.failure}};
    recording.warnings.insert(recording.warnings.end(), found.warnings.begin(), found.warnings.end());
    world.grounds.resize(camera.alternatives.size() + 1);
    const auto place = [&](size_t i) {
        placed.view.grounds = world.grounds[i];
        return i == 0 ? place_subject(placed.view, camera.path)
                      : place_subject(placed.view, camera.alternatives[i - 1],
                                      1 + (i % 2 == 0 ? kRangeError : -kRangeError));
    };
    // What the body is on tells how far off it is, and that tells what it does. So it is placed, split, and placed
    // again.
    set_supports(recording, placed);
    recording.movement.stretches = find_stretches(place(0), placed.view.seconds);
    set_supports(recording, placed);
    recording.movement.stretches = find_stretches(place(0), placed.view.seconds);
    match_reads(recording, placed);
    set_supports(recording, placed);
    std::vector<Placement> placements;
    for (size_t i = 0; i < world.grounds.size(); ++i) placements.push_back(place(i));
    recording.movement.body = placements.front();
    return placements;
}

}  // namespace

void PathRead::request(const Spec& spec, Needs& needs) const {
    needs.add(frames);
    if (!what_motion_lacks(spec).empty()) return;
    std::vector<Mark>& found = needs.pass.actors;
    if (!spec.subject && found.empty()) {
        const std::optional<Mark> body = find_standing_body(spec.video);
        if (!body) return;
        found = {*body};
    }
    std::optional<std::pair<int, int>>& followed = needs.pass.motion_frames;
    std::vector<int> ends = marked_frames(spec);
    ends.insert(ends.end(),
                {spec.subject ? spec.subject->frame : found.front().frame, std::max(frames.first - kMarginFrames, 0),
                 std::min(frames.last, Window{}.last - kMarginFrames) + kMarginFrames});
    if (followed) ends.insert(ends.end(), {followed->first, followed->second});
    followed = {std::ranges::min(ends), std::ranges::max(ends)};
    needs.add(Window{followed->first, followed->second});
    needs.add(Needs::Subject::Followed);
    needs.pass.landmarks = spec.world.landmarks;
}

void place_body(DecodedPass& pass, Recording& recording) {
    const Spec& spec = recording.spec;
    const std::vector<const PathRead*> reads = spec.reads_of<PathRead>();
    if (reads.empty()) return;
    auto& placed = recording.results.of<PlacedBody>();
    for (const PathRead* read : reads) {
        const auto [first, last] = read->frames_in(recording);
        if (!read->finds_its_frames) placed.frames[read] = {first, last};
    }
    if (const std::string why = what_motion_lacks(spec); !why.empty() || pass.needs.pass.actors.empty()) {
        placed.placements = {Placement{why.empty() ? "no body is surely in the middle of the picture; give --subject, "
                                                     "or mark the \"subject\" on a frame where it stands"
                                                   : why}};
        return;
    }
    const Mark& mark = pass.needs.pass.actors.front();
    placed.view = {
        recording.footage.frame_seconds,
        std::move(pass.signals.outlines),
        std::vector(recording.footage.frame_seconds.size(), Support::Unknown),
        mark,
        spec.world.feet.value_or(Pixel{mark.box.x + mark.box.width / 2, mark.box.y + kUsualFeet * mark.box.height}),
        spec.world.surface.get(),
        spec.world.water_level};
    for (const int frame : marked_frames(spec)) recording.require_frame(frame, "a mark");
    placed.placements = placements_in(solve_world(recording, pass, placed), recording, placed);
}

void warn_of_unused_world(const SpecLayers& layers, Spec& spec) {
    const auto warn = [&](std::vector<std::string> keys, std::string_view why) {
        std::erase_if(keys, [&](const std::string& key) { return !layers.find(key); });
        warn_of_unused_keys(keys, why, spec);
    };
    if (spec.world.known_length) warn({"bodyHeight"}, "the \"knownLength\" gives the scale");
    if (is_by_length(spec.world)) {
        warn({"scene", "waterLevel"},
             fmt::format("a \"{}\" does not say where in the world the body is; mark \"landmarks\"",
                         spec.world.known_length ? "knownLength" : "bodyHeight"));
    } else if (spec.world.surface && spec.world.surface->is_a_scene()) {
        warn({"groundHeight"}, "the \"scene\" gives the ground");
    }
}

std::vector<std::string> world_keys() {
    return {"landmarks", "scene", "knownLength", "bodyHeight", "groundHeight", "waterLevel", "verticalFov"};
}

}  // namespace framewise
