// A frame sheet with all that was worked out of it, and each way of writing that down.
#pragma once

#include "core/json.h"
#include "measure/sheet/lint.h"
#include "measure/sheet/questions.h"
#include "measure/sheet/sheet_diff.h"

namespace framewise {

struct SheetReport {
    FrameData data;
    std::optional<FrameData> opponent{};  ///< Whose moves punish and interrupt. The sheet's own if empty.
    std::vector<Disagreement> disagreements{};
    std::vector<Pitfall> pitfalls{};
    std::vector<StringStep> string{};

    [[nodiscard]] const FrameData& defender() const { return opponent ? *opponent : data; }
};

/// A heading, and a row for each move. Columns that no move has are left out. `most_named` limits the punishes and
/// links that a cell lists.
[[nodiscard]] std::vector<std::vector<std::string>> sheet_rows(const SheetReport& report, size_t most_named);

/// Sentences.
[[nodiscard]] std::vector<std::string> convention_lines(const FrameData& data);
[[nodiscard]] std::vector<std::string> disagreement_lines(const SheetReport& report);
[[nodiscard]] std::vector<std::string> pitfall_lines(const SheetReport& report);
[[nodiscard]] std::vector<std::string> string_lines(const SheetReport& report);
[[nodiscard]] std::string change_line(const SheetChange& change);

/// `sheet` reads it back.
[[nodiscard]] std::string frame_sheet_csv(const SheetReport& report);
[[nodiscard]] std::string frame_sheet_markdown(const SheetReport& report);
[[nodiscard]] Json frame_sheet_json(const SheetReport& report);
/// `changes`, and under `restated` the cells whose words alone differ.
[[nodiscard]] Json sheet_changes_json(const std::vector<SheetChange>& changes);

}  // namespace framewise
