// The "count" read: the ticks from one event to another, less any hitlag between them.
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "measure/count/cuts.h"
#include "measure/count/onsets.h"
#include "pipeline/reads/counts.h"
#include "pipeline/recording/corrections.h"

namespace framewise {
namespace {

constexpr const char* kName = "count";

void request_event(const Event& event, Needs& needs) {
    if (!event.cue.empty()) needs.cues.insert(event.cue);
    if (event.kind == EventKind::Onset) needs.pass.onsets = true;
    if (event.kind == EventKind::Cut) needs.pass.cuts = true;
    for (const Event& earlier : event.after) request_event(earlier, needs);
}

struct CountEntry : Read {
    CountRead count{};
    bool pools_by_name = false;

    void request(const Spec& /*spec*/, Needs& needs) const override {
        needs.add(Needs::Subject::Halted);  // To leave its hitlag out.
        // For its onsets and rests, which a count between two given frames has no use for.
        if (count.from.kind != EventKind::Frame || count.to.kind != EventKind::Frame) needs.pass.poses = true;
        needs.add(count.frames);
        for (const Event* event : {&count.from, &count.to}) {
            request_event(*event, needs);
            if (event->kind == EventKind::Frame) needs.frames.push_back(event->frame);
        }
    }

    void measure(const DecodedPass& /*pass*/, Recording& recording) const override {
        recording.require_frame(std::max({count.frames.first, count.from.frame, count.to.frame}),
                                fmt::format("\"{}\"", count.name));
        for (Count& found : keep_counts(count_trials(recording.footage, count), kName, recording)) {
            found.pools_by_name = pools_by_name;
            recording.counts.push_back(std::move(found));
        }
    }
};

const schema::Type& event_type() {
    using namespace schema;
    static const Type type = [] {
        const Key nth{"nth", either({choice("word", {"each"}), integer_from(1)}),
                      "Which one, from 1. In \"to\", \"each\" makes a count of each one until the subject rests."};
        const Key after{"after", same_as(event_type), "An event that has to come first, or on the same frame."};
        return either({
                          object({{"event", same_as(event_type), "The event.", required()}, nth, after}),
                          object({{"frame", integer_from(0), "A frame's number.", required()}}),
                          choice("event", {"hitlag", "onset", "cut"}),
                          object({{"cue", text(), "The name of one of the spec's cues.", required()},
                                  {"edge", choice("edge", {"on", "off"}), "Which way it turns.", required()},
                                  nth,
                                  after}),
                      })
            .defined_as("event");
    }();
    return type;
}

int read_nth(const KeyedJson& nth) {
    if (nth.type().kind == schema::Type::Kind::Integer) return nth.integer();
    static_cast<void>(nth.choice());  // Refuses any word but "each".
    return kEach;
}

Event read_event(const KeyedJson& json, const Spec& spec) {
    if (json.is_text()) {
        constexpr std::array kKinds{EventKind::Hitlag, EventKind::Onset, EventKind::Cut};
        return {kKinds.at(json.choice())};
    }
    if (json.type().find("frame") != nullptr) return {.kind = EventKind::Frame, .frame = json.at("frame").integer()};
    Event event = json.type().find("event") != nullptr
                      ? read_event(json.at("event"), spec)
                      : Event{static_cast<EventKind>(json.at("edge").choice()), cue_named(json.at("cue"), spec)};
    if (const auto nth = json.find("nth")) event.nth = read_nth(*nth);
    if (const auto after = json.find("after")) event.after = {read_event(*after, spec)};
    return event;
}

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    const auto read = std::make_shared<CountEntry>();
    read->count = {read_name(entry, context), read_event(entry.at("from"), context.spec),
                   read_event(entry.at("to"), context.spec), read_window(entry)};
    if (read->count.from.nth == kEach) entry.at("from").fail("only \"to\" can be \"each\"");
    read->pools_by_name = entry.at("pool").boolean();
    return read;
}

/// Finds the events that are neither hitlag nor a cue's.
void prepare(DecodedPass& pass, Recording& recording) {
    Footage& footage = recording.footage;
    if (!footage.actors.empty()) {
        footage.rests = find_rests(footage.actors.front(), footage.timeline);
    } else if (pass.needs.subject == Needs::Subject::Halted) {
        recording.warnings.emplace_back(
            "no actor was found moving in the video, so no hitlag is left out of its counts");
    }
    if (pass.needs.pass.onsets) {
        if (!footage.actors.empty()) footage.onsets = find_onsets(footage.actors.front(), footage.timeline);
        apply_corrections(Corrected::Onset, recording);
    }
    if (pass.needs.pass.cuts) {
        footage.cuts = find_cuts(pass.signals.world, footage.timeline);
        apply_corrections(Corrected::Cut, recording);
    }
}

Json turns_json(const std::vector<Turn>& turns) {
    Json list = Json::array();
    for (const Turn& turn : turns)
        list.push_back({{"frame", turn.frame},
                        {"corrected", turn.corrected},
                        {"doubt", turn.doubt.empty() ? Json() : Json(turn.doubt)}});
    return list;
}

void add_json(const Recording& recording, Json& json) {
    json["onsets"] = turns_json(recording.footage.onsets);
    json["cuts"] = turns_json(recording.footage.cuts);
    json["counts"] = Json::array();
    for (const Count& count : recording.counts) json["counts"].push_back(count_json(count, count.name));
    add_disagreements(recording.counts, kName, json);
}

void add_lines(const Recording& recording, Printout& printout) {
    const auto add = [&](std::string_view kind, const std::vector<Turn>& turns) {
        std::vector<std::string> frames;
        std::ranges::transform(turns, std::back_inserter(frames), turn_text);
        if (!turns.empty()) printout.details.emplace_back(fmt::format("{}: {}", kind, join(frames, ", ")));
    };
    add("Onsets", recording.footage.onsets);
    add("Cuts", recording.footage.cuts);
}

}  // namespace

ReadKind count_read() {
    return {
        .name = kName,
        .help = "Counts the ticks from one event to another, less any hitlag.",
        .keys = {name_key(),
                 {"from", event_type(), "The event that starts a trial.", schema::required()},
                 {"to", event_type(), "The event that ends it.", schema::required()},
                 window_key("Both events lie within these."),
                 {"pool", schema::boolean(),
                  "Pools it with the counts of its name in the folder, where videos have no item's number.",
                  schema::by_default("false")}},
        .gives_counts = true,
        .parse = parse,
        .prepare = prepare,
        .add_json = add_json,
        .add_lines = add_lines,
    };
}

}  // namespace framewise
