#include "reference/pages/markdown.h"

#include "core/text.h"

namespace framewise {

std::string markdown_text(std::string_view text) {
    const std::string line = one_line(text);
    const auto in_word = [&](size_t at) {
        return at < line.size() && line[at] != '_' && is_identifier(std::string{'a', line[at]});
    };
    std::string escaped;
    for (size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        if (c == '<' || c == '&') {
            escaped += c == '<' ? "&lt;" : "&amp;";
            continue;
        }
        // An underscore inside a word is plain, which keeps clip names searchable.
        const bool emphasis = c == '_' && (i == 0 || !in_word(i - 1) || !in_word(i + 1));
        const bool opens_block = i == 0 && std::string_view("#>-+=").find(c) != std::string_view::npos;
        if (emphasis || opens_block || std::string_view("\\`*[]|~$").find(c) != std::string_view::npos) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string markdown_table(const std::vector<std::vector<std::string>>& rows) {
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        const bool is_heading = text.empty();
        text += "| " + join(row, " | ") + " |\n";
        if (is_heading) text += "|" + join(std::vector<std::string>(row.size(), "---"), "|") + "|\n";
    }
    return text;
}

}  // namespace framewise
