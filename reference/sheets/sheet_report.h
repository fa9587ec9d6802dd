// A frame sheet with all that was worked out of it, and each way of writing that down.
#pragma once

#include <ostream>

#include "combat/lint.h"
#include "combat/questions.h"
#include "combat/sheet_diff.h"
#include "core/json.h"

namespace framewise {

struct SheetReport {
    FrameData data;
    std::optional<FrameData> opponent{};  ///< Whose moves punish and interrupt. The sheet's own if empty.
    std::vector<Disagreement> disagreements{};
    std::vector<Pitfall> pitfalls{};
    std::vector<StringStep> string{};

    [[nodiscard]] const FrameData& defender() const { return opponent ? *opponent : data; }
};

/// One column of the table that is written.
struct ReportColumn {
    std::string heading;
    std::function<std::string(size_t)> text_of;  ///< By a move's place. It refers to the report.
    bool is_carried = false;                     ///< The sheet's own text, of which no figure was made.
    bool holds_figures = false;
};

/// Columns that no move has are left out. `most_named` limits the punishes and links that a cell lists.
[[nodiscard]] std::vector<ReportColumn> report_columns(const SheetReport& report, size_t most_named);

/// The headings of the sheet's columns that hold something, and of which no use was made.
[[nodiscard]] std::vector<std::string> ignored_columns(const FrameSheet& sheet);

/// Sentences.
[[nodiscard]] std::vector<std::string> convention_lines(const FrameData& data);
[[nodiscard]] std::string safety_line(const SafetyRule& rule);
[[nodiscard]] std::vector<std::string> disagreement_lines(const SheetReport& report);
[[nodiscard]] std::vector<std::string> pitfall_lines(const SheetReport& report);
[[nodiscard]] std::vector<std::string> string_lines(const SheetReport& report);
[[nodiscard]] std::string change_line(const SheetChange& change);

/// `sheet` reads these back.
[[nodiscard]] std::string frame_sheet_csv(const SheetReport& report);
[[nodiscard]] std::string frame_sheet_markdown(const SheetReport& report);
[[nodiscard]] std::string frame_sheet_wiki(const SheetReport& report);
/// Throws an `Error`.
void write_frame_sheet_xlsx(const SheetReport& report, const Path& file);
/// Written a move at a time, since a large sheet would not fit in memory as one document.
void write_frame_sheet_json(const SheetReport& report, std::ostream& out);
/// `changes`, and under `restated` the cells whose words alone differ. Gives the number of the first.
size_t write_sheet_changes_json(const SheetDiff& diff, std::ostream& out);

}  // namespace framewise
