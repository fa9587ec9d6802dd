#include "locomotion/table/table.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/table/pooling.h"

namespace framewise {
namespace {

Cell rounded_cell(const Estimate& estimate, const FieldSpec& field, Source source) {
    const int decimals = table_decimals(field);
    const auto fine = [&](std::optional<double> x) {
        return x ? std::optional(rounded(*x, decimals + 1)) : std::nullopt;
    };
    Cell cell{.value = rounded(estimate.value, decimals), .source = source};
    if (estimate.uncertainty().value_or(0) > 0) cell.uncertainty = fine(estimate.uncertainty());
    if (estimate.bracket) {
        cell.low = fine(estimate.low);
        cell.high = fine(estimate.high);
    }
    return cell;
}

std::string reading_text(const Reading& reading) {
    // Two exports of one clip have the same evidence, and only their files tell them apart.
    const bool names_its_file = reading.origin.source == Source::Clip && !reading.origin.inputs.empty();
    return fmt::format("{} ({}: {}{})", estimate_text(reading.estimate, reading.field), name_of(reading.origin.source),
                       reading.evidence, names_its_file ? ", in " + reading.origin.inputs.front().path : "");
}

class Ranking {
public:
    Ranking(const Profile& profile, const std::vector<Reading>& readings) : profile_(profile), readings_(readings) {
        result.standings.resize(readings.size());
        for (size_t i = 0; i < readings.size(); ++i) by_cell_[{readings[i].owner, readings[i].field}].push_back(i);
    }

    Cells settle(const std::string& owner, Topic topic) {
        Cells cells;
        for (const FieldSpec& field : profile_.fields_of(topic)) {
            if (const std::optional<Cell> cell = settle(owner, field)) cells[field] = *cell;
        }
        return cells;
    }

    RankedTable result;

private:
    using Places = std::vector<size_t>;  ///< In the list of readings.

    [[nodiscard]] std::vector<Estimate> estimates_at(const Places& places) const {
        std::vector<Estimate> estimates;
        for (const size_t i : places) estimates.push_back(readings_[i].estimate);
        return estimates;
    }

    [[nodiscard]] std::string text_of(const Places& places) const {
        std::vector<std::string> texts;
        for (const size_t i : places) texts.push_back(reading_text(readings_[i]));
        return join(texts, "; ");
    }

    /// Those of one rank that may feed the field. A figure typed into the project corrects one of the profile's.
    [[nodiscard]] Places candidates(Places places, Source rank) const {
        std::erase_if(places,
                      [&](size_t i) { return readings_[i].origin.source != rank || readings_[i].cross_check_only; });
        if (profile_.published.empty() || all_agree(estimates_at(places))) return places;
        Places typed = places;
        std::erase_if(typed, [&](size_t i) {
            return std::ranges::any_of(profile_.published, [&](const Reading& own) {
                return own.origin.method == readings_[i].origin.method;
            });
        });
        return typed.empty() ? places : typed;
    }

    /// The best rank that is of one mind gives the value.
    std::optional<Cell> settle(const std::string& owner, const FieldSpec& field) {
        Places others = by_cell_[{owner, field}];
        for (const Source rank : {Source::Clip, Source::Dump, Source::Recording, Source::Published}) {
            const Places ranked = candidates(others, rank);
            if (ranked.empty()) continue;
            if (const std::optional<Estimate> pooled = pool(estimates_at(ranked))) {
                adopt(ranked, others, *pooled);
                return rounded_cell(*pooled, field, rank);
            }
            for (const size_t i : ranked) result.standings[i].agrees = false;
            std::erase_if(others, [&](size_t i) { return !result.standings[i].agrees; });
            result.disagreements.push_back(
                fmt::format("{} takes none of these readings, which disagree too far to be of one thing: {}. Take the "
                            "wrong ones out of the project",
                            cell_name(owner, field), text_of(ranked)));
        }
        if (!profile_.provisional.contains(field.name)) return std::nullopt;
        return rounded_cell({profile_.provisional.at(field.name)}, field, Source::Provisional);
    }

    /// `all` holds the adopted readings and their cross-checks.
    void adopt(const Places& adopted, const Places& all, const Estimate& pooled) {
        for (const size_t i : adopted) result.standings[i].adopted = true;
        const Estimate shared = intersection(estimates_at(adopted));
        Places at_odds;
        for (const size_t i : all) {
            Standing& standing = result.standings[i];
            standing.agrees = agree(readings_[i].estimate, standing.adopted ? shared : pooled);
            if (!standing.agrees) at_odds.push_back(i);
        }
        if (at_odds.empty()) return;
        const Reading& first = readings_[adopted.front()];
        result.disagreements.push_back(
            fmt::format("{} is {} ({}), and these readings disagree: {}", cell_name(first.owner, first.field),
                        estimate_text(pooled, first.field), name_of(first.origin.source), text_of(at_odds)));
    }

    const Profile& profile_;
    const std::vector<Reading>& readings_;
    std::map<std::pair<std::string, FieldSpec>, Places> by_cell_;
};

}  // namespace

int table_decimals(const FieldSpec& field) {
    using enum FigureKind;
    const FigureKind figure = field.figure;
    const bool is_brief =
        figure == SecondsToSpeed || figure == SecondsToStop || figure == CoyoteSeconds || figure == BufferSeconds;
    return is_brief ? 3 : 2;
}

RankedTable build_table(const Profile& profile, const std::vector<Reading>& readings) {
    Ranking ranking(profile, readings);
    for (const BodyType& body : profile.bodies)
        ranking.result.table.bodies[body.name] = ranking.settle(body.name, Topic::Locomotion);
    ranking.result.table.stamina = ranking.settle("", Topic::Stamina);
    ranking.result.table.profile = profile.in_a_lock;
    return ranking.result;
}

std::string cell_name(const std::string& owner, const FieldSpec& field) {
    return owner.empty() ? field.name : owner + " " + field.name;
}

}  // namespace framewise
