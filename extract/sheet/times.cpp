#include "extract/sheet/times.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace framewise {
namespace {

constexpr std::string_view kFigures = "0123456789";

struct WrittenTime {
    double value = 0;
    double last_digit = 1;  ///< What a step of it is worth.
    size_t length = 0;
};

/// The digits from that place on.
std::string_view digits_at(std::string_view text, size_t at) {
    return at < text.size() ? text.substr(at, text.find_first_not_of(kFigures, at) - at) : "";
}

/// The number that the text begins with. In seconds any comma is a decimal one. In milliseconds, "1,200", "1.200" and
/// "1 200" have thousands, unless they are whole ticks as they stand, as 8.333 is at 120 a second.
WrittenTime time_at(std::string_view text, double ticks_a_unit, bool is_in_seconds) {
    const std::string whole(digits_at(text, 0));
    const char mark = whole.size() < text.size() ? text[whole.size()] : '\0';
    const std::string decimals(mark == '.' || mark == ',' || mark == ' ' ? digits_at(text, whole.size() + 1) : "");
    const size_t length = whole.size() + 1 + decimals.size();
    WrittenTime time{parse_number(whole + "." + decimals + "0").value_or(0),
                     std::pow(10.0, -static_cast<double>(decimals.size())), length};
    const double ticks = time.value * ticks_a_unit;
    const bool is_whole_ticks = ticks > 0.5 && std::abs(ticks - std::round(ticks)) < 0.01;
    if (!is_in_seconds && whole.size() == 1 && whole != "0" && decimals.size() == 3 && (mark == ' ' || !is_whole_ticks))
        return {time.value * 1000, 1, length};
    if (decimals.empty() || mark == ' ') time = {parse_number(whole).value_or(0), 1, whole.size()};
    // As a spreadsheet saves a small number: 2E-01.
    const std::string_view rest = text.substr(time.length);
    const size_t sign = rest.size() > 1 && (rest[1] == '-' || rest[1] == '+') ? 1 : 0;
    const std::string_view exponent = rest.starts_with('E') || rest.starts_with('e') ? digits_at(rest, 1 + sign) : "";
    if (exponent.empty() || exponent.size() > 2) return time;
    const double scale = std::pow(10.0, parse_number(rest.substr(1, sign + exponent.size())).value_or(0));
    return {time.value * scale, time.last_digit * scale, time.length + 1 + sign + exponent.size()};
}

}  // namespace

TextInTicks in_ticks(std::string_view cell, double unit_seconds, double fps) {
    const std::string plain =
        with_replaced(with_replaced(with_plain_digits(std::string(cell)), "\u00A0", " "), "\u202F", " ");
    TextInTicks result;
    for (std::string_view rest = plain; !rest.empty();) {
        const size_t words = std::min(rest.find_first_of(kFigures), rest.size());
        result.text += rest.substr(0, words);
        rest.remove_prefix(words);
        if (rest.empty()) break;
        std::string number(rest);
        if (result.text.ends_with('.')) {  // As in ".25".
            result.text.pop_back();
            number.insert(0, "0.");
        }
        const WrittenTime time = time_at(number, unit_seconds * fps, unit_seconds == 1);
        const size_t length = time.length - (number.size() - rest.size());
        const size_t word_start = std::min(rest.find_first_not_of(' ', length), rest.size());
        const size_t word_end = std::min(rest.find_first_of(" 0123456789~-+*,;/|()[]?.", word_start), rest.size());
        const std::string word = lower(rest.substr(word_start, word_end - word_start));
        const auto* const own = std::ranges::find(kTimeUnits, word, [](const auto& unit) { return unit.first; });
        // The 4 of "80x4" counts hits.
        if (word == "f" || word.starts_with("frame") || result.text.ends_with('x') || result.text.ends_with("×")) {
            result.text += rest.substr(0, length);
            rest.remove_prefix(length);
            continue;
        }
        const double ticks_a_unit = fps * (own == kTimeUnits.end() ? unit_seconds : own->second);
        const double ticks = time.value * ticks_a_unit;
        // A time may have been cut off, and not rounded: 66 ms for 4 ticks.
        result.is_between_ticks |= std::abs(ticks - std::round(ticks)) > std::max(time.last_digit * ticks_a_unit, 0.01);
        result.text += number_text(ticks, 0);
        rest.remove_prefix(own == kTimeUnits.end() ? length : word_end);
    }
    return result;
}

}  // namespace framewise
