#pragma once

#include "extract/sheet/sheet_reading.h"
#include "pipeline/batch/tasks.h"
#include "pipeline/recording/jobs.h"
#include "reference/sheets/count_sheet.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {

/// Pairs of a name and a text, such as a column's and its heading.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// How to read a sheet and work it out: what `sheet`, `diff` and a project's entry all may say.
struct SheetManner {
    std::string encoding{};
    std::string worksheet{};
    NamedTexts columns{};
    std::vector<std::string> convention{};
    SheetOptions options{};
};

/// With the rules that its convention names. Throws an `Error` about `source` for one that is at fault, or by default
/// about the flag.
[[nodiscard]] SheetOptions options_of(const SheetManner& manner, const std::string& source = "");
[[nodiscard]] SheetReading reading_of(const SheetManner& manner, const std::string& source = "");
[[nodiscard]] EventNames event_names_of(const NamedTexts& events, const std::string& source);

/// A sheet, what `measure --json` printed, or a spec or folder of specs, whose moves are then counted. Throws an
/// `Error`.
[[nodiscard]] FrameSheet load_sheet(const Path& path, const SheetReading& reading, const Batch& batch,
                                    Diagnostics& diagnostics);

/// Throws an `Error` for a heading that was named, and that none of the sheets has.
void require_named_columns(const SheetReading& reading, const std::vector<const FrameSheet*>& sheets);

/// The moves among the counts; empty if there are none. `jobs`, which the counts are of, give the game's rate.
[[nodiscard]] std::optional<FrameSheet> counted_sheet(const CountSheet& counts, const std::string& name,
                                                      const std::vector<RecordingJob>& jobs = {});

[[nodiscard]] SheetReport study_sheet(FrameSheet sheet, const SheetOptions& options, const MoveClips& clips);

/// What `--strict` fails on: every disagreement, and every pitfall but those of the kinds that are allowed.
[[nodiscard]] std::vector<Problem> lint_findings(const SheetReport& report, const std::vector<std::string>& allowed);

/// What `framewise sheet` is asked.
struct SheetQuery {
    Path file;
    SheetManner manner{};
    Path against{};                      ///< The defender's sheet, if it is another.
    std::string defender{};              ///< The defender, in a sheet of several characters.
    std::vector<Path> clips{};           ///< To hold each move's length and events against.
    NamedTexts events{};                 ///< Roles, and the names of their events.
    std::vector<std::string> string{};   ///< The names of moves to judge one after another.
    bool is_strict = false;              ///< Each finding of the lint is a failure,
    std::vector<std::string> allowed{};  ///< except pitfalls of these kinds.
};

/// Throws an `Error`.
[[nodiscard]] SheetReport answer_sheet_query(const SheetQuery& query, const Batch& batch, Diagnostics& diagnostics);

/// The place of the move of that name, or title, in any letter case. Throws an `Error` unless there is just one.
[[nodiscard]] size_t move_named(const FrameSheet& sheet, const std::string& name);

}  // namespace framewise
