#include "pipeline/api/clips.h"

#include <algorithm>

#include "combat/move_clips.h"
#include "core/folder_walk.h"
#include "core/text.h"
#include "extract/table/attack_table.h"
#include "locomotion/table/clip_names.h"
#include "locomotion/table/clip_readings.h"
#include "pipeline/api/call.h"
#include "pipeline/clip_notes.h"
#include "pipeline/clips.h"

namespace framewise::api {
namespace {

/// As the list spells it.
std::string one_of(const std::vector<std::string>& names, const std::string& name, const std::string& option) {
    const auto found =
        std::ranges::find_if(names, [&](const std::string& known) { return same_ignoring_case(known, name); });
    if (found == names.end()) throw TypedError(ErrorKind::BadArgument, option, unknown_name(option, name, names));
    return *found;
}

std::optional<ClipAssignment> assignment_in(const ClipSettings& settings) {
    if (settings.action.empty() && settings.body.empty() && settings.clip.empty()) return std::nullopt;
    if (!settings.profile || settings.action.empty())
        throw TypedError(ErrorKind::BadArgument, "action", "to say what clips show, give both a profile and an action");
    const Profile& profile = *settings.profile->loaded();
    const std::string action = one_of(settings.profile->actions(), settings.action, "action");
    const auto is_fed = [&](const ClipRule& rule) { return profile.find_field(rule.field)->action == action; };
    if (std::ranges::none_of(clip_rules_of(profile), is_fed))
        throw TypedError(ErrorKind::BadArgument, "action", action + " has no field that a clip shows");
    const std::vector<std::string> bodies = settings.profile->bodies();
    const bool is_the_only_body = settings.body.empty() && bodies.size() == 1;
    return ClipAssignment{settings.clip, is_the_only_body ? bodies.front() : one_of(bodies, settings.body, "body"),
                          action};
}

LengthUnit unit_of(ClipUnits units) {
    if (units == ClipUnits::Metres) return LengthUnit::Metres;
    return units == ClipUnits::Normalised ? LengthUnit::Normalised : LengthUnit::Unstated;
}

std::vector<AnimationEvent> events_at(double fps, const std::vector<ClipEvent>& events) {
    std::vector<AnimationEvent> listed;
    for (const ClipEvent& event : events)
        listed.push_back({event.name, event.seconds, ticks_at(event.seconds, fps).ticks, event.data});
    return listed;
}

void list_contents(const Path& file, const ClipFile& contents, double fps, ClipResults& results) {
    for (const RootTrack& track : contents.clips) {
        const RootMotion motion = measure_root_motion(track);
        results.clips.push_back({file, track.name, track.root, unit_of(track.units), track.seconds, motion.ground,
                                 motion.speed, motion.rise, motion.in_place, motion.path_length, motion.turn,
                                 motion.apex, motion.foot_speed, track.recorded_speed, clip_notes(track, motion),
                                 events_at(fps, track.events)});
    }
    for (const ClipTiming& clip : contents.motionless)
        results.motionless.push_back({file, clip.name, clip.seconds, events_at(fps, clip.events), clip.why_no_motion});
    for (const auto& [name, scale] : contents.avatars) results.avatars.push_back({file, name, scale});
    for (const auto& [name, kind, height, radius, is_body] : contents.capsules)
        results.colliders.push_back({file, name, kind, height, radius, is_body});
    for (const std::string& why : contents.unusable_clips) results.failures.push_back({file.generic_string(), why});
}

/// A file in which the clip cannot be told is a failure.
void assign(ClipSource& source, const ClipAssignment& assignment, ClipResults& results) {
    std::vector<std::string> names;
    std::ranges::transform(source.contents.clips, std::back_inserter(names), &RootTrack::name);
    if (names.empty()) return;  // It may hold the clips' Avatar.
    if (assignment.take.empty() ? names.size() == 1 : std::ranges::count(names, assignment.take) > 0)
        return source.assignments.push_back(assignment);
    results.failures.push_back({source.input.path, assignment.take.empty()
                                                       ? "it holds " + counted(names.size(), "clip") +
                                                             "; say which with \"clip\": " + join(names, ", ")
                                                       : "it has an " + unknown_name("clip", assignment.take, names)});
    source.contents.clips.clear();
}

void read_fields(const Profile& profile, std::vector<ClipSource> sources,
                 const std::optional<ClipAssignment>& assignment, ClipResults& results) {
    for (ClipSource& source : sources) {
        if (assignment) assign(source, *assignment, results);
    }
    const Findings findings = read_fields_from_clips(profile, sources, results.warnings);
    for (const Reading& reading : findings.readings) {
        if (!reading.cross_check_only)
            results.fields.push_back(field_value(reading.owner, reading.field, reading.estimate, reading.evidence));
    }
    for (const Gap& gap : findings.gaps) {
        if (!assignment || (gap.owner == assignment->body && gap.field.action == assignment->action))
            results.missing.push_back({gap.owner, gap.field.name, gap.why});
    }
    if (!assignment && results.fields.empty() && !results.clips.empty())
        results.warnings.push_back({results.clips.front().file.generic_string(),
                                    "no clip gives a field: the profile looks for " + profile.clip_pattern +
                                        ". Say what they show with \"action\""});
}

}  // namespace

ClipResults measure_clips(const std::vector<InputFile>& inputs, const ClipSettings& settings) {
    if (settings.scale) require_between("scale", *settings.scale, kLeastClipScale, kMostClipScale);
    require_between("fps", settings.fps, 1, kMostGameFps);
    const ClipOptions options{settings.root, settings.scale,
                              settings.up.empty() ? "" : one_of(up_axis_names(), settings.up, "up")};
    const std::optional<ClipAssignment> assignment = assignment_in(settings);
    Call call;
    ClipResults results;
    std::vector<ClipJob> jobs;
    Diagnostics search;
    for (const InputFile& input : inputs) {
        const Path path = call.path_of(input);
        find_clip_jobs(path, options, jobs, search);
        warn_of_broken_links(path, search);
    }
    call.report(search, ErrorKind::Unreadable, results);
    std::vector<TypedError> errors;
    std::vector<ClipSource> sources;
    for (ReadClipFile& read : read_clips(jobs, batch_for(settings.work), errors)) {
        const Path file = call.callers_path(read.job.file);
        list_contents(file, read.contents, settings.fps, results);
        if (settings.profile)
            sources.push_back(
                {{file.generic_string(), sha256_of_file(read.job.file)}, std::move(read.contents), settings.scale});
    }
    for (const TypedError& error : errors)
        results.errors.emplace_back(error.kind(), call.callers_problem(error.problem()));
    if (!inputs.empty() && results.errors.empty() && results.clips.empty() && results.avatars.empty() &&
        results.colliders.empty() && results.motionless.empty())
        results.errors.emplace_back(ErrorKind::NotFound, inputs.front().path.generic_string(), "there is no clip here");
    if (settings.profile) read_fields(*settings.profile->loaded(), std::move(sources), assignment, results);
    return results;
}

}  // namespace framewise::api
