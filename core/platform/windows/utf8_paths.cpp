// MinGW's `std::filesystem::path` writes narrow text as UTF-8, but reads it through `mbrtowc`, which in this C library
// knows no UTF-8. The linker's --wrap=mbrtowc puts this in its place.
#include <algorithm>
#include <array>
#include <cwchar>
#include <utility>

#include "core/platform/windows/win32.h"

// NOLINTNEXTLINE(readability-identifier-naming): the linker gives the name.
extern "C" size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, size_t size, mbstate_t* state) {
    constexpr wchar_t kReplacement = 0xFFFD;
    std::array<wchar_t, 2> units{kReplacement};
    size_t used = 1;
    const int length = std::max(std::countl_one(static_cast<unsigned char>(bytes[0])), 1);
    if (*state != 0) {
        units[0] = static_cast<wchar_t>(std::exchange(*state, 0));
    } else if (std::cmp_less_equal(length, size)) {
        const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2);
        // Of a letter that takes two units, the second comes with its last byte.
        if (count == 2) *state = units[1];
        if (count > 0) used = static_cast<size_t>(length + 1 - count);
        if (count == 0) units[0] = kReplacement;
    }
    if (unit != nullptr) *unit = units[0];
    return units[0] == 0 ? 0 : used;
}
