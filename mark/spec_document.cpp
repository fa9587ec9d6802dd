#include "mark/spec_document.h"

#include <ranges>

#include <nlohmann/json.hpp>

#include "core/json_layout.h"
#include "core/take_name.h"
#include "core/text.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

const schema::Type& spec_type() {
    return built_in_spec_format().type;
}

/// Pixels are scaled, and an action is spelled as the default profile has it, which is how the page lists them.
void adjust(Json& value, std::string_view value_role, double scale) {
    if (value_role == role::kAction && value.is_string()) {
        if (const Action* action = SpecLayers{}.profile()->find_action(trim(value.get<std::string>())))
            value = action->name;
    }
    if ((value_role != role::kBox && value_role != role::kPoint) || !value.is_array() || scale == 1) return;
    // Points count from the centre of the first pixel, and the picture scales about its corner.
    const double offset = value_role == role::kPoint ? 0.5 : 0;
    for (Json& part : value) {
        if (part.is_number()) part = json_number((part.get<double>() + offset) * scale - offset, 3);
    }
}

Json tidied(const JsonView& value, const schema::Type& type, double scale) {
    return schema::respelled(value, type,
                             [&](Json& part, std::string_view value_role) { adjust(part, value_role, scale); });
}

double scale_of(const JsonView& spec, Box picture) {
    const std::optional<JsonView> drawn_at = spec.find("picture");
    return drawn_at ? picture.width / KeyedJson(*drawn_at, spec_type().find("picture")->type).items()[0].number() : 1;
}

/// A key at the top of a spec, as `editable` spells it.
std::string usual_case(const std::string& written) {
    const schema::Key* key = spec_type().find(trim(written));
    if (key != nullptr) return key->name;
    return same_ignoring_case(trim(written), "note") ? "note" : std::string(trim(written));
}

}  // namespace

Json editable(const JsonView& spec, Box picture) {
    Json tidy = tidied(spec, spec_type(), scale_of(spec, picture));
    if (tidy.contains("picture")) tidy["picture"] = {json_number(picture.width), json_number(picture.height)};
    return tidy;
}

Json inherited(const SpecLayers& layers, const Path& video, Box picture) {
    const SpecLayers under{{layers.views.begin() + 1, layers.views.end()}};
    Json all = Json::object();
    for (const JsonView& layer : std::views::reverse(under.views)) all.update(editable(layer, picture));
    for (const char* own : {"items", "measure", "extends", "note", "picture"}) all.erase(own);
    if (const std::optional<JsonView> reads = chosen_reads(under, take_name(video).shown).list)
        all["measure"] = tidied(*reads, spec_type().find("measure")->type, 1);
    return all;
}

std::string stored_text(const std::optional<JsonView>& before, const Json& edited, Box picture) {
    // New pixels and old ones must be of one picture, so a spec that was drawn at another size is written afresh.
    if (!before || scale_of(*before, picture) != 1) return compact_json_text(edited);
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
    return compact_json_text(stored);
}

}  // namespace framewise
