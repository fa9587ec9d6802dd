#include "cli/recording_output.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/count_output.h"
#include "cli/movement_output.h"
#include "cli/terminal.h"
#include "core/text.h"

namespace framewise {
namespace {

Json events_json(const ActorHitlag& actor, bool sure) {
    Json list = Json::array();
    for (const Hitlag& event : actor.events) {
        if (event.is_sure() != sure) continue;
        list.push_back({{"start", event.start},
                        {"end", event.end},
                        {"ticks", event.count.ticks},
                        {"low", event.count.low},
                        {"high", event.count.high},
                        {"confidence", json_number(std::floor(event.confidence * 100) / 100)},
                        {"contact", event.contact},
                        {"touchesFault", event.count.touches_fault},
                        {"corrected", event.corrected}});
        if (!sure) list.back()["doubt"] = event.doubt;
    }
    return list;
}

Json mark_json(const Mark& mark, bool automatic) {
    const auto [x, y, width, height] = mark.box;
    return {{"frame", mark.frame},
            {"box", {json_number(x), json_number(y), json_number(width), json_number(height)}},
            {"automatic", automatic}};
}

Json prediction_json(const Prediction& prediction) {
    return {{"attack", prediction.attack},
            {"start", prediction.start},
            {"counted", prediction.counted},
            {"ticks", prediction.ticks},
            {"ticksPoiseBroken", prediction.ticks_poise_broken},
            {"agrees", prediction.agrees},
            {"poiseBroken", prediction.poise_broken ? Json(*prediction.poise_broken) : Json()}};
}

std::string remark_on(const Hitlag& event, const Recording& recording) {
    std::string remark = event.is_sure() ? event.contact : "doubtful: " + event.doubt;
    for (const Prediction& prediction : recording.predictions) {
        if (prediction.start != event.start || prediction.counted != event.count.ticks) continue;
        remark += prediction.agrees ? "; as predicted" : "; not as predicted";
        if (prediction.poise_broken) remark += *prediction.poise_broken ? ", poise broken" : ", poise intact";
    }
    return remark;
}

}  // namespace

Json recording_json(const Recording& recording) {
    const CaptureHealth& health = recording.footage.timeline.health;
    Json json{{"video", recording.spec.video.generic_string()},
              {"character", recording.spec.character.empty() ? Json() : Json(recording.spec.character)},
              {"hitlag", Json::array()},
              {"doubtful", Json::array()},
              {"duplicates", health.duplicates},
              {"cues", Json::object()}};
    for (const char* key : {"counts", "moves", "readings", "failures", "predictions"}) json[key] = Json::array();
    for (const ReadFailure& failure : recording.failures)
        json["failures"].push_back({{"read", failure.read}, {"why", failure.why}});
    for (const Prediction& prediction : recording.predictions)
        json["predictions"].push_back(prediction_json(prediction));
    json["warnings"] = recording.warnings;
    add_counts_json(recording, json);
    add_movement_json(recording.movement, json);
    json["capture"] = {{"frames", recording.footage.frames()},
                       {"fps", json_number(health.capture_fps, 2)},
                       {"pictureFps", json_number(health.picture_fps, 2)},
                       {"gameFps", json_number(recording.spec.game_fps)},
                       {"stalls", health.stalls},
                       {"drops", health.drops},
                       {"decoded", {recording.footage.decoded.start, recording.footage.decoded.end}}};
    if (recording.footage.actors.empty()) return json;

    const ActorHitlag& subject = recording.footage.actors.front();
    json["hitlag"] = events_json(subject, true);
    json["doubtful"] = events_json(subject, false);
    json["struck"] = subject.struck;
    json["subject"] = mark_json(subject.series.mark, !recording.spec.subject);
    if (recording.footage.actors.size() > 1) {
        const ActorHitlag& victim = recording.footage.actors.back();
        json["victim"] = {
            {"hitlag", events_json(victim, true)}, {"doubtful", events_json(victim, false)}, {"struck", victim.struck}};
    }
    return json;
}

void print_recording(const Recording& recording) {
    const CaptureHealth& health = recording.footage.timeline.health;
    print_line(fmt::format("{}: {} at {} fps, {} repeated, {}; ticks at {} a second", recording.spec.video.string(),
                           counted(recording.footage.frame_seconds.size(), "frame"), number_text(health.capture_fps, 2),
                           health.duplicates.size(), counted(health.drops.size(), "drop"),
                           number_text(recording.spec.game_fps, 2)));
    print_cues(recording);
    print_movement(recording.movement);
    if (!recording.spec.subject && !recording.footage.actors.empty()) {
        const auto [frame, box] = recording.footage.actors.front().series.mark;
        print_line(fmt::format("The subject was found at {},{},{},{} on frame {}.", box.x, box.y, box.width, box.height,
                               frame));
    }
    for (const ActorHitlag& actor : recording.footage.actors) {
        Rows rows{{"start", "end", "ticks", "range", "confidence", "evidence"}};
        std::vector<std::string> sure;
        for (const Hitlag& event : actor.events) {
            const auto [ticks, low, high, touches_fault] = event.count;
            rows.push_back({std::to_string(event.start), std::to_string(event.end),
                            fmt::format("{}{}", ticks, event.is_sure() ? "" : "?"),
                            low == high ? "exact" : fmt::format("{} to {}", low, high),
                            fixed(std::floor(event.confidence * 100) / 100, 2), remark_on(event, recording)});
            if (event.is_sure()) sure.push_back(std::to_string(ticks));
        }
        print_table(rows);
        for (const int frame : actor.struck)
            print_line(fmt::format("The event at frame {} was struck by a correction.", frame));
        print_line(fmt::format("Hitlag of the {}: {}", actor.role, sure.empty() ? "none" : join(sure, ", ")));
    }
}

}  // namespace framewise
