#include "locomotion/profile/typed_reading.h"

namespace framewise {
namespace {

Estimate read_estimate(const KeyedJson& entry, const FieldSpec& field) {
    const std::optional<double> low = entry.find_number("low");
    const std::optional<double> high = entry.find_number("high");
    if (!low && !high) {
        return Estimate::around(read_field_value(entry.at("value"), field),
                                entry.find_number("uncertainty").value_or(0));
    }
    if (entry.find("value") || entry.find("uncertainty")) entry.fail("give a value or a bracket (low, high), not both");
    if (low && high && *low > *high) entry.fail("low is above high");
    return Estimate::between(low, high);
}

}  // namespace

double least_value_of(const FieldSpec& field) {
    return field.figure == FigureKind::Rise ? -kMostFieldValue : 0;
}

schema::Type field_value_type() {
    return schema::number(-kMostFieldValue, kMostFieldValue);
}

double read_field_value(const JsonView& json, const FieldSpec& field) {
    return json.number_between(least_value_of(field), kMostFieldValue);
}

schema::Type typed_reading_type() {
    using namespace schema;
    const Type amount = number(0, kMostFieldValue);
    return object({
                      {"field", text(), "One of the profile's fields.", required()},
                      {"body", text(), "Whose it is. A stamina field needs none."},
                      {"value", field_value_type(), "In the field's unit."},
                      {"uncertainty", amount, "Half the width of its 95% interval."},
                      {"low", amount, "The least that it can be, in place of a value."},
                      {"high", amount, "The most that it can be, in place of a value."},
                      {"from", text(), "Where it was published.", by_default("no source given")},
                  })
        .defined_as("reading");
}

Reading read_typed_reading(const KeyedJson& entry, const Profile& profile, const Origin& origin) {
    const FieldSpec& field = profile.field_named(entry.at("field").text(), entry.file().generic_string());
    const bool shared = field.topic == Topic::Stamina;
    if (!shared && !entry.find("body"))
        entry.fail("\"body\" is missing: a body type never takes another's " + field.name);
    const std::string body = entry.find("body") ? profile.body_named(entry.at("body")).name : "";
    return {field, shared ? "" : body, read_estimate(entry, field), origin, entry.at("from").text()};
}

}  // namespace framewise
