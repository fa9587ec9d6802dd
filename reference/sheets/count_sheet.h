// The counts of many recordings, with the takes of each item pooled.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.h"
#include "measure/count/count.h"

namespace framewise {

struct Take {
    Path video;
    std::string label;  ///< Its spec, or the video if it has none, as outputs name it.
    std::string character{};
    std::vector<Count> counts{};
    std::vector<std::string> problems{};  ///< Why it could not be read, or lacks a count.
};

/// One count of one item, over all its takes.
struct SheetItem {
    std::optional<int> number;
    std::string label;
    Count count;
    std::vector<size_t> takes{};
};

struct CountSheet {
    std::vector<Take> takes;
    std::vector<SheetItem> items;
};

/// Videos in one folder whose names start with the same item's number are takes of it. Any other stands alone, but for
/// its counts that pool by name.
[[nodiscard]] CountSheet pool_takes(std::vector<Take> takes);

/// "N1-D: 17 at frames 30 to 47 disagrees; the count is 15".
[[nodiscard]] std::string flagged_text(const Count& count, const CountTrial& trial);

struct Retake {
    size_t take = 0;
    std::string why;
};

/// What to record again, in the order of the takes.
[[nodiscard]] std::vector<Retake> retakes(const CountSheet& sheet);

/// The heading, a row for each trial, and then one for each problem of a take.
[[nodiscard]] std::vector<std::vector<std::string>> sheet_rows(const CountSheet& sheet);
[[nodiscard]] std::string sheet_csv(const CountSheet& sheet);

}  // namespace framewise
