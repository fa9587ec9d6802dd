#include "pipeline/project/filmed_moves.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/sheet/counted_moves.h"
#include "pipeline/recording/findings.h"

namespace framewise {
namespace {

/// The move's name, and the figure of it that a count is. Empty for any other count.
std::optional<std::pair<std::string, MoveFigure>> move_figure_of(const Count& count) {
    if (count.figure.empty()) {
        for (const std::string_view ending : {"-hitmark", "-hitmark 1"}) {
            if (lower(count.name).ends_with(ending) && count.name.size() > ending.size())
                return std::pair{count.name.substr(0, count.name.size() - ending.size()), MoveFigure::Hitmark};
        }
        return std::nullopt;
    }
    const bool is_blocked = is_a_block(count.outcome);
    std::optional<MoveFigure> figure;
    if (count.figure == "hitmark") figure = MoveFigure::Hitmark;
    if (count.figure == "total") figure = MoveFigure::Total;
    if (count.figure == "hitlag") figure = is_blocked ? MoveFigure::BlockHitlag : MoveFigure::Hitlag;
    if (count.figure == "advantage") figure = is_blocked ? MoveFigure::OnBlock : MoveFigure::OnHit;
    // A trial cannot ask for a counter hit or a parry.
    if (!figure || !is_a_plain_outcome(count.outcome)) return std::nullopt;
    return std::pair{count.name, *figure};
}

class FilmedMoves {
public:
    FilmedMoves(const CountSheet& counts, const std::vector<FilmedTake>& takes, const std::string& character,
                double game_fps, MoveSources& sources)
        : counts_(counts), takes_(takes), character_(character), game_fps_(game_fps), sources_(sources) {}

    void add() {
        for (const FilmedTake& take : takes_) origins_.push_back(take.origin);
        for (const SheetItem& item : counts_.items) {
            if (item.count.figure == "total" && item.count.pooled && !is_a_whiff(item))
                landed_totals_[key_of(item)].push_back(*item.count.pooled);
        }
        for (const SheetItem& item : counts_.items) add_count(item);
        for (size_t take = 0; take < takes_.size(); ++take) add_predictions(take);
    }

private:
    static bool is_a_whiff(const SheetItem& item) { return same_ignoring_case(item.count.outcome, "whiff"); }

    [[nodiscard]] MoveName name_in(size_t take, const std::string& move) const {
        return {counts_.takes[take].character.empty() ? character_ : counts_.takes[take].character, move};
    }

    [[nodiscard]] std::string key_of(const SheetItem& item) const {
        return lower(name_in(item.takes.front(), item.count.name).title());
    }

    /// Notes a gap if it is not.
    bool is_on_the_clock(size_t take, const MoveName& name, MoveFigure figure) {
        if (takes_[take].game_fps == game_fps_) return true;
        sources_.leave_out(name, figure, takes_[take].origin,
                           fmt::format("its ticks are {} a second, and the combat table's {} (see \"gameFps\")",
                                       takes_[take].game_fps, game_fps_));
        return false;
    }

    /// Some games add to the recovery of a move that misses.
    bool whiffs_differently(const SheetItem& item) {
        const std::vector<TickCount>& landed = landed_totals_[key_of(item)];
        const TickCount own = *item.count.pooled;
        return !landed.empty() && std::ranges::all_of(landed, [&](const TickCount& other) {
            return other.high < own.low || other.low > own.high;
        });
    }

    void add_count(const SheetItem& item) {
        const auto found = move_figure_of(item.count);
        if (!found) return;
        const MoveName name = name_in(item.takes.front(), found->first);
        MoveFigure figure = found->second;
        if (!is_on_the_clock(item.takes.front(), name, figure)) return;
        Findings own;
        add_item_findings(counts_, item, origins_, own);
        if (own.readings.empty()) return sources_.add_gap(name, figure, own.gaps.front().origin, own.gaps.front().why);
        if (figure == MoveFigure::Total && is_a_whiff(item) && whiffs_differently(item))
            figure = MoveFigure::WhiffTotal;
        Reading& reading = own.readings.front();
        reading.cross_check_only =
            std::ranges::none_of(item.count.trials, [](const CountTrial& trial) { return trial.doubts.empty(); });
        sources_.add(name, figure, std::move(reading));
    }

    void add_predictions(size_t place) {
        const FilmedTake& take = takes_[place];
        std::map<std::string, std::vector<Prediction>> by_attack;
        for (const Prediction& prediction : take.predictions) {
            if (!prediction.attack.empty()) by_attack[prediction.attack].push_back(prediction);
        }
        for (const auto& [attack, predictions] : by_attack) {
            const MoveName name = name_in(place, attack);
            if (!is_on_the_clock(place, name, MoveFigure::Hitlag)) continue;
            const bool is_broken =
                std::ranges::all_of(predictions, [](const Prediction& each) { return each.poise_broken == true; });
            bool has_counted = false;
            for (const Prediction& prediction : predictions) {
                // A deployable's is the victim's, and so is not among these.
                const auto event = std::ranges::find(take.hitlag, prediction.start, &Hitlag::start);
                if (event == take.hitlag.end() || prediction.poise_broken.value_or(is_broken) != is_broken) continue;
                has_counted = true;
                sources_.add(name, MoveFigure::Hitlag,
                             {{},
                              {},
                              ticks_within(event->count.ticks, event->count.low, event->count.high),
                              take.origin,
                              fmt::format("in {}, frames {} to {}", counts_.takes[place].video.filename().string(),
                                          event->start, event->end),
                              false,
                              {exhibit_of_take(place, hitlag_exhibit("subject", event->start))}});
            }
            if (has_counted)
                sources_.add_formula(name, predictions[0].ticks, predictions[0].ticks_poise_broken, is_broken,
                                     take.origin);
        }
    }

    const CountSheet& counts_;
    const std::vector<FilmedTake>& takes_;
    const std::string& character_;
    double game_fps_;
    MoveSources& sources_;
    std::vector<Origin> origins_;
    std::map<std::string, std::vector<TickCount>> landed_totals_;  ///< By a move's title, in lower case.
};

}  // namespace

std::set<size_t> takes_of_moves(const CountSheet& counts, const std::vector<FilmedTake>& takes) {
    std::set<size_t> places;
    for (const SheetItem& item : counts.items) {
        if (move_figure_of(item.count)) places.insert(item.takes.begin(), item.takes.end());
    }
    for (size_t place = 0; place < takes.size(); ++place) {
        if (std::ranges::any_of(takes[place].predictions, [](const Prediction& each) { return !each.attack.empty(); }))
            places.insert(place);
    }
    return places;
}

void add_filmed_moves(const CountSheet& counts, const std::vector<FilmedTake>& takes, const std::string& character,
                      double game_fps, MoveSources& sources) {
    FilmedMoves(counts, takes, character, game_fps, sources).add();
}

}  // namespace framewise
