#include "reference/sheets/count_sheet.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/csv.h"
#include "core/take_name.h"
#include "core/text.h"

namespace framewise {
namespace {

using Row = std::vector<std::string>;

std::string text_of(std::optional<int> number) {
    return number ? std::to_string(*number) : "";
}

std::string item_label(const Take& take, const Count& count) {
    const std::optional<int> item = take_name(take.video).item;
    if (!item) return count.pools_by_name ? (Path(take.label).parent_path() / "by name").generic_string() : take.label;
    return (Path(take.label).parent_path() / fmt::format("item {}", *item)).generic_string();
}

Row trial_row(const Count& count, const CountTrial& trial, const Take& take) {
    const TakeName name = take_name(take.video);
    const auto [ticks, low, high, touches_fault] = trial.count;
    return {text_of(name.item),
            count.title(),
            count.pooled ? text_of(count.pooled->ticks) : "",
            text_of(name.take),
            take.label,
            text_of(trial.from),
            text_of(trial.to),
            text_of(trial.to - trial.from),
            text_of(trial.hitlag),
            text_of(ticks),
            low == high ? "" : fmt::format("{} to {}", low, high),
            trial.corrected ? "yes" : "",
            join(trial.flags(), "; ")};
}

}  // namespace

CountSheet pool_takes(std::vector<Take> takes) {
    CountSheet sheet{std::move(takes), {}};
    std::map<std::vector<std::string>, size_t> places;
    for (size_t i = 0; i < sheet.takes.size(); ++i) {
        const Take& take = sheet.takes[i];
        for (Count count : take.counts) {
            const std::string label = item_label(take, count);
            for (CountTrial& trial : count.trials) trial.take = i;
            const auto [place, is_new] =
                places.try_emplace({label, lower(take.character), lower(count.title())}, sheet.items.size());
            if (is_new) {
                sheet.items.push_back({take_name(take.video).item, label, count});
            } else {
                std::ranges::copy(count.trials, std::back_inserter(sheet.items[place->second].count.trials));
            }
            sheet.items[place->second].takes.push_back(i);
        }
    }
    for (SheetItem& item : sheet.items) pool_trials(item.count);
    // By number, so that item 10 follows item 9 even where the names have no leading zeros.
    std::ranges::stable_sort(
        sheet.items, {}, [](const SheetItem& item) { return std::pair{Path(item.label).parent_path(), item.number}; });
    return sheet;
}

std::string flagged_text(const Count& count, const CountTrial& trial) {
    const std::string pooled =
        count.pooled && trial.disagrees ? fmt::format("; the count is {}", count.pooled->ticks) : "";
    return fmt::format("{}: {} at frames {} to {}: {}{}", count.title(), trial.count.ticks, trial.from, trial.to,
                       join(trial.flags(), "; "), pooled);
}

std::vector<Retake> retakes(const CountSheet& sheet) {
    std::vector<Retake> found;
    for (size_t i = 0; i < sheet.takes.size(); ++i) {
        for (const std::string& problem : sheet.takes[i].problems) found.push_back({i, problem});
    }
    for (const SheetItem& item : sheet.items) {
        for (const CountTrial& trial : item.count.trials) {
            if (!trial.flags().empty()) found.push_back({trial.take, flagged_text(item.count, trial)});
        }
    }
    std::ranges::stable_sort(found, {}, &Retake::take);
    return found;
}

std::vector<Row> sheet_rows(const CountSheet& sheet) {
    std::vector<Row> rows{{"item", "name", "count", "take", "recording", "start", "end", "difference", "hitlag",
                           "ticks", "range", "corrected", "record again"}};
    for (const SheetItem& item : sheet.items) {
        for (const CountTrial& trial : item.count.trials)
            rows.push_back(trial_row(item.count, trial, sheet.takes[trial.take]));
    }
    for (const Take& take : sheet.takes) {
        const TakeName name = take_name(take.video);
        for (const std::string& problem : take.problems) {
            Row row{text_of(name.item), name.shown, "", text_of(name.take), take.label};
            row.resize(rows.front().size());
            row.back() = problem;
            rows.push_back(row);
        }
    }
    return rows;
}

std::string sheet_csv(const CountSheet& sheet) {
    return csv_text(sheet_rows(sheet));
}

}  // namespace framewise
