#pragma once

#include "extract/sheet/headings.h"

namespace framewise {

/// What a user may say of a sheet's file. All of it is found by default.
struct SheetReading {
    std::string encoding{};
    std::string worksheet{};
    HeadingNames headings{};
    int fps = 60;  ///< At which times become ticks, in rows that give no rate of their own.
};

}  // namespace framewise
