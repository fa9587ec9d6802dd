#pragma once

#include "extract/sheet/headings.h"
#include "extract/table/json_tree.h"
#include "extract/table/text_tables.h"

namespace framewise {

/// For a `JsonTree`: whether an object with a cell under this key is a move.
[[nodiscard]] bool marks_a_move(const HeadingNames& names, const std::string& key);

/// Every object in the document that has a move's timing, at any depth, as a row of one table. What is nested in a
/// move gets a heading such as "Block.advantage", and its own key is a last column of names. Throws an `Error`.
[[nodiscard]] TextTables rows_of_json(const JsonTree& tree, const HeadingNames& names, const Path& file);

}  // namespace framewise
