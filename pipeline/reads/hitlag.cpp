// The "hitlag" read: the ticks for which each actor's pose stops when a hit lands. Counts and moves use these events
// too.
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "combat/hitlag_formula.h"
#include "core/text.h"
#include "extract/table/attack_table.h"
#include "pipeline/reads/counts.h"
#include "pipeline/recording/corrections.h"
#include "pipeline/recording/findings.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

constexpr const char* kName = "hitlag";

struct HitlagRead : Read {
    Window frames{};  ///< Events that start within these count.
    std::optional<Attack> attack{};

    void request(const Spec& /*spec*/, Needs& needs) const override {
        needs.add(Needs::Subject::Required);
        needs.add(frames);
    }

    /// A count leaves out all hitlag, also that outside these frames, so the events are narrowed only in `finish`.
    void measure(const DecodedPass& /*pass*/, Recording& /*recording*/) const override {}
};

/// `read_attack` reads it, and also takes the other names that a table's columns go by.
schema::Type attack_type() {
    using namespace schema;
    return object({
                      {"name", text(), "What messages call it."},
                      {"hitHaltTime", number(0, kMostHaltSeconds), "Its halt, in seconds.", required()},
                      {"canBeDefenseHalt", boolean(), "Whether the halt is longer while the victim's poise holds."},
                      {"hitHaltTimeScale", number(0, 100),
                       "How fast the actors move during the halt. It does not change the count."},
                      {"deployable", boolean(), "Whether it halts only its victim."},
                      {"framerate", number(1, kMostGameFps),
                       "The ticks a second that its halt is counted in; by default, the game's."},
                  })
        .open();
}

/// `name` may also be "ability/name", for a character with two attacks of one name.
Attack look_up_attack(const JsonView& name, const SpecLayers& layers, Spec& spec) {
    const std::optional<KeyedJson> table = layers.find("attacks");
    if (!table) name.fail("an attack given by name needs \"attacks\", the path of the table that lists it");
    spec.attack_table = table->path();
    std::vector<std::string> warnings;
    const std::vector<Attack> attacks = read_attack_table(table->path(), "", warnings);
    for (const std::string& warning : warnings)
        spec.unused.push_back(table->path().filename().string() + ": " + warning);
    std::vector<std::string> names;
    std::vector<std::string> characters;
    std::vector<Attack> found;
    for (const Attack& attack : attacks) {
        characters.push_back(attack.character);
        if (!spec.character.empty() && !attack.character.empty() &&
            !same_ignoring_case(attack.character, spec.character))
            continue;
        names.push_back(attack.name);
        if (same_ignoring_case(attack.name, name.text()) ||
            same_ignoring_case(attack.ability + "/" + attack.name, name.text())) {
            found.push_back(attack);
        }
    }
    if (names.empty()) name.fail("in the table of attacks, " + unknown_name("character", spec.character, characters));
    if (found.empty()) name.fail(unknown_name("attack", name.text(), names));
    if (found.size() > 1) {
        name.fail(fmt::format("{} have that name; give the spec a \"character\", or write \"ability/name\"",
                              counted(found.size(), "attack")));
    }
    return found.front();
}

std::shared_ptr<const Read> parse(const KeyedJson& entry, const ReadContext& context) {
    const auto read = std::make_shared<HitlagRead>();
    read->frames = read_window(entry);
    if (const auto attack = entry.find("attack"))
        read->attack = attack->is_text() ? look_up_attack(*attack, context.layers, context.spec) : read_attack(*attack);
    if (const auto broken = entry.find("poiseBroken")) {
        if (!read->attack) broken->fail("this needs an \"attack\" to be about");
        read->attack->poise_broken = broken->boolean();
    }
    return read;
}

/// The model goes by the fight as a whole where a box is on no one.
void warn_if_unseen(const ActorHitlag& actor, Recording& recording) {
    const auto seen = std::ranges::count_if(actor.series.frames, &SubjectChange::is_seen);
    const auto decoded = static_cast<size_t>(recording.footage.decoded.end - recording.footage.decoded.start);
    if (2 * static_cast<size_t>(seen) >= decoded) return;
    recording.warnings.push_back(
        fmt::format("the {} could be seen on only {} of {}, so its hitlag may be another's; check its box", actor.role,
                    seen, counted(decoded, "frame")));
}

void prepare(DecodedPass& pass, Recording& recording) {
    if (recording.footage.actors.empty() && pass.needs.subject == Needs::Subject::Required)
        recording.failures.push_back({kName, "no actor was found moving in the video, so it has no fight"});
    for (const ActorHitlag& actor : recording.footage.actors) warn_if_unseen(actor, recording);
    apply_corrections(Corrected::Hitlag, recording);
    apply_corrections(Corrected::VictimHitlag, recording);
}

void warn_of_no_events(Recording& recording) {
    constexpr int kLeastFrames = 8;  // A swing, a stop and what follows.
    const std::vector<ActorHitlag>& actors = recording.footage.actors;
    if (std::ranges::any_of(actors,
                            [](const ActorHitlag& actor) { return !actor.events.empty() || !actor.struck.empty(); }))
        return;
    const int frames = recording.footage.frames();
    const std::string length = counted(static_cast<size_t>(frames), "frame");
    recording.warnings.push_back(frames < kLeastFrames
                                     ? fmt::format("no hitlag was found: it has only {}, too few to show one", length)
                                     : "no hitlag was found: it shows no fight, or no blow in it stops anyone");
}

void check_prediction(Recording& recording, const HitlagRead& read) {
    const Attack& attack = *read.attack;
    const std::string name = attack.name.empty() ? "the attack" : attack.name;
    const HitlagClock clock{recording.spec.game_fps, recording.spec.profile->defense_halt_seconds};
    const int intact = predict_ticks(attack, false, clock);
    const int broken = predict_ticks(attack, true, clock);
    const auto fail = [&](const std::string& found) {
        recording.failures.push_back(
            {kName, fmt::format("{} predicts {} ticks, or {} with poise broken, but {}", name, intact, broken, found)});
    };
    const size_t before = recording.predictions.size();
    for (const Hitlag& event :
         (attack.deployable ? recording.footage.actors.back() : recording.footage.actors.front()).events) {
        if (!event.is_sure() || !read.frames.holds(event.start)) continue;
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

/// Keeps the events that the reads ask for, and holds them against their attacks.
void finish(Recording& recording) {
    const Spec& spec = recording.spec;
    const std::vector<const HitlagRead*> reads = spec.reads_of<HitlagRead>();
    if (reads.empty() || recording.footage.actors.empty()) return;
    for (ActorHitlag& actor : recording.footage.actors) {
        std::erase_if(actor.events, [&](const Hitlag& event) {
            return std::ranges::none_of(reads, [&](const HitlagRead* read) { return read->frames.holds(event.start); });
        });
        for (const Hitlag& event : actor.events) {
            if (!event.is_sure() || !event.count.touches_fault) continue;
            recording.warnings.push_back(fmt::format(
                "a repeated or dropped frame touches the {}'s hitlag at frame {}; record it again to be sure",
                actor.role, event.start));
        }
    }
    warn_of_no_events(recording);
    for (const HitlagRead* read : reads) {
        if (read->attack) check_prediction(recording, *read);
    }
}

/// Rounded down, so that a doubtful event never shows a sure one's confidence.
double shown_confidence(const Hitlag& event) {
    return std::floor(event.confidence * 100) / 100;
}

Json events_json(const ActorHitlag& actor, bool sure) {
    Json list = Json::array();
    for (const Hitlag& event : actor.events) {
        if (event.is_sure() != sure) continue;
        list.push_back({{"start", event.start},
                        {"end", event.end},
                        {"ticks", event.count.ticks},
                        {"low", event.count.low},
                        {"high", event.count.high},
                        {"confidence", json_number(shown_confidence(event))},
                        {"contact", event.contact},
                        {"freeze", event.freeze ? Json(kFreezeNames.at(static_cast<size_t>(*event.freeze))) : Json()},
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

void add_json(const Recording& recording, Json& json) {
    for (const char* key : {"hitlag", "doubtful", "predictions"}) json[key] = Json::array();
    for (const Prediction& prediction : recording.predictions)
        json["predictions"].push_back(prediction_json(prediction));
    const std::vector<ActorHitlag>& actors = recording.footage.actors;
    if (actors.empty()) return;
    const ActorHitlag& subject = actors.front();
    json["hitlag"] = events_json(subject, true);
    json["doubtful"] = events_json(subject, false);
    json["struck"] = subject.struck;
    json["subject"] = mark_json(subject.series.mark, !recording.spec.subject);
    if (actors.size() == 1) return;
    const ActorHitlag& victim = actors.back();
    json["victim"] = {
        {"hitlag", events_json(victim, true)}, {"doubtful", events_json(victim, false)}, {"struck", victim.struck}};
}

void add_actor_rows(const ActorHitlag& actor, std::vector<ResultRow>& rows) {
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

void add_rows(const Recording& recording, std::vector<ResultRow>& rows) {
    if (!recording.spec.has_read(kName)) return;
    for (const ActorHitlag& actor : recording.footage.actors) add_actor_rows(actor, rows);
    for (const Prediction& prediction : recording.predictions) {
        rows.push_back({.kind = "prediction",
                        .name = prediction.attack,
                        .remark = fmt::format("{} ticks, or {} with poise broken; the count at frame {} {}",
                                              prediction.ticks, prediction.ticks_poise_broken, prediction.start,
                                              prediction.agrees ? "agrees" : "does not agree")});
    }
}

std::string remark_on(const Hitlag& event, const Recording& recording) {
    std::string remark = event.is_sure() ? event.contact : "doubtful: " + event.doubt;
    if (event.is_sure() && event.freeze == Freeze::Picture) remark += "; the whole picture stops";
    if (event.is_sure() && event.freeze == Freeze::Slow) remark += "; slow motion";
    for (const Prediction& prediction : recording.predictions) {
        if (prediction.start != event.start || prediction.counted != event.count.ticks) continue;
        remark += prediction.agrees ? "; as predicted" : "; not as predicted";
        if (prediction.poise_broken) remark += *prediction.poise_broken ? ", poise broken" : ", poise intact";
    }
    return remark;
}

void add_lines(const Recording& recording, Printout& printout) {
    std::vector<Printout::Part>& parts = printout.conclusions;
    if (!recording.spec.subject && !recording.footage.actors.empty()) {
        const auto [frame, box] = recording.footage.actors.front().series.mark;
        parts.emplace_back(fmt::format("The subject was found at {:.0f},{:.0f},{:.0f},{:.0f} on frame {}.", box.x,
                                       box.y, box.width, box.height, frame));
    }
    for (const ActorHitlag& actor : recording.footage.actors) {
        Rows rows{{"start", "end", "ticks", "range", "confidence", "evidence"}};
        std::vector<std::string> sure;
        for (const Hitlag& event : actor.events) {
            const auto [ticks, low, high, touches_fault] = event.count;
            rows.push_back({std::to_string(event.start), std::to_string(event.end),
                            fmt::format("{}{}", ticks, event.is_sure() ? "" : "?"),
                            low == high ? "exact" : range_text(event.count), fixed(shown_confidence(event), 2),
                            remark_on(event, recording)});
            if (event.is_sure()) sure.push_back(std::to_string(ticks));
        }
        parts.emplace_back(std::move(rows));
        for (const int frame : actor.struck)
            parts.emplace_back(fmt::format("The event at frame {} was struck by a correction.", frame));
        parts.emplace_back(fmt::format("Hitlag of the {}: {}", actor.role, sure.empty() ? "none" : join(sure, ", ")));
    }
}

void summarize(const Recording& recording, RecordingSummary& summary) {
    summary.reads_hitlag = recording.spec.has_read(kName);
    summary.uses_attack_table = !recording.spec.attack_table.empty();
    summary.predictions = recording.predictions;
    for (const ActorHitlag& actor : recording.footage.actors)
        summary.actors.push_back({actor.role, actor.events, actor.struck});
}

std::string evidence_text(const RecordingSummary& recording, const ActorEvents& actor, const Hitlag& event) {
    std::string text = fmt::format("frames {} to {}", event.start, event.end);
    if (&actor != &recording.actors.front()) text += ", the victim";
    if (!recording.character.empty() && &actor == &recording.actors.front()) text += ", " + recording.character;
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

/// Each sure hitlag is a reading. Any other event is a gap, as is finding none.
void add_findings(const MeasuredTake& take, Findings& findings) {
    const RecordingSummary& recording = take.summary;
    const Origin& origin = take.origin;
    if (!recording.reads_hitlag) return;
    const std::string owner = relative_text(take.job.name(), take.project_folder);
    const auto lack = [&](const std::string& why) { findings.gaps.push_back({hitlag_field(), owner, origin, why}); };
    const size_t before = findings.readings.size();
    for (const ActorEvents& actor : recording.actors) {
        for (const Hitlag& event : actor.events) {
            const std::string evidence = evidence_text(recording, actor, event);
            const Estimate ticks{1.0 * event.count.ticks, event.count.low, event.count.high, true};
            if (event.is_sure()) {
                findings.readings.push_back({hitlag_field(),
                                             owner,
                                             ticks,
                                             origin,
                                             evidence,
                                             false,
                                             {exhibit_of_take(take.index, hitlag_exhibit(actor.role, event.start))}});
            } else {
                lack(fmt::format("{}, doubtful because {}", evidence, event.doubt));
            }
        }
        for (const int frame : actor.struck) lack(fmt::format("the event at frame {}, struck in the spec", frame));
    }
    if (findings.readings.size() == before) lack("no hitlag was found");
}

}  // namespace

ReadKind hitlag_read() {
    using namespace schema;
    return {
        .name = kName,
        .help = "Counts the ticks for which each actor stops when a hit lands.",
        .keys = {{"attack", either({text(), attack_type()}),
                  "Its attributes, or its name in \"attacks\", to predict from."},
                 {"poiseBroken", boolean(), "Which of the attack's two predictions has to fit; by default, either."},
                 window_key("Only events that start within these count.")},
        .spec_keys =
            {{"attacks", file_type(), "A table in which hitlag reads look their attacks up."},
             {"learned", file_type(), "What \"framewise learn\" wrote for this game."},
             {"freeze", choice("kind of freeze", {kFreezeNames.begin(), kFreezeNames.end()}),
              "What stops when a hit lands. It is found by default."},
             {"reviewed", boolean(),
              "A person has been through the whole recording: its hitlag, as corrected, is all that there is."}},
        .parse = parse,
        .prepare = prepare,
        .finish = finish,
        .add_json = add_json,
        .add_rows = add_rows,
        .add_lines = add_lines,
        .summarize = summarize,
        .add_findings = add_findings,
    };
}

}  // namespace framewise
