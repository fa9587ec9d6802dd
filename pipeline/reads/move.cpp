// The "move" read: a move's frame data (hitmark, hitlag, total, stun and advantage), each figure as a count.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pipeline/reads/counts.h"

namespace framewise {
namespace {

constexpr const char* kName = "move";

struct MoveEntry : Read {
    MoveRead move{};
    bool pools_by_name = false;

    void request(const Spec& /*spec*/, Needs& needs) const override {
        needs.add(Needs::Subject::Required);
        needs.add(move.frames);
        needs.cues.insert({move.busy, move.stun});
    }

    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        recording.require_frame(move.frames.first, fmt::format("\"{}\"", move.name));
        recording.moves.push_back(keep_counts(count_move(recording.footage, move), kName, recording));
        for (Count& figure : recording.moves.back()) figure.pools_by_name = pools_by_name;
    }
};

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    const std::optional<KeyedJson> stun = entry.find("stun");
    const auto read = std::make_shared<MoveEntry>();
    read->move = {read_name(entry, context), entry.text_or("outcome", ""), cue_named(entry.at("busy"), context.spec),
                  stun ? cue_named(*stun, context.spec) : "", read_window(entry)};
    read->pools_by_name = entry.at("pool").boolean();
    return read;
}

Json move_json(const MoveRead& read, const std::vector<Count>& figures) {
    Json json{{"name", read.name}, {"outcome", read.outcome.empty() ? Json() : Json(read.outcome)}};
    for (const char* key : {"hitmark", "hitlag", "total", "stun", "advantage"}) json[key] = nullptr;
    for (const char* key : {"figures", "hitmarks"}) json[key] = Json::array();
    for (const Count& figure : figures) {
        if (json.contains(figure.figure)) json[figure.figure] = ticks_json(figure);
        if (figure.from.kind == EventKind::CueOn && figure.to.kind == EventKind::Hitlag)
            json["hitmarks"].push_back(ticks_json(figure));
        json["figures"].push_back(count_json(figure, figure.figure));
    }
    return json;
}

void add_json(const Recording& recording, Json& json) {
    json["moves"] = Json::array();
    const std::vector<const MoveEntry*> reads = recording.spec.reads_of<MoveEntry>();
    for (size_t i = 0; i < recording.moves.size(); ++i) {
        json["moves"].push_back(move_json(reads[i]->move, recording.moves[i]));
        add_disagreements(recording.moves[i], kName, json);
    }
}

}  // namespace

ReadKind move_read() {
    using namespace schema;
    return {
        .name = kName,
        .help = "Counts a move's hitmark, hitlag, total, stun and advantage.",
        .keys = {name_key(),
                 {"outcome", text(), "Such as hit, block or whiff. Any but whiff needs a hitlag."},
                 {"busy", text(), "The cue that is active while the move lasts.", required()},
                 {"stun", text(), "The cue that is active while the victim cannot act."},
                 window_key("A trial starts within these."),
                 {"pool", boolean(),
                  "Pools it with the moves of its name in the folder, where videos have no item's number.",
                  by_default("false")}},
        .gives_counts = true,
        .parse = parse,
        .add_json = add_json,
    };
}

}  // namespace framewise
