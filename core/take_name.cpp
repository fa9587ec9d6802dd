#include "core/take_name.h"

#include "core/text.h"

namespace framewise {
namespace {

/// Takes a number and its underscore off the front, if something follows them.
std::optional<int> take_number(std::string& text) {
    constexpr size_t kMostDigits = 4;  // More is a date or a time, as a recorder names its files.
    const size_t digits = text.find_first_not_of("0123456789");
    if (digits == 0 || digits > kMostDigits || text[digits] != '_' || digits + 1 == text.size()) return std::nullopt;
    const int number = std::stoi(text);
    text.erase(0, digits + 1);
    return number;
}

}  // namespace

TakeName take_name(const Path& video) {
    std::string rest = video.stem().string();
    const std::optional<int> item = take_number(rest);
    const std::optional<int> take = take_number(rest);
    return {item, take, std::string(trim(rest))};
}

}  // namespace framewise
