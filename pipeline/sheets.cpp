#include "pipeline/sheets.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/json_stream.h"
#include "core/text.h"
#include "extract/sheet/counted_moves.h"
#include "extract/sheet/sheet_file.h"
#include "pipeline/clips.h"
#include "pipeline/recording/batch.h"

namespace framewise {
namespace {

void warn_of_unclear_startups(const FrameData& data, Diagnostics& diagnostics) {
    std::vector<std::string> titles;
    for (size_t i = 0; i < data.moves.size(); ++i) {
        if (data.moves[i].has_unclear_reach) titles.push_back(data.sheet.moves[i].title());
    }
    if (titles.empty()) return;
    diagnostics.warnings.push_back(
        {data.sheet.file,
         "never offered as a punish or a link, since the startup does not say when it first hits: " + some_of(titles)});
}

}  // namespace

void add_clip_lengths(const Path& file, const ClipFile& contents, ClipLengths& lengths) {
    for (const RootTrack& clip : contents.clips) lengths.try_emplace(lower(clip.name), clip.seconds);
    if (contents.clips.size() == 1) lengths.try_emplace(lower(file.stem().string()), contents.clips[0].seconds);
}

FrameSheet load_sheet(const Path& path, const Batch& batch, Diagnostics& diagnostics, const std::string& encoding) {
    if (!is_a_folder(path) && (extension_of(path) != ".json" || !leading_json_keys(path)["video"])) {
        FrameSheet sheet = read_sheet(path, encoding);
        for (const std::string& warning : sheet.warnings) diagnostics.warnings.push_back({path.string(), warning});
        return sheet;
    }
    JobList list;
    list.add(path, {}, diagnostics);
    const CountSheet counts = measure_jobs(list.jobs, ".", batch, diagnostics);
    const std::optional<FrameSheet> sheet = counted_sheet(counts, path.string(), list.jobs);
    return sheet ? *sheet : sheet_of_counted_moves({}, path.string());
}

std::optional<FrameSheet> counted_sheet(const CountSheet& counts, const std::string& name,
                                        const std::vector<RecordingJob>& jobs) {
    std::vector<CountedFigure> figures;
    for (const SheetItem& item : counts.items) {
        const Count& count = item.count;
        if (count.figure.empty() || !count.pooled) continue;
        const size_t take = item.takes.front();
        const std::optional<JsonView> rate = jobs.empty() ? std::nullopt : jobs.at(take).layers().find("gameFps");
        figures.push_back({counts.takes[take].character, count.name, count.outcome, count.figure, count.pooled->ticks,
                           rate ? std::optional<int>(std::lround(rate->number())) : std::nullopt});
    }
    return figures.empty() ? std::nullopt : std::optional(sheet_of_counted_moves(figures, name));
}

SheetReport study_sheet(FrameSheet sheet, const SheetOptions& options, const ClipLengths& clips) {
    SheetReport report{work_out(std::move(sheet), options)};
    report.disagreements = disagreements_in(report.data);
    report.pitfalls = pitfalls_in(report.data, clips);
    return report;
}

SheetReport answer_sheet_query(const SheetQuery& query, const Batch& batch, Diagnostics& diagnostics) {
    SheetOptions options = query.options;
    if (options.clock && options.fps % *options.clock != 0)
        throw TypedError(ErrorKind::BadArgument, "--clock",
                         fmt::format("it must divide the sheet's {} ticks a second", options.fps));
    set_convention(query.convention, "--convention", options);
    ClipLengths lengths;
    for (const auto& [job, contents] : read_clips(query.clips, {}, batch, diagnostics))
        add_clip_lengths(job.file, contents, lengths);
    SheetReport report = study_sheet(load_sheet(query.file, batch, diagnostics, query.encoding), options, lengths);
    warn_of_unclear_startups(report.data, diagnostics);
    if (!query.against.empty()) {
        report.opponent = work_out(load_sheet(query.against, batch, diagnostics, query.encoding), options);
        warn_of_unclear_startups(*report.opponent, diagnostics);
    }
    std::vector<size_t> string;
    for (const std::string& name : query.string)
        string.push_back(with_error_kind(ErrorKind::BadArgument, [&] { return move_named(report.data.sheet, name); }));
    report.string = judge_string(report.data, string, report.defender());
    for (const StringStep& step : report.string) {
        if (!step.gap && !step.combos)
            diagnostics.failures.push_back(
                {query.file.string(),
                 fmt::format(
                     "the string cannot be judged after {}: its advantage, or the next startup, is not one number",
                     report.data.sheet.moves[step.from].name)});
    }
    return report;
}

void set_convention(const std::vector<std::string>& names, const std::string& file, SheetOptions& options) {
    std::vector<std::string> known = startup_names();
    known.insert(known.end(), left_to_play_names().begin(), left_to_play_names().end());
    for (const std::string& name : names) {
        const auto place = static_cast<size_t>(std::ranges::find(known, lower(trim(name))) - known.begin());
        if (place == known.size())
            throw TypedError(ErrorKind::BadArgument, file, unknown_name("convention", name, known));
        if (place < startup_names().size()) {
            options.startup = static_cast<StartupCounts>(place);
        } else {
            options.left = static_cast<LeftToPlay>(place - startup_names().size());
        }
    }
}

size_t move_named(const FrameSheet& sheet, const std::string& name) {
    std::vector<std::string> titles;
    std::vector<size_t> exact;
    std::vector<size_t> alike;
    for (const SheetMove& move : sheet.moves) {
        if (move.name == name || move.title() == name) exact.push_back(titles.size());
        if (same_ignoring_case(move.name, name) || same_ignoring_case(move.title(), name))
            alike.push_back(titles.size());
        titles.push_back(move.title());
    }
    const std::vector<size_t>& found = exact.empty() ? alike : exact;
    if (found.empty()) throw Error(sheet.file, unknown_name("move", name, titles));
    if (found.size() > 1)
        throw Error(sheet.file, fmt::format("{} are named \"{}\"; write \"character: move\", or rename one",
                                            counted(found.size(), "move"), name));
    return found.front();
}

}  // namespace framewise
