// All that has been measured in the folder, pooled: for the page's queue and sheet, and to download.
#pragma once

#include "mark/measurer.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {

/// As it stands at one moment. A count's `take` is its place among the takes.
struct FolderSheet {
    FolderSheet(const Takes& all, std::vector<TakeSurvey> known);

    /// One for each take, to go with `counts`.
    [[nodiscard]] std::vector<RecordingJob> jobs() const;
    /// Empty if no move has been counted.
    [[nodiscard]] std::optional<SheetReport> moves() const;

    const Takes& takes;
    std::vector<TakeSurvey> surveys;
    CountSheet counts;
};

/// Each take's `id`, `name`, `state`, `doubts` and their `frames`, the most in need of a look first.
[[nodiscard]] Json queue_json(const FolderSheet& sheet);

/// `counts` with their trials, the `moves` that those make up, and each take's `hitlag` and `readings`.
[[nodiscard]] Json sheet_json(const FolderSheet& sheet);

/// "counts" or "moves", with the extension of a format that the command writes. Throws an `Error` if there is none
/// such.
[[nodiscard]] std::string download_of(const FolderSheet& sheet, const std::string& name);

}  // namespace framewise
