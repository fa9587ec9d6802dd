#include "mark/spec_document.h"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/take_name.h"
#include "core/text.h"
#include "measure/motion/actions.h"

namespace framewise {
namespace {

bool is_one_of(const std::string& word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

/// The words of a spec that have a capital in them. Any other key or keyword is in lower case.
std::string usual_case(const std::string& word) {
    std::vector<std::string> known = names_of(filmed_actions(*SpecLayers{}.profile(), false));
    std::ranges::copy(
        split("gameFps knownLength groundHeight waterLevel verticalFov poiseBroken timedRun victimHitlag", " "),
        std::back_inserter(known));
    const auto same =
        std::ranges::find_if(known, [&](const std::string& usual) { return same_ignoring_case(usual, trim(word)); });
    return same == known.end() ? lower(trim(word)) : *same;
}

Json tidied(const Json& value, const std::string& key, double scale);

Json tidied_object(const Json& object, bool keys_are_names, double scale) {
    Json tidy = Json::object();
    for (const auto& [written, member] : object.items()) {
        const std::string key = keys_are_names ? std::string(trim(written)) : usual_case(written);
        const bool is_the_users = lower(key) == "note" || (key == "attack" && !keys_are_names);
        if (!member.is_null()) tidy[key] = is_the_users ? member : tidied(member, keys_are_names ? "" : key, scale);
    }
    return tidy;
}

Json tidied(const Json& value, const std::string& key, double scale) {
    if (value.is_object()) return tidied_object(value, key == "cues", scale);
    if (value.is_array()) {
        Json list = Json::array();
        for (const Json& item : value) list.push_back(tidied(item, key, scale));
        return list;
    }
    if (value.is_string()) {
        const std::string text = value.get<std::string>();
        const bool is_numeric = is_one_of(key,
                                          "frame frames box feet pixel pixels world set strike full fill metres active "
                                          "nth gameFps groundHeight waterLevel verticalFov");
        if (const std::optional<double> number = parse_written_number(text).value; number && is_numeric)
            return tidied(json_number(number, 9), key, scale);
        const bool is_a_keyword = is_one_of(key, "read action edge active") ||
                                  (key == "of" && is_one_of(usual_case(text), "hitlag victimHitlag onset cut"));
        return is_a_keyword ? Json(usual_case(text)) : value;
    }
    if (!value.is_number() || scale == 1) return value;
    if (key == "box") return json_number(value.get<double>() * scale, 3);
    return is_one_of(key, "feet pixel pixels") ? json_number((value.get<double>() + 0.5) * scale - 0.5, 3) : value;
}

double scale_of(const JsonView& spec, Box picture) {
    const std::optional<JsonView> drawn_at = spec.find("picture");
    return drawn_at ? picture.width / exactly(2, *drawn_at, "[width, height]")[0].number_between(1, 1e6) : 1;
}

/// What fits on a line stays on one, as a person would write it.
std::string compact_text(const Json& value, const std::string& indent) {
    constexpr size_t kLongestLine = 110;
    if (value.is_primitive() || value.empty()) return json_line(value);
    std::vector<std::string> parts;
    for (const auto& [key, member] : value.items())
        parts.push_back((value.is_object() ? json_quoted(key) + ": " : "") + compact_text(member, indent + "  "));
    const std::string open = value.is_object() ? "{" : "[";
    const std::string close = value.is_object() ? "}" : "]";
    const std::string line = join(parts, ", ");
    if (!indent.empty() && indent.size() + line.size() <= kLongestLine && line.find('\n') == std::string::npos)
        return open + line + close;
    return open + "\n  " + indent + join(parts, ",\n  " + indent) + "\n" + indent + close;
}

}  // namespace

Json editable(const JsonView& spec, Box picture) {
    Json tidy = tidied(spec.raw(), "", scale_of(spec, picture));
    if (tidy.contains("picture")) tidy["picture"] = {json_number(picture.width), json_number(picture.height)};
    return tidy;
}

Json inherited(const SpecLayers& layers, const Path& video, Box picture) {
    const SpecLayers under{{layers.views.begin() + 1, layers.views.end()}};
    Json all = Json::object();
    for (const JsonView& layer : std::views::reverse(under.views)) all.update(editable(layer, picture));
    for (const char* own : {"items", "measure", "extends", "note", "picture"}) all.erase(own);
    if (const std::optional<JsonView> reads = chosen_reads(under, take_name(video).shown).list)
        all["measure"] = tidied(reads->raw(), "measure", 1);
    return all;
}

std::string stored_text(const std::optional<JsonView>& before, const Json& edited, Box picture) {
    // New pixels and old ones must be of one picture, so a spec that was drawn at another size is written afresh.
    if (!before || scale_of(*before, picture) != 1) return compact_text(edited, "") + "\n";
    const Json shown = editable(*before, picture);
    Json stored = Json::object();
    Json left = edited;
    for (const auto& [written, value] : before->raw().items()) {
        const std::string key = usual_case(written);
        if (left.contains(key))
            stored[written] =
                shown.contains(key) && nlohmann::json(shown[key]) == nlohmann::json(left[key]) ? value : left[key];
        left.erase(key);
    }
    stored.update(left);
    return compact_text(stored, "") + "\n";
}

}  // namespace framewise
