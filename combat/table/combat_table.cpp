#include "combat/table/combat_table.h"

#include <fmt/core.h>

namespace framewise {

const std::vector<FieldSpec>& move_fields() {
    static const std::vector<FieldSpec> fields = [] {
        std::vector<FieldSpec> all;
        for (const auto& [name, meaning] :
             {std::pair{"hitmark", "the tick of the move on which it hits, counted from 1"},
              {"hitlag", "the ticks for which the attacker stops on a hit"},
              {"total", "the ticks for which the attacker cannot act, less the hitlag"},
              {"onHit", "the ticks by which the attacker can act sooner than a target that is hit"},
              {"onBlock", "the ticks by which the attacker can act sooner than a target that blocks"},
              {"cancel", "the first tick of the move on which a second input takes effect, less the hitlag"},
              {"blockHitlag", "the ticks for which the attacker stops when the move is blocked"},
              {"whiffTotal", "the ticks for which the attacker cannot act when the move misses"}})
            all.push_back(
                {name, "move", FigureKind::Ticks, meaning, Topic::FrameData, {}, static_cast<int>(all.size())});
        return all;
    }();
    return fields;
}

const FieldSpec& field_of(MoveFigure figure) {
    return move_fields().at(static_cast<size_t>(figure));
}

std::string ticks_text(const Cell& cell, MoveFigure figure) {
    const auto text = [&](double ticks) {
        return fmt::format("{}{}", is_an_advantage(figure) && ticks > 0 ? "+" : "", ticks);
    };
    return cell.low && cell.high ? text(*cell.low) + " to " + text(*cell.high) : text(cell.value);
}

}  // namespace framewise
