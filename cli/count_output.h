#pragma once

#include "core/json.h"
#include "pipeline/recording/recording.h"
#include "reference/sheets/count_sheet.h"

namespace framewise {

/// Fills in a result's cues, onsets, cuts, counts and moves.
void add_counts_json(const Recording& recording, Json& result);

/// Adds `items` and `recordAgain`.
void add_sheet_json(const CountSheet& sheet, Json& document);

void print_cues(const Recording& recording);
void print_sheet(const CountSheet& sheet);

}  // namespace framewise
