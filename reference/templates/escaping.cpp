#include "reference/templates/escaping.h"

#include <stdexcept>

#include <nlohmann/json.hpp>

#include "core/json.h"
#include "core/text.h"

namespace framewise {
namespace {

/// For the inside of a string or a `//` comment: JSON's escapes, and the two separators that also end a line here.
std::string typescript_text(std::string_view text) {
    const std::string quoted = json_quoted(text);
    return with_replaced(with_replaced(quoted.substr(1, quoted.size() - 2), "\u2028", "\\u2028"), "\u2029", "\\u2029");
}

/// For a comment that runs to the end of its line, in C++, C# or GDScript. Names and numbers pass unchanged.
std::string comment_text(std::string_view text) {
    std::string line = one_line(text);
    for (const char* line_end : {"\xC2\x85", "\u2028", "\u2029"}) line = with_replaced(line, line_end, " ");
    // In C++, a backslash at the end would make the next line part of the comment.
    return trim(line).ends_with('\\') ? line + "." : line;
}

/// Go's source has to be UTF-8, with no byte order mark within it.
std::string go_comment_text(std::string_view text) {
    return std::string(
        trim(with_replaced(comment_text(Json::parse(json_quoted(text)).get<std::string>()), "\uFEFF", "")));
}

/// For a table's cell or a list's item. What the wiki could take for markup is written as an entity.
std::string wiki_text(std::string_view text) {
    const std::string line = one_line(text);
    const auto is_among = [](char c, std::string_view marks) { return marks.find(c) != std::string_view::npos; };
    std::string escaped;
    for (size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        const bool is_doubled = i + 1 < line.size() && line[i + 1] == c;
        const bool is_markup = is_among(c, "<>&[]{}|") || (is_doubled && is_among(c, "'~!_")) ||
                               (i == 0 && is_among(c, "*#:;=")) || line.compare(i, 3, "://") == 0;
        escaped += is_markup ? "&#" + std::to_string(int{c}) + ";" : std::string(1, c);
    }
    return escaped;
}

}  // namespace

Escape escape_for(std::string_view file) {
    const std::string_view extension = file.substr(file.rfind('.') + 1);
    if (extension == "html" || extension == "xml") return markup_text;
    if (extension == "md") return markdown_text;
    if (extension == "wiki") return wiki_text;
    if (extension == "go") return go_comment_text;
    if (extension == "ts") return typescript_text;
    if (extension == "h" || extension == "cs" || extension == "gd") return comment_text;
    throw std::logic_error("there is no rule for escaping text in " + std::string(file));
}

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

}  // namespace framewise
