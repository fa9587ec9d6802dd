// The "cues" read: when each marked element of the HUD is active. Counts and moves use the spans of those they name.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "measure/count/cue_spans.h"
#include "pipeline/reads/counts.h"
#include "pipeline/recording/corrections.h"

namespace framewise {
namespace {

constexpr const char* kName = "cues";

struct CuesRead : Read {
    void request(const Spec& spec, Needs& needs) const override {
        for (const CueMark& cue : spec.cues) needs.cues.insert(cue.name);
        needs.add(Window{});
    }

    void measure(const DecodedPass& /*pass*/, Recording& /*recording*/) const override {}
};

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    if (context.spec.cues.empty()) entry.fail("the spec has no \"cues\" to read");
    return std::make_shared<CuesRead>();
}

void warn_about_cues(Recording& recording) {
    for (const Cue& cue : recording.footage.cues) {
        const auto doubted =
            std::ranges::count_if(cue.spans, [&](const CueSpan& span) { return !cue.is_believed(span); });
        if (doubted > 0) {
            recording.warnings.push_back(fmt::format("the cue \"{}\" has {}, left out; a correction can set one",
                                                     cue.name(),
                                                     counted(static_cast<size_t>(doubted), "doubtful span")));
        }
        if (!cue.series.changes && recording.spec.has_read(kName))
            recording.warnings.push_back(fmt::format("the cue \"{}\" has one look throughout", cue.name()));
    }
}

void prepare(DecodedPass& pass, Recording& recording) {
    Footage& footage = recording.footage;
    for (CueSeries& series : pass.signals.cues) {
        Cue& cue = footage.cues.emplace_back(Cue{std::move(series)});
        cue.spans = find_spans(cue.series);
        // A span that runs out of the decoded frames has no known end.
        std::erase_if(cue.spans, [&](const CueSpan& span) {
            return span.on.frame < footage.decoded.start || span.off.frame > footage.decoded.end;
        });
    }
    apply_corrections(Corrected::Cue, recording);
    warn_about_cues(recording);
}

void add_cue_json(const Cue& cue, Json& result) {
    Json& spans = result["cues"][cue.name()] = Json::array();
    Json remarks = Json::array();
    const auto remark = [&](int frame, const Json& span, const std::string& text) {
        remarks.push_back({{"cue", cue.name()}, {"frame", frame}, {"span", span}, {"remark", text}});
    };
    for (const CueSpan& span : cue.spans) {
        const Json frames{span.on.frame, span.off.frame};
        if (cue.is_believed(span)) spans.push_back(frames);
        if (span.on.corrected) remark(span.on.frame, frames, "corrected");
        for (const Turn* turn : {&span.on, &span.off}) {
            if (turn->slack > 0) remark(turn->frame, frames, fmt::format("give or take {}", turn->slack));
            if (cue.is_a_turn(*turn) && !turn->doubt.empty()) remark(turn->frame, frames, "doubtful: " + turn->doubt);
        }
    }
    for (const int frame : cue.struck) remark(frame, nullptr, "struck");
    result["cueRemarks"].insert(result["cueRemarks"].end(), remarks.begin(), remarks.end());
}

void add_json(const Recording& recording, Json& json) {
    json["cues"] = Json::object();
    json["cueRemarks"] = Json::array();
    for (const Cue& cue : recording.footage.cues) add_cue_json(cue, json);
}

void add_cue_rows(const Cue& cue, const Footage& footage, std::vector<ResultRow>& rows) {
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

void add_rows(const Recording& recording, std::vector<ResultRow>& rows) {
    if (!recording.spec.has_read(kName)) return;
    for (const Cue& cue : recording.footage.cues) add_cue_rows(cue, recording.footage, rows);
}

void add_lines(const Recording& recording, Printout& printout) {
    for (const Cue& cue : recording.footage.cues) {
        std::vector<std::string> spans;
        for (const CueSpan& span : cue.spans)
            spans.push_back(turn_text({span.on.frame, span.on.doubt}) + " to " + turn_text(span.off));
        for (const int frame : cue.struck) spans.push_back(fmt::format("one struck at {}", frame));
        printout.details.emplace_back(
            fmt::format("Cue {}: {}", cue.name(), spans.empty() ? "never active" : join(spans, ", ")));
    }
}

}  // namespace

ReadKind cues_read() {
    return {
        .name = kName,
        .help = "Finds the spans in which each of the spec's cues is active.",
        .parse = parse,
        .prepare = prepare,
        .add_json = add_json,
        .add_rows = add_rows,
        .add_lines = add_lines,
    };
}

}  // namespace framewise
