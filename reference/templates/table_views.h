// The table's fields and values as every page and export shows them.
#pragma once

#include <string>

#include "locomotion/table/table.h"
#include "reference/templates/template.h"

namespace framewise {

/// A number of the table with all the digits that the lock gives it.
[[nodiscard]] std::string table_number(double value);

/// `name`, `meaning` and `unit`.
[[nodiscard]] View field_view(const FieldSpec& field);

/// The same with `number`, `source` and `provisional`, all of which are false where the field has no value.
[[nodiscard]] View value_view(const FieldSpec& field, const Cells& cells);

/// Whether it has a value for every body type or, if it is a stamina field, at all.
[[nodiscard]] bool always_has_a_value(const FieldSpec& field, const Table& table);

/// "1 agrees", "2 agree", or nothing for none.
[[nodiscard]] std::string how_many(size_t count, std::string_view verb);

}  // namespace framewise
