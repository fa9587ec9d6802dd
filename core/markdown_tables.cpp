#include "core/markdown_tables.h"

#include <algorithm>
#include <exception>

#include <md4c-html.h>
#include <md4c.h>

#include "core/text.h"

namespace framewise {
namespace {

void append_with_spaced_pipes(std::string_view line, std::string& text) {
    for (size_t at = line.find("||"); at != std::string_view::npos; at = line.find("||")) {
        text.append(line.substr(0, at + 1)).push_back(' ');
        line.remove_prefix(at + 1);
    }
    text += line;
}

/// md4c 0.4 misses a table that is straight under a line of text, or has under three dashes to a column. It runs on
/// into a title straight below, and drops the empty cell of `||`. This writes each in a way that md4c reads as GitHub
/// does. Empty if there is no table.
std::string with_plain_tables(std::string_view text) {
    std::string plain;
    plain.reserve(text.size() + text.size() / 8);
    size_t previous = 0;  // Where the line before starts, in `plain`.
    bool follows_a_row = false;
    bool is_in_a_table = false;
    bool has_a_rule = false;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        const bool is_a_row = line.find('|') != std::string_view::npos;
        const bool is_a_rule = is_a_row && line.find_first_not_of("|-:> \t\n") == std::string_view::npos &&
                               line.find('-') != std::string_view::npos;
        has_a_rule = has_a_rule || is_a_rule;
        const bool starts_a_table = is_a_rule && follows_a_row && !is_in_a_table;
        if (starts_a_table) plain.insert(previous, "\n");
        if (is_in_a_table && !is_a_row) plain += '\n';
        previous = plain.size();
        if (starts_a_table) {
            plain += with_replaced(std::string(line), "-", "---");
        } else {
            append_with_spaced_pipes(line, plain);
        }
        is_in_a_table = is_a_row && (is_in_a_table || starts_a_table);
        follows_a_row = is_a_row;
    }
    if (!has_a_rule) return "";
    return plain;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

class MarkdownReader {
public:
    MarkdownReader(std::string text, const MarkdownTableHandler& handler)
        : source_(std::move(text)), handler_(handler) {}

    void read() {
        MD_PARSER parser{};
        parser.flags = MD_FLAG_TABLES | MD_FLAG_NOINDENTEDCODEBLOCKS;
        parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
            return guarded(self, [&](MarkdownReader& reader) { reader.enter(type, detail); });
        };
        parser.leave_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
            return guarded(self, [&](MarkdownReader& reader) { reader.leave(type, detail); });
        };
        parser.enter_span = parser.leave_span = [](MD_SPANTYPE type, void* /*detail*/, void* self) {
            static_cast<MarkdownReader*>(self)->seam_ = type == MD_SPAN_EM ? '*' : ' ';
            return 0;
        };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
            return guarded(self, [&](MarkdownReader& reader) { reader.add(type, {text, size}); });
        };
        md_parse(source_.data(), static_cast<MD_SIZE>(source_.size()), &parser, this);
        if (thrown_) std::rethrow_exception(thrown_);
    }

private:
    /// An exception must not pass through md4c's C frames.
    template <typename Work>
    static int guarded(void* self, const Work& work) {
        MarkdownReader& reader = *static_cast<MarkdownReader*>(self);
        try {
            if (!reader.thrown_) work(reader);
        } catch (...) {
            reader.thrown_ = std::current_exception();
        }
        return reader.thrown_ ? -1 : 0;
    }

    void enter(MD_BLOCKTYPE type, const void* detail) {
        text_.clear();
        if (type == MD_BLOCK_TABLE)
            handler_.start_table(titles_, static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->body_row_count);
        if (type == MD_BLOCK_TR) {
            row_.cells.clear();
            ++row_.number;
            read_to_ = 0;
        }
    }

    void leave(MD_BLOCKTYPE type, const void* detail) {
        if (type == MD_BLOCK_H) {
            titles_.resize(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level - 1);
            titles_.emplace_back(trim(text_));
        }
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) row_.cells.emplace_back(trim(text_));
        if (type != MD_BLOCK_TR) return;
        if (has_extra_cells()) row_.cells.emplace_back("|");
        row_.width = row_.cells.size();
        while (!row_.cells.empty() && row_.cells.back().empty()) row_.cells.pop_back();
        handler_.take(row_);
    }

    /// Markdown drops the cells past the heading's, and so hides that a stray | has pushed the figures along.
    [[nodiscard]] bool has_extra_cells() const {
        if (read_to_ == 0) return false;
        std::string_view rest = std::string_view(source_).substr(read_to_);
        rest = rest.substr(0, rest.find('\n'));
        rest = rest.substr(0, rest.find_last_not_of("| \t") + 1);
        return read_cell_ + static_cast<size_t>(std::ranges::count(rest, '|')) >= row_.cells.size();
    }

    void add(MD_TEXTTYPE type, std::string_view text) {
        const std::string_view source = source_;
        if (std::less_equal<>{}(source.begin(), text.begin()) && std::less_equal<>{}(text.end(), source.end())) {
            read_to_ = static_cast<size_t>(text.end() - source.begin());
            read_cell_ = row_.cells.size();
        }
        if (type == MD_TEXT_ENTITY) return append(entity_text(text));
        if (type != MD_TEXT_HTML) return append(text);
        const std::vector<std::string> words = words_of(text);
        const std::string tag = words.empty() || text.starts_with("<!--") ? "span" : words[0];
        if (tag == "br") return append("\n");
        // Any other may be a part of a name, as in "<hold>", or change what a figure means, as <sup> and <del> do.
        if (!has_word(tag, {"a", "b", "code", "em", "font", "i", "img", "kbd", "small", "span", "strong", "u"}))
            return append(text);
        seam_ = ' ';
    }

    /// Markup between digits must not join them: `2*3*4` is three hits, though Markdown takes its 3 for emphasis.
    void append(std::string_view text) {
        if (seam_ != 0 && !text_.empty() && !text.empty() && is_digit(text_.back()) && is_digit(text[0]))
            text_ += seam_;
        seam_ = 0;
        text_ += text;
    }

    std::string source_;
    const MarkdownTableHandler& handler_;
    std::vector<std::string> titles_;
    CsvRow row_;
    std::string text_;
    char seam_ = 0;         ///< What stands for the markup that has just been passed.
    size_t read_to_ = 0;    ///< The end of the row's last text in the source,
    size_t read_cell_ = 0;  ///< and the cell that it is in.
    std::exception_ptr thrown_;
};

}  // namespace

/// md4c keeps its table of these in its HTML renderer.
std::string entity_text(std::string_view entity) {
    std::string html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(text, size);
    };
    md_html(entity.data(), static_cast<MD_SIZE>(entity.size()), append, &html, 0, 0);
    for (const auto& [markup, plain] :
         {std::pair{"<p>", ""}, {"</p>\n", ""}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}})
        html = with_replaced(std::move(html), markup, plain);
    return html;
}

void read_markdown_tables(std::string_view text, const MarkdownTableHandler& handler) {
    MarkdownReader(with_plain_tables(text), handler).read();
}

}  // namespace framewise
