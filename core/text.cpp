#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "core/encoding.h"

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

/// The letters to add, drop, change or swap with their neighbour.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    std::vector<size_t> above = row;
    for (size_t i = 1; i <= a.size(); ++i) {
        const std::vector<size_t> two_above = std::exchange(above, row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j - 1] + size_t{a[i - 1] != b[j - 1]}, above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

/// How far apart two names are, if one could be a slip for the other, or is a part of it as "hips" is of "rig:Hips".
std::optional<size_t> unlikeness(std::string_view name, std::string_view other) {
    constexpr size_t kLettersToASlip = 3;
    constexpr size_t kMostSlips = 3;  // Long names share prefixes, which would otherwise excuse any ending.
    constexpr size_t kShortestPart = 3;
    const std::string a = lower(name);
    const std::string b = lower(other);
    const size_t distance = edit_distance(a, b);
    if (distance <= std::min(std::max(a.size(), b.size()) / kLettersToASlip, kMostSlips)) return distance;
    const auto is_part_of = [](const std::string& part, std::string_view whole) {
        return part.size() >= kShortestPart && (lower(whole).starts_with(part) || has_word(whole, {part}) ||
                                                (part.size() > kShortestPart && lower(whole).ends_with(part)));
    };
    if (is_part_of(a, other) || is_part_of(b, name)) return kMostSlips + distance;
    return std::nullopt;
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

std::string some_of(const std::vector<std::string>& names) {
    constexpr size_t kMostNamed = 8;
    if (names.size() <= kMostNamed) return join(names, ", ");
    return fmt::format("{} and {} more", join({names.begin(), names.begin() + kMostNamed}, ", "),
                       names.size() - kMostNamed);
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
    const std::string message = fmt::format("unknown {} \"{}\"", kind, name);
    std::optional<std::pair<size_t, std::string>> nearest;
    std::vector<std::string> listed;
    constexpr size_t kMostListed = 12;  // More would not be read.
    for (const std::string& other : known) {
        const std::optional<size_t> distance = unlikeness(name, other);
        if (distance && (!nearest || *distance < nearest->first)) nearest = {*distance, other};
        if (listed.size() <= kMostListed && !other.empty() && std::ranges::count(listed, other) == 0)
            listed.push_back(other);
    }
    if (nearest) return fmt::format("{}; did you mean \"{}\"?", message, nearest->second);
    if (listed.empty() || listed.size() > kMostListed) return message + ".";
    return fmt::format("{}; the choices are: {}.", message, join(listed, ", "));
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

std::string markup_text(std::string_view text) {
    std::string markup;
    markup.reserve(text.size());
    for (const char c : one_line(as_utf8(std::string(text)))) {
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
            markup += fmt::format("&#{};", int{c});
        } else {
            markup += c;
        }
    }
    return markup;
}

std::string one_line(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(result, [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }, ' ');
    return result;
}

}  // namespace framewise
