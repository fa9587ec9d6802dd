#include "core/frame_sheet.h"

namespace framewise {

const std::vector<std::string>& column_names() {
    static const std::vector<std::string> names{"startup",         "active", "recovery",   "total",   "hitstun",
                                                "blockstun",       "onHit",  "onBlock",    "hitstop", "attackerHitstop",
                                                "defenderHitstop", "cancel", "invincible", "fps",     "clipTicks"};
    return names;
}

std::string name_of(Column column) {
    return column_names().at(static_cast<size_t>(column));
}

const SheetCell& SheetMove::cell(Column column) const {
    static const SheetCell blank;
    const auto found = cells.find(column);
    return found == cells.end() ? blank : found->second;
}

}  // namespace framewise
