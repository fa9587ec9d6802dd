#include "pipeline/recording.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/subject/actor_finder.h"
#include "extract/subject/motion_pass.h"
#include "measure/hitlag/hitlag_model.h"
#include "reference/pictures/hitlag_pictures.h"

namespace framewise {
namespace {

bool is_within(const Hitlag& event, const HitlagRead& read) {
    return event.start >= read.first_frame && event.start <= read.last_frame;
}

void apply_corrections(Recording& recording, ActorHitlag& actor) {
    const auto last = static_cast<int>(recording.frame_seconds.size()) - 1;
    for (const auto& [role, correction] : recording.spec.corrections) {
        if (role != actor.role) continue;
        if (const int frame = std::max(correction.start, correction.end); frame > last) {
            throw Error(recording.spec.name().string(),
                        fmt::format("a correction names frame {}, but the last frame is {}", frame, last));
        }
        if (correct_hitlag(actor.events, correction, recording.timeline)) {
            if (correction.strike) actor.struck.push_back(correction.start);
        } else {
            recording.warnings.push_back(
                fmt::format("the correction that strikes frame {} meets no event", correction.start));
        }
    }
}

void warn_about_capture(Recording& recording) {
    const CaptureHealth& health = recording.timeline.health;
    if (health.picture_fps > 0 && health.picture_fps < 0.9 * std::min(health.capture_fps, recording.spec.game_fps)) {
        recording.warnings.push_back(fmt::format(
            "the game shows only {} new pictures a second; if that is its tick rate, set the game's fps to it",
            number_text(health.picture_fps, 1)));
    }
    for (const ActorHitlag& actor : recording.actors) {
        for (const Hitlag& event : actor.events) {
            if (!event.is_sure() || !event.count.touches_fault) continue;
            recording.warnings.push_back(fmt::format(
                "a repeated or dropped frame touches the {}'s hitlag at frame {}; record it again to be sure",
                actor.role, event.start));
        }
    }
}

void check_prediction(Recording& recording, const HitlagRead& read) {
    const Attack& attack = *read.attack;
    const std::string name = attack.name.empty() ? "the attack" : attack.name;
    const int intact = predict_ticks(attack, false, recording.spec.game_fps);
    const int broken = predict_ticks(attack, true, recording.spec.game_fps);
    const auto fail = [&](const std::string& found) {
        recording.failures.push_back({"hitlag", fmt::format("{} predicts {} ticks, or {} with poise broken, but {}",
                                                            name, intact, broken, found)});
    };
    const size_t before = recording.predictions.size();
    for (const Hitlag& event : (attack.deployable ? recording.actors.back() : recording.actors.front()).events) {
        if (!event.is_sure() || !is_within(event, read)) continue;
        const auto fits = [&](int ticks, bool poise_broken) {
            return ticks >= event.count.low && ticks <= event.count.high &&
                   attack.poise_broken.value_or(poise_broken) == poise_broken;
        };
        Prediction prediction{attack.name, event.start, event.count.ticks,
                              intact,      broken,      fits(intact, false) || fits(broken, true)};
        if (fits(intact, false) != fits(broken, true)) prediction.poise_broken = fits(broken, true);
        recording.predictions.push_back(prediction);
        if (!prediction.agrees) fail(fmt::format("the count at frame {} is {}", event.start, event.count.ticks));
    }
    const bool may_not_halt = attack.poise_broken.value_or(true) ? broken == 0 : intact == 0;
    if (recording.predictions.size() > before || may_not_halt) return;
    fail(attack.deployable && !recording.spec.victim ? "a deployable halts only its victim: mark the victim"
                                                     : "no hitlag was counted");
}

/// Of two fighters, the attacker stops and starts more sharply, and is less hidden by the spark.
double clarity_of(const ActorHitlag& actor) {
    double clarity = 0;
    for (const Hitlag& event : actor.events) clarity += event.is_sure() ? event.confidence : 0;
    return clarity;
}

/// The subject, then the victim. The first `candidates` series, one or two, are each a guess at the subject.
std::vector<ActorHitlag> count_actors(std::vector<SubjectSeries> followed, size_t candidates,
                                      const Timeline& timeline) {
    std::vector<ActorHitlag> actors;
    for (SubjectSeries& series : followed) {
        ActorHitlag& actor =
            actors.emplace_back(ActorHitlag{actors.size() < candidates ? "subject" : "victim", std::move(series)});
        actor.events = count_hitlag(actor.series.frames, timeline);
    }
    if (candidates == 2) {
        if (clarity_of(actors[1]) > clarity_of(actors[0])) std::swap(actors[0], actors[1]);
        take_starts_hidden_by_flashes(actors[0].events, actors[1].events);
        actors.erase(actors.begin() + 1);
    }
    if (actors.size() == 2) take_starts_hidden_by_flashes(actors[1].events, actors[0].events);
    return actors;
}

/// A body of a few pixels has no pose to read, and a box that small is more often a piece of something else.
void doubt_if_tiny(ActorHitlag& actor) {
    constexpr double kLeastHeight = 40;
    if (actor.series.mark.box.height >= kLeastHeight) return;
    for (Hitlag& event : actor.events) {
        event.confidence = std::min(event.confidence, 0.8 * kSureConfidence);
        event.doubt = fmt::format("the {} is under {} pixels tall", actor.role, kLeastHeight);
    }
}

void read_hitlag(Recording& recording, Diagnostics& diagnostics) {
    const Spec& spec = recording.spec;
    std::vector<Mark> marks = spec.subject ? std::vector{*spec.subject} : find_actors(spec.video);
    if (marks.empty()) {
        recording.failures.push_back({"hitlag", "no actor was found moving in the video; give the subject's box"});
        return;
    }
    const size_t candidates = marks.size();
    if (spec.victim) marks.push_back(*spec.victim);
    MotionSeries series = read_motion(spec.video, marks);
    if (!series.truncation.empty()) diagnostics.errors.push_back({spec.video.string(), series.truncation});
    recording.warnings = series.warnings;
    std::ranges::transform(series.world, std::back_inserter(recording.frame_seconds), &WorldChange::seconds);
    recording.timeline = build_timeline(series.world, spec.game_fps);

    recording.actors = count_actors(std::move(series.subjects), candidates, recording.timeline);
    for (ActorHitlag& actor : recording.actors) {
        const auto visible = std::ranges::count_if(actor.series.frames,
                                                   [](const SubjectChange& change) { return change.pose_motion > 0; });
        if (2 * static_cast<size_t>(visible) < series.world.size()) {
            recording.failures.push_back(
                {"hitlag", fmt::format("the {} could be seen on only {} of {}; check its box", actor.role, visible,
                                       counted(series.world.size(), "frame"))});
        }
        doubt_if_tiny(actor);
        apply_corrections(recording, actor);
        std::erase_if(actor.events, [&](const Hitlag& event) {
            return std::ranges::none_of(spec.hitlag_reads,
                                        [&](const HitlagRead& read) { return is_within(event, read); });
        });
    }
    if (!spec.subject && std::ranges::none_of(recording.actors.front().events, &Hitlag::is_sure)) {
        recording.warnings.emplace_back(
            "no hitlag was found on the actor that was chosen; if it is the wrong one, give the subject's box");
    }
    warn_about_capture(recording);
    for (const HitlagRead& read : spec.hitlag_reads) {
        if (read.attack) check_prediction(recording, read);
    }
}

std::string evidence_text(const Recording& recording, const ActorHitlag& actor, const Hitlag& event) {
    std::string text = fmt::format("frames {} to {}", event.start, event.end);
    if (&actor != &recording.actors.front()) text += ", the victim";
    if (!recording.spec.character.empty() && &actor == &recording.actors.front())
        text += ", " + recording.spec.character;
    if (event.corrected) text += ", corrected in the spec";
    if (event.count.touches_fault) text += ", across a fault in the capture";
    for (const Prediction& prediction : recording.predictions) {
        if (prediction.start != event.start || prediction.counted != event.count.ticks) continue;
        text += fmt::format(", {} predicted{}{}", prediction.agrees ? "as" : "not as",
                            prediction.attack.empty() ? "" : " for " + prediction.attack,
                            prediction.poise_broken.value_or(false) ? " with poise broken" : "");
    }
    return text;
}

}  // namespace

Recording measure_recording(const Spec& spec, Diagnostics& diagnostics) {
    require_file(spec.video, std::numeric_limits<std::uintmax_t>::max());
    Recording recording{spec};
    if (!spec.hitlag_reads.empty()) read_hitlag(recording, diagnostics);
    for (const std::string& read : spec.other_reads) {
        recording.failures.push_back(
            {read, fmt::format("this release cannot make a \"{}\" read; it reads hitlag only", read)});
    }
    for (const ReadFailure& failure : recording.failures)
        diagnostics.failures.push_back({spec.name().string(), failure.why});
    for (const std::string& warning : recording.warnings)
        diagnostics.warnings.push_back({spec.video.string(), warning});
    return recording;
}

void add_findings(const Recording& recording, const Path& project_folder, Findings& findings) {
    const Spec& spec = recording.spec;
    if (spec.hitlag_reads.empty()) return;
    const std::string owner = relative_text(spec.name(), project_folder);
    Origin origin{Source::Recording,
                  "framewise measure" + (spec.published_at.empty() ? "" : ", of " + spec.published_at)};
    for (const Path& file : spec.files) origin.inputs.push_back(input_at(file, project_folder));
    origin.inputs.push_back(input_at(spec.video, project_folder));

    const auto lack = [&](const std::string& why) { findings.gaps.push_back({Field::Hitlag, owner, origin, why}); };
    const size_t before = findings.readings.size();
    for (const ActorHitlag& actor : recording.actors) {
        for (const Hitlag& event : actor.events) {
            const std::string evidence = evidence_text(recording, actor, event);
            const Estimate ticks{1.0 * event.count.ticks, event.count.low, event.count.high, true};
            if (event.is_sure()) {
                findings.readings.push_back({Field::Hitlag, owner, ticks, origin, evidence});
            } else {
                lack(fmt::format("{}, doubtful because {}", evidence, event.doubt));
            }
        }
        for (const int frame : actor.struck) lack(fmt::format("the event at frame {}, struck in the spec", frame));
    }
    if (findings.readings.size() == before) lack("no hitlag was found");
}

std::vector<Path> find_videos(const Path& path) {
    if (!is_a_folder(path)) return {path};
    std::vector<Path> videos =
        find_files(path, {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".flv", ".ts", ".gif"});
    if (videos.empty()) throw Error(path.string(), "there is no video in this folder");
    return videos;
}

void write_evidence(const Recording& recording, const Path& prefix) {
    write_hitlag_evidence(recording.spec.video, recording.frame_seconds, recording.timeline, recording.actors, prefix);
}

void write_annotated(const Recording& recording, const Path& file) {
    if (is_same_file(file, recording.spec.video))
        throw Error(file.string(), "this is the recording itself; name another file to write");
    write_annotated_video(recording.spec.video, recording.timeline, recording.actors, file);
}

}  // namespace framewise
