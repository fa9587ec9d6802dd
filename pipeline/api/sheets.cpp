#include "pipeline/api/sheets.h"

#include <sstream>

#include "extract/table/attack_table.h"
#include "pipeline/api/call.h"
#include "pipeline/sheets.h"

namespace framewise::api {
namespace {

std::optional<std::vector<FollowUp>> follow_ups(const Answers& answers, const FrameData& of) {
    if (!answers.is_known) return std::nullopt;
    std::vector<FollowUp> list;
    for (const auto& [move, width] : answers.fastest) list.push_back({of.sheet.moves[move].name, width});
    return list;
}

BlockSafety block_safety(Safety safety) {
    if (safety == Safety::Safe) return BlockSafety::Safe;
    if (safety == Safety::Marginal) return BlockSafety::Marginal;
    return safety == Safety::Punishable ? BlockSafety::Punishable : BlockSafety::Unknown;
}

Move move_at(const SheetReport& report, size_t place) {
    const SheetMove& row = report.data.sheet.moves[place];
    const MoveData& data = report.data.moves[place];
    Move move{row.name,
              row.character,
              row.number(Column::Startup),
              row.number(Column::Active),
              row.number(Column::Recovery),
              data.total,
              data.on_hit.advantage,
              data.on_block.advantage,
              block_safety(data.safety),
              follow_ups(punishes_of(report.data, place, report.defender()), report.defender()),
              follow_ups(links_from(report.data, place), report.data)};
    for (const Column column : report.data.sheet.columns) {
        if (row.has(column)) move.cells[name_of(column)] = row.cell(column).text;
    }
    return move;
}

SheetQuery query_for(const InputFile& sheet, const SheetSettings& settings, Call& call) {
    constexpr int kMostInputTicks = 600;  // Ten seconds: no game buffers or delays a press for longer.
    require_between("fps", settings.fps, 1, kMostGameFps);
    require_between("buffer", settings.buffer, 0, kMostInputTicks);
    require_between("delay", settings.delay, 0, kMostInputTicks);
    if (settings.clock) require_between("clock", *settings.clock, 1, kMostGameFps);
    if (settings.string.size() == 1) throw TypedError(ErrorKind::BadArgument, "string", "it needs two moves or more");
    const SheetOptions options{.fps = settings.fps,
                               .buffer = settings.buffer,
                               .delay = settings.delay,
                               .clock = settings.clock,
                               .safe = settings.safe,
                               .punishable = settings.punishable};
    SheetQuery query{.file = call.path_of(sheet),
                     .manner = {settings.encoding, settings.worksheet, settings.columns, settings.convention, options},
                     .against = settings.against ? call.path_of(*settings.against) : Path(),
                     .defender = settings.defender,
                     .events = settings.events,
                     .string = settings.string};
    for (const InputFile& clip : settings.clips) query.clips.push_back(call.path_of(clip));
    return query;
}

}  // namespace

SheetResults measure_sheet(const InputFile& sheet, const SheetSettings& settings) {
    Call call;
    const SheetQuery query = query_for(sheet, settings, call);
    Diagnostics diagnostics;
    SheetReport report =
        call.run(ErrorKind::BadInput, [&] { return answer_sheet_query(query, batch_for(settings.work), diagnostics); });
    report.data.sheet.file = call.callers_text(report.data.sheet.file);
    if (report.opponent) report.opponent->sheet.file = call.callers_text(report.opponent->sheet.file);
    SheetResults results;
    call.report(diagnostics, ErrorKind::BadInput, results);
    const std::vector<SheetMove>& rows = report.data.sheet.moves;
    for (size_t place = 0; place < rows.size(); ++place) results.moves.push_back(move_at(report, place));
    for (const StringStep& step : report.string)
        results.string.push_back(
            {rows[step.from].name, rows[step.to].name, step.is_cancelled, step.gap, step.combos, step.verdict});
    results.convention = convention_lines(report.data);
    results.disagreements = disagreement_lines(report);
    results.pitfalls = pitfall_lines(report);
    results.ignored_columns = ignored_columns(report.data.sheet);
    std::ostringstream json;
    write_frame_sheet_json(report, json);
    results.json = std::move(json).str();
    return results;
}

}  // namespace framewise::api
