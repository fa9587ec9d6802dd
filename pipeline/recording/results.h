// A measured recording's results, for programs and for people. Each kind of read adds its own to what all have.
#pragma once

#include "core/json.h"
#include "pipeline/recording/recording.h"
#include "reference/sheets/results_csv.h"

namespace framewise {

/// One entry of `recordings` in what `measure --json` prints.
[[nodiscard]] Json recording_json(const Recording& recording);

/// What `measure` prints of it, as whole lines.
[[nodiscard]] std::string recording_text(const Recording& recording);

/// What the spec's reads gave other than counts: hitlag, cues' spans, readings, and why a read gave nothing.
[[nodiscard]] std::vector<ResultRow> result_rows(const Recording& recording);

/// Adds a batch's pooled counts to a JSON object, as `items` and `recordAgain`.
void add_sheet_json(const CountSheet& sheet, Json& document);

}  // namespace framewise
