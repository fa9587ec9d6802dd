#include "pipeline/api/videos.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "extract/table/attack_table.h"
#include "pipeline/api/call.h"
#include "pipeline/recording/batch.h"

namespace framewise::api {
namespace {

Ticks ticks_of(const TickCount& count) {
    return {count.ticks, count.low, count.high};
}

FrameCount frame_count_of(const Count& count) {
    FrameCount result{count.name, count.outcome, count.figure};
    if (count.pooled) result.ticks = ticks_of(*count.pooled);
    for (const CountTrial& trial : count.trials)
        result.trials.push_back({trial.from, trial.to, ticks_of(trial.count), trial.flags()});
    return result;
}

void list_findings(const RecordingSummary& summary, VideoResults& results) {
    for (const ActorEvents& actor : summary.actors) {
        for (const Hitlag& event : actor.events)
            (event.is_sure() ? results.hitlag : results.doubtful)
                .push_back({actor.role, event.start, event.end, ticks_of(event.count), event.confidence, event.doubt});
    }
    for (const Count& count : summary.counts) results.counts.push_back(frame_count_of(count));
    for (const SummaryFigure& figure : summary.figures) {
        const std::string evidence = fmt::format("frames {} to {}{}{}", figure.frames.start, figure.frames.end,
                                                 figure.remark.empty() ? "" : ", ", figure.remark);
        results.fields.push_back(field_value(figure.field.topic == Topic::Stamina ? "" : summary.body, figure.field,
                                             figure.estimate, evidence));
    }
}

VideoResults measure_job(const RecordingJob& job, const WorkOptions& work, const Call& call) {
    VideoResults results;
    const auto use = [&](const RecordingSummary& summary, const Bundle& bundle, size_t) {
        list_findings(summary, results);
        Json json = Json::parse(bundle.at(kShownPart));
        json["video"] = call.callers_path(job.video).generic_string();
        results.json = json_text(json);
    };
    Batch batch = batch_for(work);
    batch.stops_at_an_error = true;
    Diagnostics diagnostics;
    const auto extras = [](size_t) { return RecordingExtras{.shown = ShownAs::JsonText}; };
    call.run(ErrorKind::BadInput, [&] { return measure_jobs({job}, ".", batch, diagnostics, extras, use); });
    call.report(diagnostics, ErrorKind::BadInput, results);
    return results;
}

std::optional<Mark> mark_of(const std::optional<ActorBox>& box, const std::string& option) {
    constexpr double kFarthestPixel = 1e6;
    if (!box) return std::nullopt;
    for (const double number : {box->x, box->y, box->width, box->height})
        require_between(option, number, -kFarthestPixel, kFarthestPixel);
    require_between(option + ".frame", box->frame, 0, std::numeric_limits<int>::max());
    return Mark{box->frame, {box->x, box->y, box->width, box->height}};
}

}  // namespace

VideoResults measure_video(const InputFile& video, const InputFile& spec, const VideoSettings& settings) {
    Call call;
    const JsonView json = with_error_kind(ErrorKind::BadSpec, [&] {
        return spec.bytes ? JsonView::parse(*spec.bytes, spec.path) : JsonView::read(spec.path);
    });
    return measure_job({.video = call.path_of(video),
                        .json = json,
                        .profile = settings.profile ? settings.profile->loaded() : nullptr},
                       settings.work, call);
}

VideoResults measure_hitlag(const InputFile& video, const HitlagSettings& settings) {
    require_between("game_fps", settings.game_fps, 1, kMostGameFps);
    const BareVideo bare{settings.game_fps, mark_of(settings.subject, "subject"), mark_of(settings.victim, "victim"),
                         settings.learned};
    Call call;
    return measure_job({.video = call.path_of(video), .bare = bare}, settings.work, call);
}

}  // namespace framewise::api
