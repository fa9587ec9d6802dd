// Windows' own matcher has no [...], and a spec must mean the same on every system.
#include <optional>
#include <string_view>

#include "core/platform.h"
#include "core/platform/windows/win32.h"

namespace framewise {
namespace {

/// What is left of the pattern, if its first item takes the letter.
std::optional<std::wstring_view> after_matching(std::wstring_view pattern, wchar_t letter) {
    if (pattern.empty()) return std::nullopt;
    const bool is_negated = pattern.starts_with(L"[!") || pattern.starts_with(L"[^");
    const size_t first = is_negated ? 2 : 1;
    size_t last = pattern[0] == L'[' ? pattern.find(L']', first + 1) : std::wstring_view::npos;
    bool is_taken = false;
    if (last == std::wstring_view::npos) {
        last = pattern[0] == L'\\' && pattern.size() > 1 ? 1 : 0;
        is_taken = pattern[0] == L'?' || pattern[last] == letter;
    } else {
        for (size_t i = first; i < last; ++i) {
            const wchar_t least = pattern[i];
            if (i + 2 < last && pattern[i + 1] == L'-') i += 2;
            is_taken = is_taken || (least <= letter && letter <= pattern[i]);
        }
        is_taken = is_taken != is_negated;
    }
    return is_taken ? std::optional(pattern.substr(last + 1)) : std::nullopt;
}

}  // namespace

bool matches_pattern(const std::string& pattern, const std::string& text) {
    const std::wstring whole = wide(pattern);
    const std::wstring letters = wide(text);
    std::wstring_view left = whole;
    // On a miss, the last * takes one more letter.
    std::optional<std::wstring_view> after_star;
    size_t star_end = 0;
    for (size_t at = 0; at < letters.size();) {
        if (left.starts_with(L'*')) {
            after_star = left = left.substr(1);
            star_end = at;
        } else if (const auto rest = after_matching(left, letters[at])) {
            left = *rest;
            ++at;
        } else if (after_star) {
            left = *after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return left.find_first_not_of(L'*') == std::wstring_view::npos;
}

}  // namespace framewise
