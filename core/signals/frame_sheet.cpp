#include "core/signals/frame_sheet.h"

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
    return has(column) ? *cells.at(static_cast<size_t>(column)) : blank;
}

void SheetMove::set(Column column, SheetCell cell) {
    cells.at(static_cast<size_t>(column)) = std::make_shared<const SheetCell>(std::move(cell));
}

std::set<size_t> FrameSheet::filled_others() const {
    std::set<size_t> places;
    for (const SheetMove& move : moves) {
        for (const auto& [place, text] : move.others.entries()) places.insert(place);
    }
    return places;
}

}  // namespace framewise
