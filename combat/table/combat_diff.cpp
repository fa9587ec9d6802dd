#include "combat/table/combat_diff.h"

#include <fmt/core.h>

namespace framewise {

std::string MoveChange::text() const {
    if (!figure) return fmt::format("gameFps: {} to {}", before->value, after->value);
    const auto side = [&](const Cell& cell) {
        const std::string range = cell.low ? ", within " + ticks_text(cell, *figure) : "";
        return fmt::format("{} ({}{})", ticks_text({cell.value}, *figure), name_of(cell.source), range);
    };
    const std::string subject = name.title() + " " + field();
    if (before && after) return fmt::format("{}: {} to {}", subject, side(*before), side(*after));
    return after ? fmt::format("{}: added, as {}", subject, side(*after))
                 : fmt::format("{}: removed; it was {}", subject, side(*before));
}

std::vector<MoveChange> diff_combat_tables(const CombatTable& before, const CombatTable& after) {
    std::map<std::pair<MoveName, MoveFigure>, MoveChange> pairs;
    for (const auto& [table, side] : {std::pair{&before, &MoveChange::before}, {&after, &MoveChange::after}}) {
        for (const auto& [name, move] : table->moves) {
            for (const auto& [figure, cell] : move.figures)
                pairs.try_emplace({name, figure}, MoveChange{name, figure, {}, {}}).first->second.*side = cell;
        }
    }
    std::vector<MoveChange> changes;
    if (before.game_fps != after.game_fps) changes.push_back({{}, {}, Cell{before.game_fps}, Cell{after.game_fps}});
    for (const auto& [place, change] : pairs) {
        if (change.before != change.after) changes.push_back(change);
    }
    return changes;
}

}  // namespace framewise
