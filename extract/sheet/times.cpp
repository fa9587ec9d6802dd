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

/// The number that the text begins with. In seconds a comma is a decimal one; in milliseconds, "1,200" has thousands.
WrittenTime time_at(std::string_view text, bool is_in_seconds) {
    const size_t whole = std::min(text.find_first_not_of(kFigures), text.size());
    const bool has_a_mark = whole < text.size() && (text[whole] == '.' || text[whole] == ',');
    const size_t decimals =
        has_a_mark ? std::min(text.find_first_not_of(kFigures, whole + 1), text.size()) - whole - 1 : 0;
    std::string number(text.substr(0, whole));
    if (decimals == 0) return {parse_number(number).value_or(0), 1, whole};
    const bool has_thousands = !is_in_seconds && text[whole] == ',' && whole == 1 && decimals == 3;
    number.append(has_thousands ? "" : ".").append(text.substr(whole + 1, decimals));
    return {parse_number(number).value_or(0), has_thousands ? 1 : std::pow(10.0, -static_cast<double>(decimals)),
            whole + 1 + decimals};
}

}  // namespace

TextInTicks in_ticks(std::string_view cell, double unit_seconds, double fps) {
    const std::string plain = with_plain_digits(std::string(cell));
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
        const WrittenTime time = time_at(number, unit_seconds == 1);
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
