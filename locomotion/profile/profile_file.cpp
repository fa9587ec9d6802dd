#include "locomotion/profile/profile_file.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "locomotion/profile/profile_actions.h"
#include "locomotion/profile/profile_keys.h"
#include "locomotion/profile/typed_reading.h"

namespace framewise {
namespace {

constexpr int kMostExtensions = 16;

/// One file of a profile, or one that stands within another file.
struct ProfileSource {
    KeyedJson json;
    Input input;
    Path project_file;  ///< Inputs' paths are relative to it.
    bool is_built_in = false;
};

Profile named_profile(const std::string& name, const Path& document, const Path& project_file, int depth);

/// The item that the entry is about, added if it is new. Null if the entry removes it.
template <typename Named>
Named* declared(const KeyedJson& entry, std::vector<Named>& list) {
    const auto known =
        std::ranges::find_if(list, [&](const Named& each) { return same_ignoring_case(each.name, entry.key()); });
    if (!entry.is_null()) return known == list.end() ? &list.emplace_back(Named{entry.key()}) : &*known;
    if (known == list.end()) {
        std::vector<std::string> names;
        std::ranges::transform(list, std::back_inserter(names), &Named::name);
        entry.fail("there is nothing of that name to remove: " + unknown_name("name", entry.key(), names));
    }
    list.erase(known);
    return nullptr;
}

std::vector<BodyType> read_bodies(const KeyedJson& list) {
    std::vector<BodyType> bodies;
    for (const KeyedJson& entry : list.members()) {
        const BodyType body{entry.key(), entry.text_or("nameInClips", entry.key()), entry.find_number("humanScale")};
        const auto clashes = [&](const BodyType& other) {
            return same_ignoring_case(other.name_in_clips, body.name_in_clips);
        };
        if (std::ranges::any_of(bodies, clashes)) entry.fail("another body type has the same name in clips");
        bodies.push_back(body);
    }
    if (bodies.empty()) list.fail("a profile needs a body type");
    return bodies;
}

void read_actions(const KeyedJson& json, Profile& profile) {
    for (const KeyedJson& entry : json.members("actions")) {
        const bool is_new = profile.find_action(entry.key()) == nullptr;
        Action* action = declared(entry, profile.actions);
        if (action == nullptr) continue;
        if (is_new) action->needs = {action->name};
        read_action(entry, *action);
    }
    for (const KeyedJson& entry : json.members("actions")) {
        if (const auto after = entry.find("after")) (void)profile.action_named(*after);
    }
    for (Action& action : profile.actions) {
        const Action* before = profile.find_action(action.after);
        action.after = before == nullptr ? "" : before->name;
    }
}

/// Drops what an earlier profile said of a field that is gone, or that now means something else.
void forget_field(const std::string& name, Profile& profile) {
    profile.provisional.erase(name);
    profile.open.erase(name);
    std::erase_if(profile.clip_rules, [&](const ClipRule& rule) { return rule.field == name; });
    std::erase_if(profile.published, [&](const Reading& reading) { return reading.field.name == name; });
}

void read_field(const KeyedJson& entry, FieldSpec& field, Profile& profile) {
    for (const std::string_view taken : {"hitlag", "frameCount", "timedRun", "unclimbableWall"}) {
        if (same_ignoring_case(field.name, taken)) entry.fail("framewise uses that name itself; choose another");
    }
    const FieldSpec before = field;
    const bool is_new = field.action.empty();
    if (is_new || entry.find("action")) field.action = profile.action_named(entry.at("action")).name;
    if (is_new || entry.find("figure")) field.figure = static_cast<FigureKind>(entry.at("figure").choice());
    if (field.action != before.action || field.figure != before.figure) {
        field.meaning = with_replaced(std::string(info(field.figure).meaning), "{}", "the " + field.action);
        field.also.clear();
    }
    if (field.unit() != before.unit()) forget_field(field.name, profile);
    if (field.figure != before.figure)
        std::erase_if(profile.clip_rules, [&](const ClipRule& rule) { return rule.field == field.name; });
    field.topic = info(field.figure).family == FigureFamily::Meter ? Topic::Stamina : Topic::Locomotion;
    field.meaning = one_line(entry.text_or("meaning", field.meaning));
    if (entry.find("also")) field.also.clear();
    for (const KeyedJson& action : entry.items("also")) field.also.push_back(profile.action_named(action).name);
    if (const auto value = entry.find("provisional")) profile.provisional[field.name] = read_field_value(*value, field);
}

void read_fields(const KeyedJson& json, Profile& profile) {
    for (const KeyedJson& entry : json.members("fields")) {
        if (const FieldSpec* known = profile.find_field(entry.key()); known != nullptr && entry.is_null())
            forget_field(known->name, profile);
        if (FieldSpec* field = declared(entry, profile.fields)) read_field(entry, *field, profile);
    }
    for (int order = 0; FieldSpec & field : profile.fields) {
        field.order = order++;
        std::erase_if(field.also, [&](const std::string& action) { return profile.find_action(action) == nullptr; });
        if (profile.find_action(field.action) == nullptr)
            json.fail(
                fmt::format(R"(the action "{}" is removed, so remove its field "{}" too)", field.action, field.name));
    }
}

void read_clip_rules(const KeyedJson& json, Profile& profile) {
    profile.clip_pattern = json.text_or("clipName", profile.clip_pattern);
    const auto lacks = [&](const char* part) { return profile.clip_pattern.find(part) == std::string::npos; };
    if (lacks("{action}") || (lacks("{body}") && profile.bodies.size() > 1))
        json.find("clipName")
            .value_or(json)
            .fail("\"clipName\" needs {action}, and {body} unless there is one body type");
    for (const KeyedJson& entry : json.members("clips")) {
        const FieldSpec& field = profile.field_named(entry.key(), entry.file().generic_string());
        std::erase_if(profile.clip_rules, [&](const ClipRule& rule) { return rule.field == field.name; });
        if (entry.is_null()) continue;
        if (field.topic != Topic::Locomotion) entry.fail("a clip cannot give a stamina field");
        const std::optional<KeyedJson> read = entry.find("read");
        const FigureKind figure = read ? static_cast<FigureKind>(read->choice()) : field.figure;
        if (info(figure).family != FigureFamily::Motion) entry.fail("a clip does not show that figure");
        if (info(figure).unit != field.unit()) entry.fail("that measure is not in the field's unit");
        profile.clip_rules.push_back({field.name, entry.at("action").text(), figure});
    }
}

void read_values(const ProfileSource& source, Profile& profile) {
    const KeyedJson& json = source.json;
    // What is inherited follows the fields' new order, and only the body types that are left.
    std::erase_if(profile.published, [&](const Reading& reading) {
        return !reading.owner.empty() && std::ranges::count(profile.bodies, reading.owner, &BodyType::name) == 0;
    });
    for (Reading& reading : profile.published) reading.field = *profile.find_field(reading.field.name);
    const Origin origin{Source::Published, "the " + profile.name + " profile", {source.input}};
    for (const KeyedJson& entry : json.items("published")) {
        const Reading reading = read_typed_reading(entry, profile, origin);
        std::erase_if(profile.published, [&](const Reading& other) {
            return other.field == reading.field && other.owner == reading.owner && other.origin.inputs != origin.inputs;
        });
        profile.published.push_back(reading);
        // A body type never takes another's value.
        if (reading.owner.empty()) profile.provisional.emplace(reading.field.name, reading.estimate.value);
    }
    for (const KeyedJson& entry : json.members("provisional")) {
        const FieldSpec& field = profile.field_named(entry.key(), json.file().generic_string());
        profile.provisional.erase(field.name);
        if (!entry.is_null()) profile.provisional[field.name] = read_field_value(entry, field);
    }
    for (const KeyedJson& entry : json.items("open"))
        profile.open.insert(profile.field_named(entry.text(), json.file().generic_string()).name);
    if (const auto hitlag = json.find("hitlag"))
        profile.defense_halt_seconds = hitlag->at("defenseHaltSeconds").number();
}

/// What `check` needs, with nothing left to inherit.
Json trials_part(const Profile& profile) {
    Json json{
        {"name", profile.name}, {"bodies", Json::object()}, {"actions", Json::object()}, {"fields", Json::object()}};
    for (const BodyType& body : profile.bodies) json["bodies"][body.name] = Json::object();
    for (const Action& action : profile.actions) {
        if (std::ranges::count(profile.fields, action.name, &FieldSpec::action) +
                std::ranges::count(profile.actions, action.name, &Action::after) >
            0)
            json["actions"][action.name] = action_json(action);
    }
    for (auto& action : json["actions"]) {
        if (action.contains("after") && !json["actions"].contains(action["after"].get<std::string>()))
            action.erase("after");
    }
    for (const FieldSpec& field : profile.fields) {
        Json& entry = json["fields"][field.name] = {{"action", field.action}, {"figure", info(field.figure).name}};
        if (profile.provisional.contains(field.name)) entry["provisional"] = profile.provisional.at(field.name);
    }
    return json;
}

/// A profile with neither `extends` nor `fields` gets the default profile's fields, as it did before it could have its
/// own.
Profile base_of(const ProfileSource& source, int depth) {
    const KeyedJson& json = source.json;
    if (const auto extends = json.find("extends")) {
        if (depth >= kMostExtensions)
            extends->fail(fmt::format("profiles extend each other in a circle, or more than {} deep", kMostExtensions));
        return named_profile(extends->text(), json.file(), source.project_file, depth + 1);
    }
    if (json.find("fields")) return {};
    Profile base = named_profile("", {}, {}, depth + 1);
    return {.name = {},
            .actions = std::move(base.actions),
            .fields = std::move(base.fields),
            .provisional = std::move(base.provisional),
            .defense_halt_seconds = base.defense_halt_seconds};
}

Profile read_profile(const ProfileSource& source, int depth) {
    const KeyedJson& json = source.json;
    Profile profile = base_of(source, depth);
    profile.name = json.text_or("name", json.file().stem().string());
    if (profile.bodies.empty() || json.find("bodies")) profile.bodies = read_bodies(json.at("bodies"));
    profile.fingerprint += source.input.sha256;
    read_actions(json, profile);
    read_fields(json, profile);
    read_clip_rules(json, profile);
    read_values(source, profile);
    if (source.is_built_in) {
        profile.in_a_lock = profile.name == built_in_profiles().front().name ? "" : json_quoted(profile.name);
    } else if (json.find("extends") || json.find("fields") || json.find("actions")) {
        profile.in_a_lock = json_line(trials_part(profile));
    }
    return profile;
}

Profile named_profile(const std::string& name, const Path& document, const Path& project_file, int depth) {
    std::vector<std::string> known;
    for (const auto& [built_in, text] : built_in_profiles()) {
        const std::string label = "profile:" + known.emplace_back(built_in);
        if (name.empty() || same_ignoring_case(trim(name), built_in))
            return read_profile(
                {{JsonView::parse(std::string(text), label), profile_type()}, {label, sha256_of_text(text)}, {}, true},
                depth);
    }
    const Path file = path_from(document, name);
    if (extension_of(file) != ".json") {
        throw Error(document.empty() ? name : document.generic_string(),
                    unknown_name("profile", name, known) + " Your own profile is a path ending in .json");
    }
    const std::string text = read_bytes(file, kMostJsonBytes);
    return read_profile({{JsonView::parse(text, file), profile_type()},
                         {relative_text(file, project_file.parent_path()), sha256_of_text(text)},
                         project_file},
                        depth);
}

}  // namespace

Profile load_profile(const std::string& name, const Path& document) {
    return named_profile(name, document, document, 0);
}

Profile read_inline_profile(const JsonView& json) {
    if (json.is_text()) return load_profile(json.text(), json.file());
    return read_profile(
        {{json, profile_type()}, {json.file().filename().string(), sha256_of_text(json_line(json.raw()))}, json.file()},
        0);
}

}  // namespace framewise
