#include "locomotion/table/table_diff.h"

#include <cmath>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// Each value by its body, its field's place in the list, and its name.
using FlatTable = std::map<std::tuple<bool, std::string, int, std::string>, Cell>;

/// Two tables' profiles may list their fields in different orders. `places` keeps the first that each is seen in.
FlatTable flattened(const Table& table, std::map<std::string, int>& places) {
    const auto place = [&](const FieldSpec& field) {
        return places.try_emplace(field.name, field.order).first->second;
    };
    FlatTable flat;
    for (const auto& [body, cells] : table.bodies) {
        for (const auto& [field, cell] : cells) flat[{false, body, place(field), field.name}] = cell;
    }
    for (const auto& [field, cell] : table.stamina) flat[{true, "", place(field), field.name}] = cell;
    std::map<std::string, std::set<std::string>> names;  // One recording may time a body over one distance twice.
    for (const auto& [body, speed, metres, seconds, uncertainty, from] : table.courses) {
        const std::string name = fmt::format("timedRun ({} {} m, {})", speed.action, number_text(metres, 3), from);
        flat[{false, body, place(speed), unused_name(name, names[body])}] = {seconds, uncertainty, Source::Recording};
    }
    return flat;
}

std::string sourced_text(const Cell& cell) {
    const std::string uncertainty = cell.uncertainty ? " ± " + number_text(*cell.uncertainty, 6) : "";
    return fmt::format("{}{} ({})", number_text(cell.value, 6), uncertainty, name_of(cell.source));
}

}  // namespace

double TableChange::uncertainty() const {
    return (before ? before->uncertainty.value_or(0) : 0) + (after ? after->uncertainty.value_or(0) : 0);
}

bool TableChange::is_beyond_uncertainty() const {
    return before && after && std::abs(after->value - before->value) > uncertainty() + 1e-9;
}

std::string TableChange::text() const {
    const std::string name = body.empty() ? field : body + " " + field;
    if (!before) return fmt::format("{}: added, {}", name, sourced_text(*after));
    if (!after) return fmt::format("{}: removed, was {}", name, sourced_text(*before));
    const std::string both = fmt::format("{}: {} to {}", name, sourced_text(*before), sourced_text(*after));
    if (!has_moved()) return both;
    const double moved = after->value - before->value;
    return fmt::format("{}, {}{}, {} their uncertainty of {}", both, moved > 0 ? "+" : "", number_text(moved, 6),
                       is_beyond_uncertainty() ? "beyond" : "within", number_text(uncertainty(), 6));
}

std::vector<TableChange> diff_tables(const Table& before, const Table& after) {
    std::map<FlatTable::key_type, TableChange> pairs;
    std::map<std::string, int> places;
    for (const auto& [key, cell] : flattened(before, places)) pairs[key].before = cell;
    for (const auto& [key, cell] : flattened(after, places)) pairs[key].after = cell;
    std::vector<TableChange> changes;
    for (const auto& [key, pair] : pairs) {
        if (pair.before != pair.after) changes.push_back({std::get<1>(key), std::get<3>(key), pair.before, pair.after});
    }
    return changes;
}

}  // namespace framewise
