// A profile's names are letters, digits and underscores, but one may still be a word that a language keeps for itself.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "locomotion/table/table.h"
#include "reference/templates/template.h"

namespace framewise {

/// What a profile's fields and body types are called in one language.
class Identifiers {
public:
    /// `reserved` has spaces between its words.
    Identifiers(const Profile& profile, std::string_view reserved);

    /// The name itself or, if it is reserved, with as many underscores after it as make it unlike the profile's others.
    [[nodiscard]] std::string of(std::string name) const;

private:
    std::set<std::string> reserved_;
    std::set<std::string> names_;
};

/// The members of a struct: each field's `value_view`, with its `identifier` and whether its type must be `optional`.
[[nodiscard]] View members_view(const std::vector<FieldSpec>& fields, const Cells& cells, const Table& table,
                                const Identifiers& identifiers);

}  // namespace framewise
