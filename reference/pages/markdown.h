#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framewise {

/// The text on one line, with whatever Markdown or HTML would act on escaped.
[[nodiscard]] std::string markdown_text(std::string_view text);

/// The first row is the heading. Cells are Markdown already.
[[nodiscard]] std::string markdown_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace framewise
