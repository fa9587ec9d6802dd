// What the reads that give ticks have in common: hitlag, cues, count and move.
#pragma once

#include "measure/count/trials.h"
#include "pipeline/reads/read.h"
#include "pipeline/recording/recording.h"
#include "reference/sheets/results_csv.h"

namespace framewise {

/// Gives the counts, and adds their failures and warnings to the recording's.
[[nodiscard]] std::vector<Count> keep_counts(Counted counted, const std::string& read, Recording& recording);

/// Null if its trials pool to no number.
[[nodiscard]] Json ticks_json(const Count& count);
[[nodiscard]] Json count_json(const Count& count, const std::string& name);
/// Adds to a recording's `failures` each of the counts whose trials disagree.
void add_disagreements(const std::vector<Count>& counts, const std::string& read, Json& json);

/// "5 to 7"; empty for an exact count.
[[nodiscard]] std::string range_text(const TickCount& count);
/// The doubts, and any fault in the capture, in the words that flag a count's trial.
[[nodiscard]] std::string flags_text(const TickCount& count, std::vector<std::string> doubts);
/// Its frame, with "?" if it is in doubt.
[[nodiscard]] std::string turn_text(const Turn& turn);

}  // namespace framewise
