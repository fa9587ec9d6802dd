#include "reference/exports/typescript.h"

#include <algorithm>

#include "core/text.h"
#include "reference/templates/history_views.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

constexpr std::string_view kQuotes = "\"'";

bool is_imported(const std::string& name, const std::vector<std::string>& imports) {
    return std::ranges::any_of(imports, [&](const std::string& line) {
        const std::vector<std::string> words = split(line.substr(0, line.find_first_of(kQuotes)), " {},*");
        for (auto word = words.begin(); word != words.end(); ++word) {
            if (*word == name && (word + 1 == words.end() || *(word + 1) != "as")) return true;
        }
        return false;
    });
}

std::string first_imported(const std::vector<std::string>& names, const std::string& line) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is_imported(name, {line}); });
    return found == names.end() ? "" : *found;
}

std::vector<FieldSpec> sorted_fields(const Profile& profile, Topic topic) {
    std::vector<FieldSpec> fields = profile.fields_of(topic);
    std::ranges::sort(fields, {}, &FieldSpec::name);
    return fields;
}

/// Every object has these. A field of such a name that is merely left out would read as a function.
bool is_inherited(const FieldSpec& field) {
    static const std::vector<std::string> names =
        split("constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf", " ");
    return std::ranges::count(names, field.name) > 0;
}

/// As the table has it, if any body type still goes by it.
double provisional_value(const FieldSpec& field, const Table& table, const Profile& profile) {
    for (const auto& [body, cells] : table.bodies) {
        const auto cell = cells.find(field);
        if (cell != cells.end() && cell->second.source == Source::Provisional) return cell->second.value;
    }
    return profile.provisional.at(field.name);
}

}  // namespace

std::string locomotion_map_module(const Table& table, const Profile& profile, const std::vector<std::string>& imports) {
    const std::vector<FieldSpec> fields = sorted_fields(profile, Topic::Locomotion);
    std::vector<View> provisional;
    std::vector<View> others;
    for (const FieldSpec& field : fields) {
        if (profile.provisional.contains(field.name)) {
            provisional.push_back(
                {{"name", field.name}, {"number", table_number(provisional_value(field, table, profile))}});
        } else {
            others.push_back(field_view(field).with(
                {{"optional", !always_has_a_value(field, table)}, {"inherited", is_inherited(field)}}));
        }
    }
    const auto values = [](const std::vector<FieldSpec>& own, const Cells& cells) {
        return list_view(own, [&](const FieldSpec& field) {
            return value_view(field, cells).with({{"inherited", is_inherited(field)}});
        });
    };
    const auto body_view = [&](const auto& body) -> View {
        return {{"body", body.first}, {"values", values(fields, body.second)}};
    };
    return render("exports/BodyTypeLocomotionMap.ts",
                  {{"imports", imports},
                   {"imports_body_type", is_imported("BodyType", imports)},
                   {"imports_provisional", is_imported("PROVISIONAL_LOCOMOTION", imports)},
                   {"imports_locomotion", is_imported("Locomotion", imports)},
                   {"provisional_values", provisional},
                   {"other_fields", others},
                   {"bodies", list_view(table.bodies, body_view)},
                   {"stamina", values(sorted_fields(profile, Topic::Stamina), table.stamina)}});
}

std::string reference_module(const History& history, const std::vector<std::string>& imports) {
    return render("exports/Locomotion.reference.ts",
                  {{"imports", imports},
                   {"imports_outcome", is_imported("InvestigationOutcome", imports)},
                   {"outcomes", outcome_names()},
                   {"investigations", investigations_view(history.investigations)},
                   {"questions", questions_view(merged_questions(history.open_questions))}});
}

std::string clash_with_locomotion_map(const std::string& line) {
    return first_imported({"BodyTypeLocomotionMap", "STAMINA", "Record"}, line);
}

std::string clash_with_reference(const std::string& line) {
    return first_imported({"LocomotionReference"}, line);
}

bool is_import_line(const std::string& line) {
    std::string_view text = trim(line);
    if (text.ends_with(';')) text.remove_suffix(1);
    const size_t open = text.find_first_of(kQuotes);
    if (!text.starts_with("import") || open == std::string_view::npos || one_line(line) != line) return false;
    const std::string_view names = trim(text.substr(0, open));
    const auto is_plain = [](char c) {
        return is_identifier(std::string{'a', c}) || std::string_view(" {},*$").find(c) != std::string_view::npos;
    };
    return names.ends_with("from") && std::ranges::all_of(names, is_plain) && text.back() == text[open] &&
           text.find_first_of("\"'\\", open + 1) == text.size() - 1;
}

}  // namespace framewise
