#include "reference/exports/gdscript.h"

#include <set>

#include "core/text.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

/// TALL_MALE_RUN_SPEED. Two words or more in capitals are never a keyword, nor one of the game's own classes.
std::string constant_name(const std::string& owner, const FieldSpec& field, std::set<std::string>& used) {
    std::string name = join(words_of(owner), "_") + "_" + join(words_of(field.name), "_");
    for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    while (!used.insert(name).second) name += "_";
    return name;
}

/// Without a point, GDScript would read an integer.
std::string float_literal(double value) {
    const std::string number = table_number(value);
    return number.find('.') == std::string::npos ? number + ".0" : number;
}

}  // namespace

std::string gdscript_source(const Table& table, const Profile& profile) {
    std::set<std::string> used;
    const auto values = [&](const std::string& owner, Topic topic, const Cells& cells) {
        return list_view(profile.fields_of(topic), [&](const FieldSpec& field) {
            return value_view(field, cells)
                .with({{"constant", constant_name(owner, field, used)},
                       {"literal", cells.contains(field) ? float_literal(cells.at(field).value) : ""}});
        });
    };
    const View stamina = values("Stamina", Topic::Stamina, table.stamina);
    const View bodies = list_view(table.bodies, [&](const auto& body) -> View {
        return {{"body", body.first}, {"values", values(body.first, Topic::Locomotion, body.second)}};
    });
    return render("exports/locomotion.gd", {{"bodies", bodies}, {"stamina", stamina}});
}

}  // namespace framewise
