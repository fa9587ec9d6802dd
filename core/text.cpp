#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <numeric>

#include <fmt/core.h>

namespace framewise {
namespace {

// Not <cctype>: that follows the user's locale.
bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
bool is_letter(char c) {
    return is_upper(c) || is_lower(c);
}
char to_lower(char c) {
    return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = diagonal + (to_lower(letter) == to_lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    int trailing = 3;
    if (code < 0x10000) trailing = code < 0x800 ? 1 : 2;
    text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
    while (trailing-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * trailing)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](size_t at) {
        const char32_t first = static_cast<unsigned char>(bytes[at]);
        const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
    };
    std::string text;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
            at += 2;
            code = 0x10000 + ((code - 0xD800) << 10) + (unit(at) & 0x3FF);
        }
        append_utf8(text, code);
    }
    return text;
}

bool is_utf8(std::string_view bytes) {
    const bool is_ascii = (std::accumulate(bytes.begin(), bytes.end(), char{0}, std::bit_or<char>{}) & 0x80) == 0;
    if (is_ascii) return true;  // Many times quicker to tell.
    int owed = 0;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        if (((byte & 0xC0) == 0x80) != (owed > 0)) return false;
        if (owed > 0) {
            --owed;
        } else if (byte >= 0xC0) {
            owed = 1 + int{byte >= 0xE0} + int{byte >= 0xF0};
        }
    }
    return owed == 0;
}

std::string from_windows_1252(std::string_view bytes) {
    constexpr std::u32string_view kFrom0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? kFrom0x80[byte - 0x80U] : byte);
    }
    return text;
}

}  // namespace

std::string lower(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), to_lower);
    return result;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    for (size_t from = 0; from < text.size();) {
        const size_t to = std::min(text.find_first_of(separators, from), text.size());
        if (to > from) pieces.emplace_back(text.substr(from, to - from));
        from = to + 1;
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string text;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) text += separator;
        text += piece;
    }
    return text;
}

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string with_plain_digits(std::string text) {
    if (text.find("\xEF\xBC") == std::string::npos) return text;
    for (const char plain : std::string_view("+,-.0123456789")) {
        // The full-width forms run from U+FF01, in ASCII's order.
        text = with_replaced(std::move(text), std::string("\xEF\xBC") + static_cast<char>(plain + 0x60), {&plain, 1});
    }
    return text;
}

std::vector<std::string> words_of(std::string_view name) {
    std::string spaced;
    for (size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        const char before = i > 0 ? name[i - 1] : ' ';
        const bool capital_starts = is_upper(c) && (is_lower(before) || (i + 1 < name.size() && is_lower(name[i + 1])));
        if (capital_starts || is_digit(c) != is_digit(before)) spaced += ' ';
        spaced += is_letter(c) || is_digit(c) ? to_lower(c) : ' ';
    }
    return split(spaced, " ");
}

bool has_word(std::string_view name, const std::vector<std::string_view>& lower_case_words) {
    const std::vector<std::string> words = words_of(name);
    return std::ranges::find_first_of(words, lower_case_words, std::equal_to<>{}) != words.end();
}

bool is_identifier(std::string_view text) {
    return !text.empty() && is_letter(text[0]) &&
           std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
    constexpr size_t kLongestShown = 80;
    name = name.substr(0, kLongestShown);
    std::string message = fmt::format("unknown {} \"{}\"", kind, name);
    if (known.empty()) return message;
    const auto nearest =
        std::ranges::min_element(known, {}, [&](const std::string& other) { return edit_distance(name, other); });
    return fmt::format("{}; did you mean \"{}\"?", message, *nearest);
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(end - text.size(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

WrittenNumber parse_written_number(std::string_view text) {
    constexpr size_t kLongestShown = 60;
    std::string written = with_plain_digits(std::string(trim(text)));
    const std::string shown = written.substr(0, kLongestShown);
    const size_t comma = written.find(',');
    const bool under_one = written.starts_with('0') || written.starts_with("-0");
    std::ranges::replace(written, ',', '.');
    const std::optional<double> value = parse_number(written);
    if (!value || !std::isfinite(*value)) return {std::nullopt, fmt::format("expected a number, found \"{}\"", shown)};
    if (comma != std::string::npos && written.size() - comma == 4 && !under_one) {
        return {std::nullopt,
                fmt::format("the comma in \"{}\" could mark decimals or thousands; write a plain number", shown)};
    }
    return {value, ""};
}

std::optional<bool> parse_yes_or_no(std::string_view text) {
    const std::string word = lower(trim(text));
    for (const char* yes : {"true", "yes", "y", "t", "1", "wahr", "vrai", "verdadero"}) {
        if (word == yes) return true;
    }
    for (const char* no : {"false", "no", "n", "f", "0", "falsch", "faux", "falso"}) {
        if (word == no) return false;
    }
    return std::nullopt;
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    // 1.005 is stored just under itself; the nudge rounds it as it was written.
    return std::round(value * scale * (1 + 4e-16)) / scale + 0.0;
}

std::string number_text(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", rounded(value, decimals), decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string unused_name(const std::string& name, std::set<std::string>& used) {
    std::string unused = name;
    for (int number = 2; !used.insert(lower(unused)).second; ++number) unused = fmt::format("{}-{}", name, number);
    return unused;
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string decode_text(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
    } else if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
               (bytes[1] == 0) == (bytes[3] == 0)) {
        bytes = from_utf16(bytes, bytes[0] == 0);
    } else if (!is_utf8(bytes)) {
        bytes = from_windows_1252(bytes);
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
    if (bytes.find('\r') != std::string::npos) std::erase(bytes, '\r');
    return bytes;
}

std::string markup_text(std::string_view text) {
    std::string markup;
    for (const char c : is_utf8(text) ? one_line(text) : one_line(from_windows_1252(text)))
        markup += std::string_view("&<>\"'").find(c) == std::string_view::npos ? std::string(1, c)
                                                                               : fmt::format("&#{};", int{c});
    return markup;
}

std::string one_line(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(result, [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }, ' ');
    return result;
}

}  // namespace framewise
