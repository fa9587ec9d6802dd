#include "reference/templates/table_views.h"

#include <algorithm>

#include "core/text.h"

namespace framewise {

std::string table_number(double value) {
    constexpr int kLockDecimals = 6;  // The table has rounded it already, so this cuts nothing off.
    return number_text(value, kLockDecimals);
}

View field_view(const FieldSpec& field) {
    return {{"name", field.name}, {"meaning", field.meaning}, {"unit", field.unit()}};
}

View value_view(const FieldSpec& field, const Cells& cells) {
    const auto found = cells.find(field);
    if (found == cells.end())
        return field_view(field).with({{"number", false}, {"source", false}, {"provisional", false}});
    const Cell& cell = found->second;
    return field_view(field).with({{"number", table_number(cell.value)},
                                   {"source", name_of(cell.source)},
                                   {"provisional", cell.source == Source::Provisional}});
}

bool always_has_a_value(const FieldSpec& field, const Table& table) {
    if (field.topic == Topic::Stamina) return table.stamina.contains(field);
    return std::ranges::all_of(table.bodies, [&](const auto& body) { return body.second.contains(field); });
}

std::string how_many(size_t count, std::string_view verb) {
    return count == 0 ? "" : std::to_string(count) + " " + std::string(verb) + (count == 1 ? "s" : "");
}

}  // namespace framewise
