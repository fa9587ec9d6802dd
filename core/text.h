#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

[[nodiscard]] std::string lower(std::string_view text);
[[nodiscard]] bool same_ignoring_case(std::string_view a, std::string_view b);
[[nodiscard]] std::string_view trim(std::string_view text);

/// The pieces between any of the separators, empty ones left out.
[[nodiscard]] std::vector<std::string> split(std::string_view text, std::string_view separators);
[[nodiscard]] std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// The first few, and how many more there are.
[[nodiscard]] std::string some_of(const std::vector<std::string>& names);

/// With every `from` replaced.
[[nodiscard]] std::string with_replaced(std::string text, std::string_view from, std::string_view to);
/// For digits, signs and points that were typed full-width, as Chinese and Japanese keyboards do.
[[nodiscard]] std::string with_plain_digits(std::string text);

/// A name's words in lower case: "mixamorig:LeftToe_01" gives mixamorig, left, toe, 01.
[[nodiscard]] std::vector<std::string> words_of(std::string_view name);
[[nodiscard]] bool has_word(std::string_view name, const std::vector<std::string_view>& lower_case_words);
[[nodiscard]] bool is_identifier(std::string_view text);

/// `unknown key "clip"; did you mean "clips"?` With no name that is alike, it lists the choices if they are few.
[[nodiscard]] std::string unknown_name(std::string_view kind, std::string_view name,
                                       const std::vector<std::string>& known);

/// A number in the C locale, "Infinity" and "NaN" included. Empty unless the whole text is one.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

struct WrittenNumber {
    std::optional<double> value;
    std::string fault;  ///< Why there is none.
};

/// A finite number with a decimal point or a decimal comma. "1,234" could be either kind, and is refused.
[[nodiscard]] WrittenNumber parse_written_number(std::string_view text);

/// true, yes, y, 1 and their opposites, in any letter case, and as spreadsheets in other languages write them.
[[nodiscard]] std::optional<bool> parse_yes_or_no(std::string_view text);

/// Rounded half away from zero, and never negative zero.
[[nodiscard]] double rounded(double value, int decimals);

/// Rounded, with no trailing zeros.
[[nodiscard]] std::string number_text(double value, int decimals);

/// The name, or else "name-2" and so on, that is not yet among those used, in any letter case. It is added to them.
[[nodiscard]] std::string unused_name(const std::string& name, std::set<std::string>& used);

/// "1 clip", "2 clips".
[[nodiscard]] std::string counted(size_t count, std::string_view noun);

/// A text file's bytes as UTF-8 with LF line ends. What is not Unicode is guessed at; see encoding.h.
[[nodiscard]] std::string decode_text(std::string bytes);

/// The text as it is written in HTML or XML, between tags or in a quoted attribute.
[[nodiscard]] std::string markup_text(std::string_view text);

/// The text with each control character as a space, so that it stays on one line and cannot drive a terminal.
[[nodiscard]] std::string one_line(std::string_view text);

}  // namespace framewise
