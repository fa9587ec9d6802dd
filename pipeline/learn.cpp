#include "pipeline/learn.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/text.h"
#include "extract/stop/odds_of_grids.h"
#include "extract/video/frame_limit.h"
#include "model/model_file.h"
#include "model/teach.h"
#include "pipeline/reads/read.h"
#include "pipeline/recording/jobs.h"
#include "pipeline/recording/recording.h"

namespace framewise {
namespace {

void require_safe_output(const Path& out) {
    if (extension_of(out) != ".json") throw Error(out.generic_string(), "--out writes a file that ends in .json");
    std::error_code unknown;
    if (std::filesystem::exists(out, unknown) && !is_a_learned_file(out))
        throw Error(out.generic_string(),
                    "this is not a file that \"framewise learn\" wrote; name another, or remove it");
}

/// The spec as the person saw it, but for its hitlag alone.
Spec lesson_spec(const RecordingJob& job, Diagnostics& diagnostics) {
    Spec spec = job.spec();
    Needs needs;
    for (const SpecRead& entry : spec.reads) {
        if (entry.kind == "hitlag") entry.read->request(spec, needs);
    }
    if (std::ranges::any_of(needs.frames, [](int frame) { return frame != 0 && frame != Window{}.last; }))
        throw Error(job.name().generic_string(),
                    "a lesson is a whole recording; take \"frames\" off its hitlag read, and review the rest");
    spec.reads = bare_spec(spec.video, {}).reads;
    spec.unused.clear();
    spec.unmatched.clear();
    std::erase_if(spec.corrections, [](const SpecCorrection& entry) { return entry.of > Corrected::VictimHitlag; });
    Diagnostics reading;
    if (!spec.learned.empty()) reading.attempt([&] { static_cast<void>(read_learned(spec.learned)); });
    if (reading.errors.empty()) return spec;
    if (std::filesystem::exists(spec.learned)) {
        diagnostics.warnings.push_back({job.name().generic_string(),
                                        "its \"learned\" file cannot be used, so the events that it does not correct "
                                        "are the built-in model's; check them again"});
    }
    spec.learned.clear();
    return spec;
}

Example lesson_of(const Spec& spec, const Progress& progress, Diagnostics& diagnostics) {
    KeptGrids grids;
    const Recording recording = measure_to_learn(spec, progress, grids);
    if (!recording.truncation.empty()) throw Error(spec.video.generic_string(), recording.truncation);
    if (recording.footage.actors.empty())
        throw Error(spec.video.generic_string(), "nothing moves in it, so there is nothing to learn");
    std::vector<Stretch> fights;
    for (const ActorHitlag& actor : recording.footage.actors) {
        std::vector<Stretch> own;
        std::vector<std::string> doubtful;
        for (const Hitlag& event : actor.events)
            event.is_sure() ? own.push_back({event.start, event.end}) : doubtful.push_back(std::to_string(event.start));
        if (!doubtful.empty()) {
            diagnostics.warnings.push_back(
                {spec.name.generic_string(),
                 fmt::format(
                     "the {}'s doubtful hitlag at frame {} is not settled, and is learned as none; set or strike it",
                     actor.role, join(doubtful, ", "))});
        }
        const bool is_subject = &actor == &recording.footage.actors.front();
        if (!is_subject || spec.subject) grids.set_stops(is_subject ? 1 : grids.example.views.size() - 1, own);
        // Where both stop, the fight's stop is the subject's.
        std::erase_if(own, [&](Stretch stop) {
            return std::ranges::any_of(
                fights, [&](Stretch other) { return other.start <= stop.end && stop.start <= other.end; });
        });
        fights.insert(fights.end(), own.begin(), own.end());
    }
    grids.set_stops(0, fights);
    return std::move(grids.example);
}

/// How many of the lesson's events the model gets, and how many others it is sure of.
std::pair<int, int> right_and_false(const HitlagModel& model, const Example& lesson) {
    std::pair<int, int> counts;
    for (const Stop& stop : find_stops(odds_of_grids(model, lesson), 0)) {
        const auto is_it = [&](const KnownStop& known) {
            return known.frames.start == stop.frames.start && known.frames.end == stop.frames.end;
        };
        if (stop.confidence >= kSureConfidence)
            ++(std::ranges::any_of(lesson.views.front().stops, is_it) ? counts.first : counts.second);
    }
    return counts;
}

std::vector<Spec> reviewed_specs(const std::vector<Path>& paths, Diagnostics& diagnostics) {
    JobList list;
    for (const Path& path : paths) list.add(path, std::nullopt, diagnostics);
    std::vector<Spec> specs;
    for (const RecordingJob& job : list.jobs) {
        diagnostics.attempt([&] {
            // Its own word, and not that of a spec that it extends, which is of another recording.
            const std::optional<JsonView> reviewed = job.json->find("reviewed");
            if (reviewed && reviewed->boolean()) return specs.push_back(lesson_spec(job, diagnostics));
            diagnostics.warnings.push_back(
                {job.name().generic_string(), "not learned from: it does not say \"reviewed\": true"});
        });
    }
    return specs;
}

}  // namespace

std::vector<LessonReport> learn_game(const std::vector<Path>& paths, const Path& out, const LearnOptions& options,
                                     Diagnostics& diagnostics) {
    constexpr double kReadingShare = 0.25;
    const auto refuse = [&](const std::string& why) { return Error(out.generic_string(), "not written: " + why); };
    const auto progress = [&](double share) {
        if (options.progress) options.progress(share);
    };
    require_safe_output(out);
    const std::vector<Spec> specs = reviewed_specs(paths, diagnostics);
    if (!diagnostics.errors.empty()) throw refuse("a spec could not be read");
    if (specs.empty())
        throw refuse(
            "no spec is reviewed. Go through a recording, correct its hitlag, and add \"reviewed\": true to its spec");

    std::vector<Example> lessons;
    std::vector<LessonReport> reports;
    std::vector<std::string> names;
    int frames = 0;
    int events = 0;
    for (const Spec& spec : specs) {
        if (has_more_frames_than(spec.video, options.most_frames - frames))
            throw Error(
                spec.video.generic_string(),
                fmt::format("with it the lessons have more than the limit of {} frames; give fewer, or shorter ones",
                            options.most_frames));
        const auto reading = [&](double share) {
            progress(kReadingShare * (static_cast<double>(lessons.size()) + share) / static_cast<double>(specs.size()));
        };
        const Example& lesson = lessons.emplace_back(lesson_of(spec, reading, diagnostics));
        reports.push_back({spec.name, lesson.frames(), static_cast<int>(lesson.views.front().stops.size())});
        names.push_back(relative_text(spec.name, out.has_parent_path() ? out.parent_path() : "."));
        frames += reports.back().frames;
        events += reports.back().events;
    }
    if (events == 0) throw refuse("the reviewed recordings have no hitlag to learn");
    if (events < options.least_events) {
        diagnostics.warnings.push_back(
            {out.generic_string(),
             fmt::format("the lesson is small: {}. Review {} or more, with each kind of hit and a miss",
                         counted(static_cast<size_t>(events), "event"), options.least_events)});
    }

    const int threads = std::min(static_cast<int>(usable_cores()), TeachOptions{}.examples_a_step);
    const HitlagModel taught =
        teach(*built_in_model(), lessons,
              {.threads = threads, .progress = [&](double share) { progress(kReadingShare + 0.7 * share); }});
    write_atomically(out, learned_text(taught, names));
    for (size_t i = 0; i < lessons.size(); ++i) {
        LessonReport& report = reports[i];
        std::tie(report.right_before, report.false_before) = right_and_false(*built_in_model(), lessons[i]);
        std::tie(report.right_after, report.false_after) = right_and_false(*read_learned(out), lessons[i]);
        if (2 * report.right_after < report.events)
            diagnostics.warnings.push_back(
                {report.spec.generic_string(), "the model still misses most of this lesson; check its corrections"});
    }
    progress(1);
    return reports;
}

}  // namespace framewise
