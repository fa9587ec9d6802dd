#include "cli/count_output.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/terminal.h"
#include "core/text.h"

namespace framewise {
namespace {

Json ticks_json(const Count& count) {
    return count.pooled ? Json(count.pooled->ticks) : Json();
}

Json count_json(const Count& count, const std::string& name) {
    Json trials = Json::array();
    for (const CountTrial& trial : count.trials) {
        trials.push_back({{"from", trial.from},
                          {"to", trial.to},
                          {"ticks", trial.count.ticks},
                          {"low", trial.count.low},
                          {"high", trial.count.high},
                          {"hitlag", trial.hitlag},
                          {"corrected", trial.corrected},
                          {"flags", trial.flags()}});
    }
    return {{"name", name},
            {"ticks", ticks_json(count)},
            {"low", count.pooled ? Json(count.pooled->low) : Json()},
            {"high", count.pooled ? Json(count.pooled->high) : Json()},
            {"trials", trials}};
}

Json move_json(const MoveRead& read, const std::vector<Count>& figures) {
    Json json{{"name", read.name}, {"outcome", read.outcome.empty() ? Json() : Json(read.outcome)}};
    for (const char* key : {"hitmark", "hitlag", "total", "stun", "advantage"}) json[key] = nullptr;
    json["hitmarks"] = json["figures"] = Json::array();
    for (const Count& figure : figures) {
        if (json.contains(figure.figure)) json[figure.figure] = ticks_json(figure);
        if (figure.from.kind == EventKind::CueOn && figure.to.kind == EventKind::Hitlag)
            json["hitmarks"].push_back(ticks_json(figure));
        json["figures"].push_back(count_json(figure, figure.figure));
    }
    return json;
}

Json turns_json(const std::vector<Turn>& turns) {
    Json list = Json::array();
    for (const Turn& turn : turns)
        list.push_back({{"frame", turn.frame},
                        {"corrected", turn.corrected},
                        {"doubt", turn.doubt.empty() ? Json() : Json(turn.doubt)}});
    return list;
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

std::string turn_text(const Turn& turn) {
    return fmt::format("{}{}{}", turn.frame, turn.doubt.empty() ? "" : "?", turn.corrected ? " (corrected)" : "");
}

void print_turns(std::string_view kind, const std::vector<Turn>& turns) {
    std::vector<std::string> frames;
    std::ranges::transform(turns, std::back_inserter(frames), turn_text);
    if (!turns.empty()) print_line(fmt::format("{}: {}", kind, join(frames, ", ")));
}

std::string pooled_text(const std::optional<TickCount>& pooled) {
    if (!pooled) return "-";
    return pooled->low == pooled->high ? std::to_string(pooled->ticks)
                                       : fmt::format("{} ({} to {})", pooled->ticks, pooled->low, pooled->high);
}

}  // namespace

void add_counts_json(const Recording& recording, Json& result) {
    result["cueRemarks"] = Json::array();
    for (const Cue& cue : recording.footage.cues) add_cue_json(cue, result);
    result["onsets"] = turns_json(recording.footage.onsets);
    result["cuts"] = turns_json(recording.footage.cuts);
    for (const Count& count : recording.counts) result["counts"].push_back(count_json(count, count.name));
    for (size_t i = 0; i < recording.moves.size(); ++i)
        result["moves"].push_back(move_json(recording.spec.move_reads[i], recording.moves[i]));
    for (const Count& count : recording.all_counts()) {
        if (!count.pooled && !count.trials.empty())
            result["failures"].push_back(
                {{"read", count.figure.empty() ? "count" : "move"}, {"why", count.title() + ": the trials disagree"}});
    }
}

void add_sheet_json(const CountSheet& sheet, Json& document) {
    document["items"] = document["recordAgain"] = Json::array();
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

void print_cues(const Recording& recording) {
    for (const Cue& cue : recording.footage.cues) {
        std::vector<std::string> spans;
        for (const CueSpan& span : cue.spans)
            spans.push_back(turn_text({span.on.frame, span.on.doubt}) + " to " + turn_text(span.off));
        for (const int frame : cue.struck) spans.push_back(fmt::format("one struck at {}", frame));
        print_line(fmt::format("Cue {}: {}", cue.name(), spans.empty() ? "never active" : join(spans, ", ")));
    }
    print_turns("Onsets", recording.footage.onsets);
    print_turns("Cuts", recording.footage.cuts);
}

void print_sheet(const CountSheet& sheet) {
    if (sheet.items.empty()) return;
    Rows rows{{"item", "count", "ticks", "trials"}};
    for (const SheetItem& item : sheet.items) {
        std::vector<std::string> trials;
        for (const CountTrial& trial : item.count.trials)
            trials.push_back(fmt::format("{}{}", trial.count.ticks, trial.flags().empty() ? "" : "?"));
        rows.push_back({item.label, item.count.title(), pooled_text(item.count.pooled),
                        trials.empty() ? "none" : join(trials, ", ")});
    }
    print_line("");
    print_table(rows);
    std::set<std::string> videos;
    for (const Retake& retake : retakes(sheet)) videos.insert(sheet.takes[retake.take].video.string());
    if (!videos.empty()) print_line("Record again: " + join({videos.begin(), videos.end()}, ", "));
}

}  // namespace framewise
