// Which of a table's columns gives what: by its heading, and where that has two meanings, by what it holds.
#pragma once

#include "extract/sheet/headings.h"
#include "extract/table/text_tables.h"

namespace framewise {

struct SheetColumns {
    std::vector<std::optional<Heading>> uses{};  ///< By place; empty for a column that gives nothing.
    std::optional<size_t> names{};               ///< The place of the moves' names.
    std::vector<std::string> doubts{};           ///< Why a known heading was not taken at its word.

    [[nodiscard]] bool has_timing() const;
};

/// Throws an `Error` for two columns of one figure, where neither has the better heading.
[[nodiscard]] SheetColumns choose_columns(const TextTable& table, const HeadingNames& names, const std::string& file);

}  // namespace framewise
