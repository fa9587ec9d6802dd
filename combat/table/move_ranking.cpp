#include "combat/table/move_ranking.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

using Places = std::vector<size_t>;

/// What both allow, with the value that is nearest the first's.
Estimate overlap_of(const Estimate& a, const Estimate& b) {
    const double low = std::max(*a.low, *b.low);
    const double high = std::min(*a.high, *b.high);
    return {std::max(low, std::min(a.value, high)), low, high, true};
}

bool allows(const Estimate& range, double ticks) {
    return ticks >= *range.low && ticks <= *range.high;
}

class FigureRanking {
public:
    FigureRanking(RankedMoves& ranked, Places places) : ranked_(ranked), places_(std::move(places)) {}

    std::optional<Cell> settle() {
        for (const Source rank : {Source::Clip, Source::Formula, Source::Recording, Source::Sheet}) take(rank);
        Places at_odds;
        for (const size_t i : places_) {
            const Estimate shared = settled_ ? overlap_of(*settled_, reading(i).estimate) : Estimate{};
            ranked_.standings[i].agrees = settled_ ? shared.low <= shared.high : reading(i).cross_check_only;
            if (!ranked_.standings[i].agrees) at_odds.push_back(i);
        }
        if (!at_odds.empty()) note_disagreement(at_odds);
        if (!settled_) return std::nullopt;
        return cell_of(*settled_, source_);
    }

private:
    [[nodiscard]] const Reading& reading(size_t place) const { return ranked_.findings.readings[place]; }

    static Cell cell_of(const Estimate& range, Source source) {
        if (range.low == range.high) return {.value = range.value, .source = source};
        return {.value = range.value, .source = source, .low = range.low, .high = range.high};
    }

    /// Those that share a count, if they are more than half of them.
    [[nodiscard]] Places majority_of(const Places& places) const {
        Places best;
        for (const size_t candidate : places) {
            for (const double ticks : {reading(candidate).estimate.value, *reading(candidate).estimate.low}) {
                Places allowing = places;
                std::erase_if(allowing, [&](size_t i) { return !allows(reading(i).estimate, ticks); });
                if (allowing.size() > best.size()) best = allowing;
            }
            if (best.size() == places.size()) break;
        }
        return 2 * best.size() > places.size() ? best : Places{};
    }

    void take(Source rank) {
        Places own = places_;
        std::erase_if(own, [&](size_t i) { return reading(i).origin.source != rank || reading(i).cross_check_only; });
        own = majority_of(own);
        if (own.empty()) return;
        Estimate pooled = reading(own.front()).estimate;
        for (const size_t i : own) pooled = overlap_of(pooled, reading(i).estimate);
        if (settled_) pooled = overlap_of(*settled_, pooled);
        if (pooled.low > pooled.high || (settled_ && pooled.low == settled_->low && pooled.high == settled_->high))
            return;
        settled_ = pooled;
        source_ = rank;
        for (const size_t i : own) ranked_.standings[i].adopted = true;
    }

    void note_disagreement(const Places& at_odds) {
        const Reading& first = reading(at_odds.front());
        const MoveFigure figure = figure_of(first.field);
        std::vector<std::string> texts;
        for (const size_t i : at_odds) {
            const Source source = reading(i).origin.source;
            texts.push_back(fmt::format("{} ({}: {})", ticks_text(cell_of(reading(i).estimate, source), figure),
                                        name_of(source), reading(i).evidence));
        }
        const std::string verdict = settled_
                                        ? fmt::format("is {} ({}), and these readings disagree",
                                                      ticks_text(cell_of(*settled_, source_), figure), name_of(source_))
                                        : "takes none of these readings, which disagree";
        ranked_.disagreements.push_back(
            fmt::format("{} {} {}: {}", first.owner, first.field.name, verdict, join(texts, "; ")));
    }

    RankedMoves& ranked_;
    Places places_;
    std::optional<Estimate> settled_;
    Source source_ = Source::Provisional;
};

}  // namespace

RankedMoves rank_moves(MoveFindings found, double game_fps) {
    RankedMoves ranked{std::move(found), {game_fps}};
    ranked.standings.resize(ranked.findings.readings.size());
    for (const auto& [name, places] : ranked.places) {
        std::map<MoveFigure, Places> by_figure;
        for (const size_t i : places) by_figure[figure_of(ranked.findings.readings[i].field)].push_back(i);
        for (const auto& [figure, own] : by_figure) {
            if (const std::optional<Cell> cell = FigureRanking(ranked, own).settle())
                ranked.table.moves[name].figures[figure] = *cell;
        }
    }
    return ranked;
}

}  // namespace framewise
