#pragma once

#include "core/csv.h"
#include "core/json.h"

namespace framewise {

/// Every object in the document that has a move's timing, at any depth, as a row. Its key is a last column of names.
[[nodiscard]] CsvTable rows_of_json(const JsonView& document);

}  // namespace framewise
