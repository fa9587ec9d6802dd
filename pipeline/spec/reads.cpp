#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/table/attack_table.h"
#include "measure/motion/actions.h"
#include "measure/motion/meter_figures.h"
#include "pipeline/spec/layers.h"

namespace framewise {
namespace {

/// `name` may also be "ability/name", for a character with two attacks of one name.
Attack look_up_attack(const JsonView& name, const SpecLayers& layers, Spec& spec) {
    const std::optional<JsonView> table = layers.find("attacks");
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

Window read_window(const JsonView& entry) {
    const std::optional<JsonView> frames = entry.find("frames");
    if (!frames) return {};
    const auto [first, last] = read_frames(*frames, "[first, last]", 0);
    return {first, last};
}

HitlagRead read_hitlag(const JsonView& entry, const SpecLayers& layers, Spec& spec) {
    entry.allow_keys({"read", "attack", "poiseBroken", "frames"});
    HitlagRead read{read_window(entry)};
    if (const auto attack = entry.find("attack"))
        read.attack = attack->is_text() ? look_up_attack(*attack, layers, spec) : read_attack(*attack);
    if (const auto broken = entry.find("poiseBroken")) {
        if (!read.attack) broken->fail("this needs an \"attack\" to be about");
        read.attack->poise_broken = broken->boolean();
    }
    return read;
}

std::string cue_named(const JsonView& name, const Spec& spec) {
    if (spec.cues.empty()) name.fail("this names a cue, but the spec has no \"cues\"");
    std::vector<std::string> names;
    std::ranges::transform(spec.cues, std::back_inserter(names), &CueMark::name);
    return names[name.choice("cue", names)];
}

Event read_event(const JsonView& json, const Spec& spec) {
    if (json.is_text()) {
        constexpr std::array kKinds{EventKind::Hitlag, EventKind::Onset, EventKind::Cut};
        return {kKinds.at(json.choice("event", {"hitlag", "onset", "cut"}))};
    }
    Event event;
    if (const auto inner = json.find("event")) {
        json.allow_keys({"event", "nth", "after"});
        event = read_event(*inner, spec);
    } else if (const auto frame = json.find("frame")) {
        json.allow_keys({"frame"});
        event = {.kind = EventKind::Frame, .frame = frame->integer_from(0)};
    } else {
        json.allow_keys({"cue", "edge", "nth", "after", "event", "frame"});
        event = {static_cast<EventKind>(json.at("edge").choice("edge", {"on", "off"})),
                 cue_named(json.at("cue"), spec)};
    }
    if (const auto nth = json.find("nth"))
        event.nth = nth->is_text() && same_ignoring_case(nth->text(), "each") ? kEach : nth->integer_from(1);
    if (const auto after = json.find("after")) event.after = {read_event(*after, spec)};
    return event;
}

std::string read_name(const JsonView& entry, const std::string& shown) {
    constexpr std::string_view kShown = "{name}";
    std::string name = entry.text_or("name", kShown);
    if (const size_t at = name.find(kShown); at != std::string::npos) name.replace(at, kShown.size(), shown);
    return name;
}

CountRead read_count(const JsonView& entry, const std::string& shown, const Spec& spec) {
    entry.allow_keys({"read", "name", "from", "to", "frames"});
    CountRead read{read_name(entry, shown), read_event(entry.at("from"), spec), read_event(entry.at("to"), spec),
                   read_window(entry)};
    if (read.from.nth == kEach) entry.at("from").fail("only \"to\" can be \"each\"");
    return read;
}

MoveRead read_move(const JsonView& entry, const std::string& shown, const Spec& spec) {
    entry.allow_keys({"read", "name", "outcome", "busy", "stun", "frames"});
    const std::optional<JsonView> stun = entry.find("stun");
    return {read_name(entry, shown), entry.text_or("outcome", ""), cue_named(entry.at("busy"), spec),
            stun ? cue_named(*stun, spec) : "", read_window(entry)};
}

FilmedAction action_of(const JsonView& entry, const std::vector<FilmedAction>& known) {
    return known[entry.at("action").choice("action", names_of(known))];
}

ActionRead read_timed_run(const JsonView& entry, const Spec& spec) {
    entry.allow_keys({"read", "action", "between", "frames"});
    if (spec.world.places.empty()) entry.fail("the spec has no \"landmarks\" to run between");
    std::vector<std::string> names;
    for (const auto& [name, place] : spec.world.places) names.push_back(name);
    const std::vector<JsonView> ends = exactly(2, entry.at("between"), "two landmarks' names");
    const auto place = [&](const JsonView& end) {
        const std::string name =
            spec.world.places.contains(end.text()) ? end.text() : names[end.choice("landmark", names)];
        if (spec.world.ambiguous_places.contains(name))
            end.fail("landmarks at different places have that name; give each a name of its own");
        return spec.world.places.at(name);
    };
    const auto [first, last] = read_frames(entry.at("frames"), "[first, last]", 1);
    return {ActionKind::TimedRun,
            action_of(entry, timed_actions(*spec.profile)),
            {first, last},
            place(ends[1]) - place(ends[0])};
}

}  // namespace

void add_read(const JsonView& entry, const SpecLayers& layers, const std::string& shown, Spec& spec) {
    const std::vector<std::string> kinds{"hitlag", "cues", "count", "move", "motion", "timedRun", "meter"};
    const std::string& kind = kinds[entry.at("read").choice("read", kinds)];
    if (kind == "hitlag") {
        spec.hitlag_reads.push_back(read_hitlag(entry, layers, spec));
    } else if (kind == "cues") {
        entry.allow_keys({"read"});
        if (spec.cues.empty()) entry.fail("the spec has no \"cues\" to read");
        spec.reads_all_cues = true;
    } else if (kind == "count") {
        spec.count_reads.push_back(read_count(entry, shown, spec));
    } else if (kind == "move") {
        spec.move_reads.push_back(read_move(entry, shown, spec));
    } else if (kind == "timedRun") {
        spec.action_reads.push_back(read_timed_run(entry, spec));
    } else {
        entry.allow_keys({"read", "action", "frames"});
        const bool is_meter = kind == "meter";
        if (is_meter && !spec.meter) entry.fail("the spec marks no \"meter\"");
        spec.action_reads.push_back({is_meter ? ActionKind::Meter : ActionKind::Motion,
                                     action_of(entry, filmed_actions(*spec.profile, is_meter)), read_window(entry)});
    }
}

std::string name_of(ActionKind kind) {
    constexpr std::array kNames{"motion", "timedRun", "meter"};
    return kNames.at(static_cast<size_t>(kind));
}

}  // namespace framewise
