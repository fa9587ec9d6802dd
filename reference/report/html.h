#pragma once

#include <string>
#include <vector>

namespace framewise {

/// Cells are HTML already. The first of each row heads it.
[[nodiscard]] std::string html_table(const std::vector<std::string>& heading,
                                     const std::vector<std::vector<std::string>>& rows);

/// Each line as text; nothing for none.
[[nodiscard]] std::string html_list(const std::vector<std::string>& lines);

/// A word in a frame, which `kind` styles. The word carries the meaning, and the colour only repeats it.
[[nodiscard]] std::string html_tag(std::string_view kind, std::string_view word);

/// `summary` and `inside` are HTML.
[[nodiscard]] std::string html_details(const std::string& summary, const std::string& inside, bool is_open = false);

}  // namespace framewise
