#include "cli/sheet_flags.h"

#include <fmt/core.h>

namespace framewise {

NamedTexts split_at_equals(const std::vector<std::string>& pairs, const char* flag, const char* form) {
    NamedTexts sides;
    for (const std::string& pair : pairs) {
        const size_t equals = pair.find('=');
        if (equals == std::string::npos || equals + 1 == pair.size())
            throw Error(flag, fmt::format("expected {}, found \"{}\"", form, pair));
        sides.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
    }
    return sides;
}

SheetManner manner_from(const SheetFlags& flags) {
    return {flags.encoding,
            flags.worksheet,
            split_at_equals(flags.columns, "--column", "NAME=HEADING, such as startup=Anticipation"),
            flags.convention,
            {.fps = flags.fps, .safe = flags.safe, .punishable = flags.punishable}};
}

}  // namespace framewise
