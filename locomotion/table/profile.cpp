#include "locomotion/table/profile.h"

#include <algorithm>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"
#include "locomotion/table/typed_reading.h"

namespace framewise {
namespace {

std::vector<BodyType> read_bodies(const JsonView& list) {
    std::vector<BodyType> bodies;
    const std::vector<JsonView> entries = list.members();
    if (entries.empty() || entries.size() > kMostBodies) list.fail("a profile has from 1 to 200 body types");
    for (const JsonView& entry : entries) {
        // The names become identifiers in the TypeScript and the C++ that we write.
        if (!is_identifier(entry.key())) entry.fail("a body type's name is a letter, then letters, digits or _");
        entry.allow_keys({"nameInClips", "humanScale"});
        BodyType body{entry.key(), entry.text_or("nameInClips", entry.key()), std::nullopt};
        if (const auto scale = entry.find("humanScale")) body.human_scale = scale->number_between(1e-3, 1e3);
        const auto clashes = [&](const BodyType& other) {
            return same_ignoring_case(other.name_in_clips, body.name_in_clips);
        };
        if (std::ranges::any_of(bodies, clashes)) entry.fail("another body type has the same name in clips");
        bodies.push_back(body);
    }
    return bodies;
}

ClipRule read_clip_rule(const JsonView& entry) {
    entry.allow_keys({"action", "read"});
    const Field field = table_field_named(entry.key(), entry.file().string());
    if (info(field).topic != Topic::Locomotion) entry.fail("a clip cannot give a stamina field");
    const size_t measure = entry.at("read").choice("measure", {"speed", "seconds", "rise", "risePerSecond", "apex"});
    constexpr std::array kUnits{"m/s", "s", "m", "m/s", "m"};
    if (info(field).unit != kUnits.at(measure)) entry.fail("that measure is not in the field's unit");
    return {field, entry.at("action").text(), static_cast<ClipMeasure>(measure)};
}

Profile read_profile(const std::string& text, const Path& file, const std::string& shown_path,
                     FieldValues provisional) {
    const JsonView json = JsonView::parse(text, file);
    json.require_format({"name", "bodies", "clipName", "clips", "provisional", "published", "open"});
    Profile profile;
    profile.name = json.text_or("name", file.stem().string());
    profile.bodies = read_bodies(json.at("bodies"));
    profile.clip_pattern = json.text_or("clipName", "{body}_{action}");
    const auto lacks = [&](const char* part) { return profile.clip_pattern.find(part) == std::string::npos; };
    if (lacks("{action}") || (lacks("{body}") && profile.bodies.size() > 1)) {
        json.at("clipName").fail("needs {action}, and {body} unless there is one body type");
    }
    if (const auto rules = json.find("clips")) {
        for (const JsonView& entry : rules->members()) profile.clip_rules.push_back(read_clip_rule(entry));
    }
    const Origin origin{Source::Published, "the " + profile.name + " profile", {{shown_path, sha256_of_text(text)}}};
    for (const JsonView& entry : json.items("published")) {
        profile.published.push_back(read_typed_reading(entry, profile, origin));
        provisional.emplace(profile.published.back().field, profile.published.back().estimate.value);
    }
    if (const auto values = json.find("provisional")) {
        for (const JsonView& entry : values->members()) {
            provisional[table_field_named(entry.key(), file.string())] = entry.number_between(0, kMostFieldValue);
        }
    }
    profile.provisional = std::move(provisional);
    for (const JsonView& entry : json.items("open"))
        profile.open.insert(table_field_named(entry.text(), file.string()));
    return profile;
}

}  // namespace

std::string Profile::clip_name(const BodyType& body, const std::string& action) const {
    std::string text = clip_pattern;
    for (const auto& [mark, word] : {std::pair{"{action}", action}, std::pair{"{body}", body.name_in_clips}}) {
        if (const size_t at = text.find(mark); at != std::string::npos)
            text.replace(at, std::string_view(mark).size(), word);
    }
    return text;
}

const BodyType& Profile::body_named(const JsonView& text) const {
    std::vector<std::string> names;
    std::ranges::transform(bodies, std::back_inserter(names), &BodyType::name);
    return bodies[text.choice("body type", names)];
}

Profile load_profile(const std::string& name, const Path& document) {
    std::vector<std::string> known;
    for (const auto& [built_in, json] : built_in_profiles()) {
        known.emplace_back(built_in);
        const std::string label = "profile:" + known.back();
        if (name.empty() || same_ignoring_case(trim(name), built_in))
            return read_profile(std::string(json), label, label, {});
    }
    const Path file = path_from(document, name);
    if (extension_of(file) != ".json") {
        throw Error(document.empty() ? name : document.string(),
                    unknown_name("profile", name, known) + " Your own profile is a path ending in .json");
    }
    const BuiltInFile base = built_in_profiles().front();
    return read_profile(read_bytes(file, kMostJsonBytes), file, relative_text(file, document.parent_path()),
                        read_profile(std::string(base.text), base.name, "", {}).provisional);
}

}  // namespace framewise
