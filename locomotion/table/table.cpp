#include "locomotion/table/table.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "locomotion/table/pooling.h"

namespace framewise {
namespace {

Cell rounded_cell(const Estimate& estimate, Source source) {
    const auto fine = [](std::optional<double> x) {
        return x ? std::optional(rounded(*x, kTableDecimals + 1)) : std::nullopt;
    };
    Cell cell{.value = rounded(estimate.value, kTableDecimals), .source = source};
    if (estimate.uncertainty().value_or(0) > 0) cell.uncertainty = fine(estimate.uncertainty());
    if (estimate.bracket) {
        cell.low = fine(estimate.low);
        cell.high = fine(estimate.high);
    }
    return cell;
}

std::string reading_text(const Reading& reading) {
    return fmt::format("{} ({}: {})", estimate_text(reading.estimate, reading.field), name_of(reading.origin.source),
                       reading.evidence);
}

class Ranking {
public:
    Ranking(const Profile& profile, const std::vector<Reading>& readings) : profile_(profile), readings_(readings) {
        result.standings.resize(readings.size());
    }

    Cells settle(const std::string& owner, Topic topic) {
        Cells cells;
        for (const Field field : fields_of(topic)) cells[field] = settle(owner, field);
        return cells;
    }

    RankedTable result;

private:
    Cell settle(const std::string& owner, Field field) {
        std::vector<size_t> own;
        Source best = Source::Provisional;
        for (size_t i = 0; i < readings_.size(); ++i) {
            if (readings_[i].field != field || readings_[i].owner != owner) continue;
            own.push_back(i);
            if (!readings_[i].cross_check_only) best = std::min(best, readings_[i].origin.source);
        }
        if (best == Source::Provisional) return rounded_cell({profile_.provisional.at(field)}, best);

        std::vector<Estimate> adopted;
        for (const size_t i : own) {
            result.standings[i].adopted = readings_[i].origin.source == best && !readings_[i].cross_check_only;
            if (result.standings[i].adopted) adopted.push_back(readings_[i].estimate);
        }
        const Estimate pooled = pool(adopted);
        std::vector<std::string> at_odds;
        for (const size_t i : own) {
            const auto agrees_with = [&](const Estimate& other) { return agree(readings_[i].estimate, other); };
            Standing& standing = result.standings[i];
            standing.agrees = standing.adopted ? std::ranges::all_of(adopted, agrees_with) : agrees_with(pooled);
            if (!standing.agrees) at_odds.push_back(reading_text(readings_[i]));
        }
        if (!at_odds.empty()) {
            result.disagreements.push_back(fmt::format("{} is {} ({}), and these readings disagree: {}",
                                                       cell_name(owner, field), estimate_text(pooled, field),
                                                       name_of(best), join(at_odds, "; ")));
        }
        return rounded_cell(pooled, best);
    }

    const Profile& profile_;
    const std::vector<Reading>& readings_;
};

}  // namespace

RankedTable build_table(const Profile& profile, const std::vector<Reading>& readings) {
    Ranking ranking(profile, readings);
    for (const BodyType& body : profile.bodies)
        ranking.result.table.bodies[body.name] = ranking.settle(body.name, Topic::Locomotion);
    ranking.result.table.stamina = ranking.settle("", Topic::Stamina);
    return ranking.result;
}

std::string cell_name(const std::string& owner, Field field) {
    return owner.empty() ? name_of(field) : owner + " " + name_of(field);
}

}  // namespace framewise
