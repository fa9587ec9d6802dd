#include "extract/table/wiki_text.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/markdown_tables.h"
#include "core/text.h"

namespace framewise {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
/// Bytes. No tag, link or entity is longer, and a search for the end of each stray bracket must not take quadratic
/// time.
constexpr size_t kLongestMarkup = 500;

/// The text of `[[Page|label]]`, `[[Page]]` or `[address label]`. A picture or a category has none.
std::string_view link_label(std::string_view inside, bool is_internal) {
    if (!is_internal) return inside.substr(std::min(inside.find(' '), inside.size()));
    const std::string kind = lower(trim(inside.substr(0, inside.find(':'))));
    const bool is_unseen = inside.find(':') != kNowhere && (kind == "file" || kind == "image" || kind == "category");
    return is_unseen ? "" : inside.substr(inside.find('|') + 1);
}

class MarkupStripper {
public:
    std::string strip(std::string_view markup) {
        while (!markup.empty()) {
            const std::string_view near = markup.substr(0, kLongestMarkup);
            size_t used = 0;
            if (near.starts_with("''")) used = pass(std::min(near.find_first_not_of('\''), near.size()));
            if (near[0] == '[') used = take_link(near);
            if (near[0] == '<') used = take_tag(near);
            if (near[0] == '&') used = take_entity(near);
            if (used == 0) append(near.substr(0, ++used));
            markup.remove_prefix(used);
        }
        return std::string(trim(with_replaced(text_, "\u00A0", " ")));
    }

private:
    size_t pass(size_t length) {
        is_at_a_seam_ = true;
        return length;
    }

    /// Markup between digits must not join them.
    void append(std::string_view more) {
        const auto is_a_digit = [](char c) { return c >= '0' && c <= '9'; };
        if (is_at_a_seam_ && !text_.empty() && !more.empty() && is_a_digit(text_.back()) && is_a_digit(more[0]))
            text_ += ' ';
        is_at_a_seam_ = false;
        text_ += more;
    }

    size_t take_link(std::string_view near) {
        const bool is_internal = near.starts_with("[[");
        // Elsewhere a bracket is text, as in "[4]6P".
        if (!is_internal && !near.starts_with("[http") && !near.starts_with("[//")) return 0;
        const size_t brackets = is_internal ? 2 : 1;
        const size_t end = near.find(is_internal ? "]]" : "]");
        if (end == kNowhere) return 0;
        pass(0);
        append(MarkupStripper().strip(link_label(near.substr(brackets, end - brackets), is_internal)));
        return pass(end + brackets);
    }

    size_t take_tag(std::string_view near) {
        const size_t end = near.find('>');
        const std::vector<std::string> words =
            end == kNowhere ? std::vector<std::string>{} : words_of(near.substr(0, end));
        if (words.empty()) return 0;
        if (words[0] == "br") append("\n");
        // Any other may be a part of a name, as in "<hold>", or change what a figure means, as <sup> and <s> do.
        const bool is_a_style = has_word(words[0], {"abbr", "b", "big", "br", "center", "code", "div", "em", "font",
                                                    "i", "kbd", "p", "small", "span", "strong", "u"});
        return is_a_style ? pass(end + 1) : 0;
    }

    size_t take_entity(std::string_view near) {
        const size_t end = near.find_first_not_of("#0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 1);
        if (end == kNowhere || end == 1 || near[end] != ';') return 0;
        append(entity_text(near.substr(0, end + 1)));
        return end + 1;
    }

    std::string text_;
    bool is_at_a_seam_ = false;
};

/// What is to be hidden at the start of the text: its length, and the mark that ends it.
std::pair<size_t, std::string_view> hidden_opening(std::string_view near) {
    if (near.starts_with("<!--")) return {4, "-->"};
    const size_t end = near.find('>');
    if (end == kNowhere) return {};
    const std::string name = lower(near.substr(1, near.find_first_of(" />") - 1));
    if (name == "span" && with_replaced(lower(near.substr(0, end)), " ", "").find("display:none") != kNowhere)
        return {end + 1, "</span>"};
    if (name != "ref" && name != "nowiki") return {};
    if (near[end - 1] == '/') return {end + 1, ""};
    return {end + 1, name == "ref" ? "</ref>" : "</nowiki>"};
}

}  // namespace

std::string without_hidden_text(std::string_view page) {
    std::string text;
    size_t owed_lines = 0;  // They are put back at the end of the line, so that what was one line stays one.
    while (!page.empty()) {
        const size_t plain = std::min(page.find_first_of("<\n"), page.size() - 1);
        text += page.substr(0, plain);
        page.remove_prefix(plain);
        const auto [opening, closing] =
            page[0] == '<' ? hidden_opening(page.substr(0, kLongestMarkup)) : std::pair<size_t, std::string_view>{};
        if (opening == 0) {
            if (page[0] == '\n') text.append(std::exchange(owed_lines, 0), '\n');
            text += page[0];
            page.remove_prefix(1);
            continue;
        }
        const std::string_view inside = page.substr(opening, page.find(closing, opening) - opening);
        owed_lines += static_cast<size_t>(std::ranges::count(inside, '\n'));
        for (const char c : closing == "</nowiki>" ? one_line(inside) : "") {
            const bool is_markup = std::string_view("[]{}|!'<").find(c) != kNowhere;
            text += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
        }
        page.remove_prefix(std::min(opening + inside.size() + closing.size(), page.size()));
    }
    return text;
}

size_t find_outside_brackets(std::string_view text, std::string_view mark, size_t from) {
    int depth = 0;
    for (size_t at = from; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (depth == 0 && text.substr(at).starts_with(mark)) return at;
        const int change = int{pair == "[[" || pair == "{{"} - int{depth > 0 && (pair == "]]" || pair == "}}")};
        depth += change;
        at += size_t{change != 0};
    }
    return kNowhere;
}

std::string shown_text(std::string_view markup) {
    if (markup.find_first_of("'[<&{\xC2") == kNowhere) return std::string(trim(markup));
    return MarkupStripper().strip(with_replaced(std::string(markup), "{{!}}", "|"));
}

}  // namespace framewise
