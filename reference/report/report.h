// report.html: the table, the checks and the history on one page, where a click on a number shows its evidence.
#pragma once

#include <functional>

#include "combat/table/move_ranking.h"
#include "core/error.h"
#include "core/signals/clip.h"
#include "locomotion/check/validator.h"
#include "reference/history/history.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {

struct ReportContents {
    const Profile& profile;
    const RankedTable& ranked;
    const Findings& findings;
    const History& history;
    const std::vector<Check>& checks;
    bool is_of_an_engine = false;  ///< The checks are not the reference controller's.
    const std::vector<SheetReport>& sheets;
    /// A reading's exhibit is one of these clips, or else the JPEG that `picture` gives, which is empty if there is
    /// none.
    const std::map<std::string, RootTrack>& curves;
    std::function<std::string(const std::string&)> picture;
    const RankedMoves& moves;
    std::vector<Problem> unread{};  ///< What could not be read or run, with paths from the project.
    std::optional<Table> kept{};    ///< The lock, where it is left as it was for that reason.
};

/// One page that needs no other file.
[[nodiscard]] std::string report_page(const ReportContents& contents);

}  // namespace framewise
