// Tables of plain text, for a terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace framewise {

using Rows = std::vector<std::vector<std::string>>;

/// With the columns lined up, and a newline after each row. The first row is the heading; if it is the only one, the
/// text is empty.
[[nodiscard]] std::string table_text(const Rows& rows);

/// With a fixed number of decimals, or "-".
[[nodiscard]] std::string fixed(std::optional<double> value, int decimals);

}  // namespace framewise
