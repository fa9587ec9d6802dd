#include "pipeline/recording/result_rows.h"

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

using Rows = std::vector<ResultRow>;

std::string range_text(const TickCount& count) {
    return count.low == count.high ? "" : fmt::format("{} to {}", count.low, count.high);
}

/// `doubts` and a fault in the capture, in the words that flag a count's trial.
std::string flags_text(const TickCount& count, std::vector<std::string> doubts) {
    std::erase(doubts, "");
    for (std::string& doubt : doubts) doubt.insert(0, "doubtful: ");
    return join(CountTrial{.count = count, .doubts = std::move(doubts)}.flags(), "; ");
}

void add_hitlag(const ActorHitlag& actor, Rows& rows) {
    const std::string name = "hitlag of the " + actor.role;
    for (const Hitlag& event : actor.events) {
        rows.push_back({.kind = "hitlag",
                        .name = name,
                        .frames = Stretch{event.start, event.end},
                        .ticks = std::to_string(event.count.ticks),
                        .range = range_text(event.count),
                        .corrected = event.corrected,
                        .record_again = flags_text(event.count, {event.is_sure() ? "" : event.doubt}),
                        .remark = event.contact});
    }
    if (actor.events.empty()) rows.push_back({.kind = "hitlag", .name = name, .remark = "none was found"});
}

void add_cue(const Cue& cue, const Footage& footage, Rows& rows) {
    for (const auto& [on, off] : cue.spans) {
        ResultRow& row = rows.emplace_back(ResultRow{.kind = "cue",
                                                     .name = cue.name(),
                                                     .frames = Stretch{on.frame, off.frame},
                                                     .corrected = on.corrected || off.corrected});
        if (cue.is_a_turn(on) && cue.is_a_turn(off)) {
            const CountTrial trial = trial_between(footage, on, off, nullptr);
            row.ticks = std::to_string(trial.count.ticks);
            row.range = range_text(trial.count);
            row.record_again = join(trial.flags(), "; ");
        } else {
            row.record_again = flags_text({}, {cue.is_a_turn(on) ? on.doubt : "", cue.is_a_turn(off) ? off.doubt : ""});
            row.remark = "it runs past an end of the video";
        }
    }
    if (cue.spans.empty()) rows.push_back({.kind = "cue", .name = cue.name(), .remark = "never active"});
}

ResultRow reading_row(const ActionFigure& read) {
    constexpr int kDecimals = 4;  // As in the JSON.
    const Estimate& estimate = read.figure.estimate;
    const auto text = [](double number) { return number_text(number, kDecimals); };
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

}  // namespace

std::vector<ResultRow> result_rows(const Recording& recording) {
    const Footage& footage = recording.footage;
    Rows rows;
    if (!recording.spec.hitlag_reads.empty()) {
        for (const ActorHitlag& actor : footage.actors) add_hitlag(actor, rows);
    }
    for (const Prediction& prediction : recording.predictions) {
        rows.push_back({.kind = "prediction",
                        .name = prediction.attack,
                        .remark = fmt::format("{} ticks, or {} with poise broken; the count at frame {} {}",
                                              prediction.ticks, prediction.ticks_poise_broken, prediction.start,
                                              prediction.agrees ? "agrees" : "does not agree")});
    }
    if (recording.spec.reads_all_cues) {
        for (const Cue& cue : footage.cues) add_cue(cue, footage, rows);
    }
    for (const ActionFigure& read : recording.movement.figures) rows.push_back(reading_row(read));
    for (const auto& [read, why, action] : recording.failures) {
        // The sheet has those of counts and moves already.
        if (read != "count" && read != "move")
            rows.push_back({.kind = "failure", .name = action.empty() ? read : action, .record_again = why});
    }
    if (rows.empty() && recording.failures.empty() && recording.all_counts().empty())
        rows.push_back({.kind = "left out", .remark = "its spec's reads gave no result"});
    return rows;
}

}  // namespace framewise
