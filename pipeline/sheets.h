#pragma once

#include "core/signals/clip.h"
#include "pipeline/batch/tasks.h"
#include "pipeline/recording/jobs.h"
#include "reference/sheets/count_sheet.h"
#include "reference/sheets/sheet_report.h"

namespace framewise {

/// The seconds of each clip, by its name in lower case.
using ClipLengths = std::map<std::string, double>;

/// A file with one clip also goes by the file's name.
void add_clip_lengths(const Path& file, const ClipFile& contents, ClipLengths& lengths);

/// A sheet, what `measure --json` printed, or a spec or folder of specs, whose moves are then counted. A sheet's
/// encoding is found unless it is given. Throws an `Error`.
[[nodiscard]] FrameSheet load_sheet(const Path& path, const Batch& batch, Diagnostics& diagnostics,
                                    const std::string& encoding = "");

/// The moves among the counts; empty if there are none. `jobs`, which the counts are of, give the game's rate.
[[nodiscard]] std::optional<FrameSheet> counted_sheet(const CountSheet& counts, const std::string& name,
                                                      const std::vector<RecordingJob>& jobs = {});

[[nodiscard]] SheetReport study_sheet(FrameSheet sheet, const SheetOptions& options, const ClipLengths& clips);

/// What `framewise sheet` is asked.
struct SheetQuery {
    Path file;
    Path against{};  ///< The defender's sheet, if it is another.
    std::string encoding{};
    std::vector<std::string> convention{};  ///< As for `set_convention`.
    std::vector<Path> clips{};              ///< To hold each move's length against.
    std::vector<std::string> string{};      ///< The names of moves to judge one after another.
    SheetOptions options{};
};

/// Throws an `Error`.
[[nodiscard]] SheetReport answer_sheet_query(const SheetQuery& query, const Batch& batch, Diagnostics& diagnostics);

/// Sets the rules that these names stand for. Throws an `Error` about `file` for any other name.
void set_convention(const std::vector<std::string>& names, const std::string& file, SheetOptions& options);

/// The place of the move of that name, or title, in any letter case. Throws an `Error` unless there is just one.
[[nodiscard]] size_t move_named(const FrameSheet& sheet, const std::string& name);

}  // namespace framewise
