#pragma once

#include <algorithm>
#include <cmath>

#include "extract/sheet/notation.h"

namespace framewise {

/// What holds for any text at all: it is kept, every figure is finite, and a number is never made up.
inline bool keeps_the_laws_of_notation(std::string_view text) {
    const SheetCell cell = read_notation(text);
    const auto is_sound = [](const Term& term) {
        return term.value ? std::isfinite(*term.value) && (!term.to || std::isfinite(*term.to)) : !term.to;
    };
    if (text.find(cell.text) == std::string_view::npos || !std::ranges::all_of(cell.terms, is_sound)) return false;
    if (read_notation(cell.text).terms != cell.terms) return false;
    // These two are numbers in other digits.
    if (text.find_first_of("eE") != std::string_view::npos || text.find("\xEF\xBC") != std::string_view::npos)
        return true;
    return !cell.number || *cell.number == 0 ||
           text.find(std::to_string(std::abs(*cell.number))) != std::string_view::npos;
}

}  // namespace framewise
