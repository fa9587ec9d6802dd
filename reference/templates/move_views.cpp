#include "reference/templates/move_views.h"

#include <set>

#include "core/text.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

View figure_cell_view(const RankedMoves& moves, const MoveName& name, MoveFigure figure) {
    size_t agreeing = 0;
    size_t disagreeing = 0;
    for (const size_t i : moves.places.at(name)) {
        if (figure_of(moves.findings.readings[i].field) != figure) continue;
        agreeing += size_t{moves.standings[i].agrees && !moves.standings[i].adopted};
        disagreeing += size_t{!moves.standings[i].agrees};
    }
    const auto move = moves.table.moves.find(name);
    const Cell* const cell = move != moves.table.moves.end() && move->second.figures.contains(figure)
                                 ? &move->second.figures.at(figure)
                                 : nullptr;
    return {{"ticks", cell == nullptr ? "" : ticks_text(*cell, figure)},
            {"source", cell == nullptr ? "" : name_of(cell->source)},
            {"agreeing", how_many(cell == nullptr ? 0 : agreeing, "agree")},
            {"disagreeing", how_many(disagreeing, "disagree")}};
}

}  // namespace

View moves_view(const RankedMoves& moves, std::vector<std::string> panels) {
    if (moves.places.empty()) return false;
    std::set<MoveFigure> figures;
    for (const Reading& reading : moves.findings.readings) figures.insert(figure_of(reading.field));
    std::vector<const MoveName*> names;
    for (const auto& [name, places] : moves.places) names.push_back(&name);
    panels.resize(names.size());
    const auto move_at = [&moves, figures, names, panels](size_t i) -> View {
        return {
            {"title", names[i]->title()}, {"panel", panels[i]}, {"cells", list_view(figures, [&](MoveFigure figure) {
                                                                     return figure_cell_view(moves, *names[i], figure);
                                                                 })}};
    };
    const auto figure_view = [](MoveFigure figure) -> View {
        return {{"name", field_of(figure).name}, {"meaning", field_of(figure).meaning}};
    };
    return {{"rate", number_text(moves.table.game_fps, 2)},
            {"figures", list_view(figures, figure_view)},
            {"moves", View::streamed(names.size(), move_at)}};
}

}  // namespace framewise
