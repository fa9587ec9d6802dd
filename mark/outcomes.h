// Measuring a take for the page, without doing again what has been done.
#pragma once

#include "pipeline/batch/result_cache.h"
#include "pipeline/recording/jobs.h"
#include "pipeline/recording/summary.h"
#include "reference/sheets/results_csv.h"

namespace framewise {

struct TakeOutcome {
    RecordingSummary summary;
    std::string result;   ///< As JSON: what `measure --json` prints of it.
    std::string drawing;  ///< Likewise, from `drawing_json`.
    CsvCells cells{};     ///< Its rows of `measure --csv` that are not counts.
};

/// All that a pass over the video depends on; empty for a spec at fault. Corrections, names and counts by hand are not
/// in it.
[[nodiscard]] std::string pass_key_of(const RecordingJob& job);

/// Keeps each take's last outcome on disk, and one take's pass over its video in memory. For one thread.
class Outcomes {
public:
    explicit Outcomes(const Path& folder) : folder_(folder), cache_(folder / ".framewise", true) {}

    /// Throws an `Error`.
    [[nodiscard]] TakeOutcome of(const RecordingJob& job, const Progress& progress, bool keeps_the_pass);

private:
    [[nodiscard]] Recording measure(const RecordingJob& job, const Progress& progress, bool keeps_the_pass);

    Path folder_;
    ResultCache cache_;
    std::string pass_key_;
    std::shared_ptr<const DecodedPass> pass_;
};

}  // namespace framewise
