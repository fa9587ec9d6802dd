#include "extract/sheet/counted_moves.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "extract/sheet/notation.h"

namespace framewise {
namespace {

std::optional<Column> column_of(const CountedFigure& counted) {
    const bool is_blocked = is_a_block(counted.outcome);
    if (counted.figure == "hitmark") return Column::Startup;
    if (counted.figure == "total") return Column::Total;
    if (counted.figure == "hitlag") return Column::Hitstop;
    if (counted.figure == "stun") return is_blocked ? Column::Blockstun : Column::Hitstun;
    if (counted.figure == "advantage") return is_blocked ? Column::OnBlock : Column::OnHit;
    return std::nullopt;
}

SheetCell cell_of(const std::multiset<int>& takes) {
    std::vector<std::string> texts;
    for (const int ticks : std::set(takes.begin(), takes.end())) {
        if (2 * takes.count(ticks) > takes.size()) return read_notation(std::to_string(ticks));
        texts.push_back(std::to_string(ticks));
    }
    return read_notation(join(texts, "/"));
}

}  // namespace

bool is_a_block(const std::string& outcome) {
    return has_word(outcome, {"block", "blocked", "guard", "guarded", "shield"});
}

bool is_a_plain_outcome(const std::string& outcome) {
    return words_of(outcome).size() <= 1 && !has_word(outcome, {"counter", "counterhit", "parry", "parried"});
}

std::vector<CountedFigure> counted_figures_in(const JsonView& result) {
    std::vector<CountedFigure> figures;
    for (const JsonView& recording : result.items("recordings")) {
        const std::optional<JsonView> capture = recording.find("capture");
        const std::optional<JsonView> rate = capture ? capture->find("gameFps") : std::nullopt;
        const auto fps = rate ? std::optional<int>(std::lround(rate->number_between(1, 1000))) : std::nullopt;
        for (const JsonView& move : recording.items("moves")) {
            for (const char* figure : {"hitmark", "hitlag", "total", "stun", "advantage"}) {
                if (const auto ticks = move.find(figure))
                    figures.push_back({recording.text_or("character", ""), move.at("name").text(),
                                       move.text_or("outcome", ""), figure, ticks->integer_from(-999'999), fps});
            }
        }
    }
    return figures;
}

FrameSheet sheet_of_counted_moves(const std::vector<CountedFigure>& figures, const std::string& file) {
    FrameSheet sheet{.file = file, .columns = {Column::Startup, Column::Recovery}, .is_counted = true};
    std::map<std::pair<std::string, std::string>, size_t> places;
    std::vector<std::map<Column, std::multiset<int>>> takes;
    for (const CountedFigure& counted : figures) {
        const std::optional<Column> column = column_of(counted);
        if (!column) continue;
        // A counter hit or a parry has figures of its own, and so a row of its own.
        const std::string name =
            is_a_plain_outcome(counted.outcome) ? counted.move : counted.move + " (" + counted.outcome + ")";
        const auto [place, is_new] = places.try_emplace({counted.character, name}, takes.size());
        if (is_new) {
            sheet.moves.push_back({name, counted.character});
            takes.emplace_back();
        }
        takes[place->second][*column].insert(counted.ticks);
        sheet.columns.insert(*column);
        constexpr int kUsualFps = 60;
        if (counted.fps.value_or(kUsualFps) == kUsualFps) continue;
        takes[place->second][Column::Fps].insert(*counted.fps);
        sheet.columns.insert(Column::Fps);
    }
    if (sheet.moves.empty()) throw Error(file, "no move was counted in it; a spec needs a \"move\" read");
    for (size_t i = 0; i < takes.size(); ++i) {
        SheetMove& move = sheet.moves[i];
        for (const auto& [column, ticks] : takes[i]) move.set(column, cell_of(ticks));
        if (move.number(Column::Total) && move.number(Column::Startup))
            move.set(Column::Recovery,
                     read_notation(std::to_string(*move.number(Column::Total) - *move.number(Column::Startup))));
    }
    return sheet;
}

}  // namespace framewise
