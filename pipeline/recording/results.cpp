#include "pipeline/recording/results.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "pipeline/reads/counts.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

constexpr int kReadingDecimals = 4;

Json capture_json(const Recording& recording) {
    const CaptureHealth& health = recording.footage.timeline.health;
    return {{"frames", recording.footage.frames()},
            {"fps", json_number(health.capture_fps, 2)},
            {"pictureFps", json_number(health.picture_fps, 2)},
            {"gameFps", json_number(recording.spec.game_fps)},
            {"stalls", health.stalls},
            {"drops", health.drops},
            {"decoded", {recording.footage.decoded.start, recording.footage.decoded.end}}};
}

std::string capture_text(const Recording& recording) {
    const CaptureHealth& health = recording.footage.timeline.health;
    return fmt::format("{}: {} at {} fps, {} repeated, {}; ticks at {} a second", recording.spec.video.generic_string(),
                       counted(recording.footage.frame_seconds.size(), "frame"), number_text(health.capture_fps, 2),
                       health.duplicates.size(), counted(health.drops.size(), "drop"),
                       number_text(recording.spec.game_fps, 2));
}

Json reading_json(const ActionFigure& read) {
    const Estimate& estimate = read.figure.estimate;
    return {{"field", read.field.name},
            {"value", json_number(estimate.value, kReadingDecimals)},
            {"uncertainty", json_number(estimate.uncertainty(), kReadingDecimals)},
            {"low", json_number(estimate.low, kReadingDecimals)},
            {"high", json_number(estimate.high, kReadingDecimals)},
            {"unit", read.field.unit()},
            {"bracket", estimate.bracket},
            {"read", read.read},
            {"action", read.action},
            {"frames", {read.first, read.last}},
            {"remark", read.figure.remark}};
}

ResultRow reading_row(const ActionFigure& read) {
    const Estimate& estimate = read.figure.estimate;
    const auto text = [](double number) { return number_text(number, kReadingDecimals); };
    ResultRow row{.kind = "reading",
                  .name = read.field.name,
                  .frames = Stretch{read.first, read.last},
                  .value = text(estimate.value),
                  .unit = std::string(read.field.unit()),
                  .remark = read.figure.remark};
    if (estimate.low && estimate.high) {
        row.range = text(*estimate.low) + " to " + text(*estimate.high);
    } else if (estimate.low || estimate.high) {
        row.range = estimate.low ? "at least " + text(*estimate.low) : "at most " + text(*estimate.high);
    }
    return row;
}

Rows readings_table(const Movement& movement) {
    Rows rows{{"field", "reading", "frames", "evidence"}};
    for (const ActionFigure& read : movement.figures)
        rows.push_back({read.field.name, estimate_text(read.figure.estimate, read.field),
                        fmt::format("{} to {}", read.first, read.last), read.figure.remark});
    return rows;
}

std::string text_of(const std::vector<Printout::Part>& parts) {
    std::string text;
    for (const Printout::Part& part : parts) {
        const Rows* table = std::get_if<Rows>(&part);
        text += table == nullptr ? one_line(std::get<std::string>(part)) + "\n" : table_text(*table);
    }
    return text;
}

}  // namespace

Json recording_json(const Recording& recording) {
    const Spec& spec = recording.spec;
    Json json{{"video", spec.video.generic_string()},
              {"character", spec.character.empty() ? Json() : Json(spec.character)},
              {"capture", capture_json(recording)},
              {"duplicates", recording.footage.timeline.health.duplicates},
              {"failures", Json::array()},
              {"warnings", recording.warnings},
              {"readings", Json::array()}};
    for (const ReadFailure& failure : recording.failures)
        json["failures"].push_back({{"read", failure.read}, {"why", failure.why}});
    for (const ActionFigure& read : recording.movement.figures) json["readings"].push_back(reading_json(read));
    spec.format->call_each(&ReadKind::add_json, recording, json);
    return json;
}

std::string recording_text(const Recording& recording) {
    Printout printout;
    printout.details.emplace_back(capture_text(recording));
    recording.spec.format->call_each(&ReadKind::add_lines, recording, printout);
    printout.details.emplace_back(readings_table(recording.movement));
    return text_of(printout.details) + text_of(printout.conclusions);
}

std::vector<ResultRow> result_rows(const Recording& recording) {
    const SpecFormat& format = *recording.spec.format;
    std::vector<ResultRow> rows;
    format.call_each(&ReadKind::add_rows, recording, rows);
    for (const ActionFigure& read : recording.movement.figures) rows.push_back(reading_row(read));
    for (const auto& [read, why, action] : recording.failures) {
        if (!format.gives_counts(read))
            rows.push_back({.kind = "failure", .name = action.empty() ? read : action, .record_again = why});
    }
    if (rows.empty() && recording.failures.empty() && recording.all_counts().empty())
        rows.push_back({.kind = "left out", .remark = "its spec's reads gave no result"});
    return rows;
}

void add_sheet_json(const CountSheet& sheet, Json& document) {
    for (const char* key : {"recordAgain", "items"}) document[key] = Json::array();
    for (const SheetItem& item : sheet.items) {
        Json json = count_json(item.count, item.count.title());
        json["item"] = item.number ? Json(*item.number) : Json();
        for (size_t i = 0; i < item.count.trials.size(); ++i)
            json["trials"][i]["video"] = sheet.takes[item.count.trials[i].take].video.generic_string();
        document["items"].push_back(json);
    }
    for (const auto& [take, why] : retakes(sheet))
        document["recordAgain"].push_back({{"video", sheet.takes[take].video.generic_string()}, {"why", why}});
}

}  // namespace framewise
