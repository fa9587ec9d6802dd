#include "locomotion/profile/typed_reading.h"

namespace framewise {
namespace {

Estimate read_estimate(const JsonView& entry, const FieldSpec& field) {
    const auto optional_number = [&](std::string_view key) -> std::optional<double> {
        const std::optional<JsonView> found = entry.find(key);
        return found ? std::optional(found->number_between(0, kMostFieldValue)) : std::nullopt;
    };
    const std::optional<double> low = optional_number("low");
    const std::optional<double> high = optional_number("high");
    if (!low && !high) {
        return Estimate::around(read_field_value(entry.at("value"), field), optional_number("uncertainty").value_or(0));
    }
    if (entry.find("value") || entry.find("uncertainty")) entry.fail("give a value or a bracket (low, high), not both");
    if (low && high && *low > *high) entry.fail("low is above high");
    return Estimate::between(low, high);
}

}  // namespace

double least_value_of(const FieldSpec& field) {
    return field.figure == FigureKind::Rise ? -kMostFieldValue : 0;
}

double read_field_value(const JsonView& json, const FieldSpec& field) {
    return json.number_between(least_value_of(field), kMostFieldValue);
}

Reading read_typed_reading(const JsonView& entry, const Profile& profile, const Origin& origin) {
    entry.allow_keys({"field", "body", "value", "uncertainty", "low", "high", "from"});
    const FieldSpec& field = profile.field_named(entry.at("field").text(), entry.file().string());
    const bool shared = field.topic == Topic::Stamina;
    if (!shared && !entry.find("body"))
        entry.fail("\"body\" is missing: a body type never takes another's " + field.name);
    const std::string body = entry.find("body") ? profile.body_named(entry.at("body")).name : "";
    return {field, shared ? "" : body, read_estimate(entry, field), origin, entry.text_or("from", "no source given")};
}

}  // namespace framewise
