#include "reference/exports/identifiers.h"

#include "core/text.h"
#include "reference/templates/table_views.h"

namespace framewise {

Identifiers::Identifiers(const Profile& profile, std::string_view reserved) {
    for (const std::string& word : split(reserved, " ")) reserved_.insert(word);
    for (const FieldSpec& field : profile.fields) names_.insert(field.name);
    for (const BodyType& body : profile.bodies) names_.insert(body.name);
}

std::string Identifiers::of(std::string name) const {
    if (!reserved_.contains(name)) return name;
    do name += "_";
    while (names_.contains(name));
    return name;
}

View members_view(const std::vector<FieldSpec>& fields, const Cells& cells, const Table& table,
                  const Identifiers& identifiers) {
    return list_view(fields, [&](const FieldSpec& field) {
        return value_view(field, cells)
            .with({{"identifier", identifiers.of(field.name)}, {"optional", !always_has_a_value(field, table)}});
    });
}

}  // namespace framewise
