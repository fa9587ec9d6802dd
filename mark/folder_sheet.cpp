#include "mark/folder_sheet.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "pipeline/reads/counts.h"
#include "pipeline/recording/batch.h"
#include "pipeline/sheets.h"

namespace framewise {
namespace {

struct Doubt {
    std::string text;
    std::optional<int> frame{};
};

std::string name_of_take(const FolderSheet& sheet, size_t take) {
    return relative_text(sheet.takes.all()[take].video, sheet.takes.folder());
}

/// Where one trial's count parts from another's: in its frames, in its hitlag, or in its capture.
std::string why_it_differs(const CountTrial& trial, const Count& count, const FolderSheet& sheet) {
    const auto other = std::ranges::find_if(count.trials, [&](const CountTrial& each) {
        return each.count.ticks != trial.count.ticks && (!count.pooled || !each.disagrees);
    });
    if (!trial.disagrees || other == count.trials.end()) return "";
    const auto apart = [](int by, const char* noun, const char* more, const char* fewer) {
        return by == 0 ? ""
                       : fmt::format("{} {}", counted(static_cast<size_t>(std::abs(by)), noun), by > 0 ? more : fewer);
    };
    std::vector<std::string> reasons{
        apart((trial.to - trial.from) - (other->to - other->from), "frame", "longer", "shorter"),
        apart(trial.hitlag - other->hitlag, "tick", "more of hitlag", "less of hitlag")};
    std::erase(reasons, "");
    if (reasons.empty()) reasons.emplace_back("as many frames, at another rate or across a fault");
    return fmt::format("{} against {} in {}: {}", trial.count.ticks, other->count.ticks,
                       name_of_take(sheet, other->take), join(reasons, ", and "));
}

/// Its flags, with the reason in the place of the bare "disagrees".
std::vector<std::string> remarks_on(const CountTrial& trial, const Count& count, const FolderSheet& sheet) {
    std::vector<std::string> remarks = trial.flags();
    if (const std::string why = why_it_differs(trial, count, sheet); !why.empty()) remarks.front() = why;
    return remarks;
}

std::vector<Doubt> doubts_in(const TakeSurvey& survey) {
    if (!survey.outcome) return survey.error.empty() ? std::vector<Doubt>{} : std::vector<Doubt>{{survey.error}};
    std::vector<Doubt> doubts;
    const RecordingSummary& summary = survey.outcome->summary;
    for (const ActorEvents& actor : summary.actors) {
        for (const Hitlag& event : actor.events) {
            if (!event.is_sure())
                doubts.push_back({fmt::format("a doubtful hitlag at frame {}", event.start), event.start});
        }
    }
    for (const ReadFailure& failure : summary.failures) doubts.push_back({failure.why});
    if (!summary.truncation.empty()) doubts.push_back({summary.truncation});
    return doubts;
}

Json counts_json(const FolderSheet& sheet) {
    Json list = Json::array();
    for (const SheetItem& item : sheet.counts.items) {
        const Count& count = item.count;
        Json json = count_json(count, count.title());
        json.update({{"item", item.number ? Json(*item.number) : Json()},
                     {"character", sheet.counts.takes[item.takes.front()].character},
                     {"move", count.name},
                     {"figure", count.figure},
                     {"outcome", count.outcome}});
        for (size_t i = 0; i < count.trials.size(); ++i)
            json["trials"][i].update(
                {{"take", count.trials[i].take}, {"flags", remarks_on(count.trials[i], count, sheet)}});
        list.push_back(json);
    }
    return list;
}

Json moves_json(const FolderSheet& sheet) {
    const std::optional<SheetReport> report = sheet.moves();
    Json rows = Json::array();
    if (!report) return rows;
    const std::vector<ReportColumn> columns = report_columns(*report, 2);
    for (size_t move = 0; move < report->data.moves.size(); ++move) {
        Json& row = rows.emplace_back();
        for (const ReportColumn& column : columns) row[column.heading] = column.text_of(move);
    }
    return rows;
}

void add_results(const RecordingSummary& summary, size_t take, Json& json) {
    for (const Hitlag& event : summary.actors.empty() ? std::vector<Hitlag>{} : summary.actors.front().events) {
        if (event.is_sure())
            json["hitlag"].push_back({{"take", take},
                                      {"start", event.start},
                                      {"ticks", event.count.ticks},
                                      {"low", event.count.low},
                                      {"high", event.count.high}});
    }
    for (const SummaryFigure& figure : summary.figures)
        json["readings"].push_back({{"take", take},
                                    {"field", figure.field.name},
                                    {"text", estimate_text(figure.estimate, figure.field)},
                                    {"start", figure.frames.start}});
}

}  // namespace

FolderSheet::FolderSheet(const Takes& all, std::vector<TakeSurvey> known) : takes(all), surveys(std::move(known)) {
    std::vector<Take> measured;
    for (const TakeSurvey& survey : surveys) {
        const MarkedTake& take = takes.all()[measured.size()];
        measured.push_back({take.video, relative_text(take.spec, takes.folder())});
        if (survey.outcome) add_to_take(survey.outcome->summary, measured.back());
    }
    counts = pool_takes(std::move(measured));
}

std::vector<RecordingJob> FolderSheet::jobs() const {
    std::vector<RecordingJob> all;
    for (const TakeSurvey& survey : surveys) all.push_back(survey.job.value_or(RecordingJob{}));
    return all;
}

std::optional<SheetReport> FolderSheet::moves() const {
    std::optional<SheetReport> report;
    // Counts with no figure that a sheet has are no sheet.
    Diagnostics().attempt([&] {
        if (std::optional<FrameSheet> sheet = counted_sheet(counts, "moves", jobs()))
            report = study_sheet(std::move(*sheet), {}, {});
    });
    return report;
}

Json queue_json(const FolderSheet& sheet) {
    std::vector<std::vector<Doubt>> doubts;
    std::ranges::transform(sheet.surveys, std::back_inserter(doubts), doubts_in);
    std::vector<int> trials(doubts.size());
    for (const SheetItem& item : sheet.counts.items) {
        for (const CountTrial& trial : item.count.trials) {
            ++trials[trial.take];
            if (!trial.flags().empty())
                doubts[trial.take].push_back(
                    {item.count.title() + ": " + join(remarks_on(trial, item.count, sheet), "; "), trial.from});
        }
    }
    enum class State { Doubtful, Unmarked, Waiting, Settled, Unreadable };
    constexpr std::array kStates{"doubtful", "unmarked", "waiting", "settled", "unreadable"};
    const auto state_of = [&](size_t i) {
        const TakeSurvey& survey = sheet.surveys[i];
        if (survey.is_unreadable) return State::Unreadable;
        if (survey.is_due) return State::Waiting;
        if (!doubts[i].empty()) return State::Doubtful;
        return survey.outcome ? State::Settled : State::Unmarked;
    };
    std::vector<size_t> order(doubts.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, {}, [&](size_t i) { return std::pair{state_of(i), -std::ssize(doubts[i])}; });
    Json list = Json::array();
    for (const size_t i : order) {
        const std::optional<RecordingJob>& job = sheet.surveys[i].job;
        const std::optional<JsonView> reviewed = job ? job->json->find("reviewed") : std::nullopt;
        Json entry{{"id", i},
                   {"name", name_of_take(sheet, i)},
                   {"state", kStates.at(static_cast<size_t>(state_of(i)))},
                   {"reviewed", reviewed && reviewed->raw() == true},
                   {"counts", trials[i]},
                   {"doubts", Json::array()},
                   {"frames", Json::array()}};
        for (const auto& [text, frame] : doubts[i]) {
            entry["doubts"].push_back(text);
            entry["frames"].push_back(frame ? Json(*frame) : Json());
        }
        list.push_back(entry);
    }
    return list;
}

Json sheet_json(const FolderSheet& sheet) {
    Json json{{"counts", counts_json(sheet)},
              {"moves", moves_json(sheet)},
              {"hitlag", Json::array()},
              {"readings", Json::array()}};
    for (size_t take = 0; take < sheet.surveys.size(); ++take) {
        if (sheet.surveys[take].outcome) add_results(sheet.surveys[take].outcome->summary, take, json);
    }
    return json;
}

}  // namespace framewise
