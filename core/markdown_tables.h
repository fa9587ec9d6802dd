#pragma once

#include "core/csv.h"

namespace framewise {

struct MarkdownTableHandler {
    /// With the titles over the table, outermost first, and the number of rows under its heading.
    std::function<void(const std::vector<std::string>&, size_t)> start_table;
    /// The heading, and then each row. They are numbered through all the tables.
    std::function<void(const CsvRow&)> take;
};

/// Reads the text's GitHub-style tables as plain text: with no escapes, emphasis or links. The cells past a heading's,
/// which Markdown hides, come as one more.
void read_markdown_tables(std::string_view text, const MarkdownTableHandler& handler);

/// What `&minus;` or `&#43;` stands for.
[[nodiscard]] std::string entity_text(std::string_view entity);

}  // namespace framewise
