#include "pipeline/sheets.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "combat/safety.h"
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

/// As the sheet spells it; empty where all its moves are that character's.
std::string defender_in(const FrameData& data, const std::string& name) {
    if (name.empty() || same_ignoring_case(name, data.sheet.character)) return "";
    std::vector<std::string> known{data.sheet.character};
    for (const auto& [character, answers] : data.answers) {
        if (same_ignoring_case(character, name)) return character;
        known.push_back(character);
    }
    throw TypedError(ErrorKind::BadArgument, data.sheet.file, unknown_name("character", name, known));
}

void choose_defender(const SheetQuery& query, SheetReport& report, Diagnostics& diagnostics) {
    report.data.options.defender = defender_in(report.defender(), query.defender);
    judge_safety(report.data, safety_rule(report.defender(), report.data.options));
    // Its answers are listed under each character, and all together.
    if (report.opponent && query.defender.empty() && report.opponent->answers.size() > 2)
        diagnostics.warnings.push_back(
            {query.against.generic_string(), "all its characters' moves defend together; choose one with --defender"});
}

}  // namespace

SheetOptions options_of(const SheetManner& manner, const std::string& source) {
    SheetOptions options = manner.options;
    const auto refuse = [&](const char* flag, const std::string& why) {
        throw TypedError(ErrorKind::BadArgument, source.empty() ? flag : source, why);
    };
    if (options.clock && options.fps % *options.clock != 0)
        refuse("--clock", fmt::format("it must divide the sheet's {} ticks a second", options.fps));
    if (options.safe && options.punishable >= options.safe)
        refuse("--punishable",
               fmt::format("what is punishable must be less than what is safe, which is {}", *options.safe));
    set_convention(manner.convention, source.empty() ? "--convention" : source, options);
    return options;
}

SheetReading reading_of(const SheetManner& manner, const std::string& source) {
    return {
        manner.encoding, manner.worksheet, {manner.columns, source.empty() ? "--column" : source}, manner.options.fps};
}

EventNames event_names_of(const NamedTexts& events, const std::string& source) {
    EventNames names;
    for (const auto& [role, event] : events) {
        const auto known = std::ranges::find(event_role_names(), lower(trim(role)));
        if (known == event_role_names().end())
            throw TypedError(ErrorKind::BadArgument, source, unknown_name("role", role, event_role_names()));
        names.given[static_cast<EventRole>(known - event_role_names().begin())].emplace_back(trim(event));
    }
    return names;
}

void require_named_columns(const SheetReading& reading, const std::vector<const FrameSheet*>& sheets) {
    std::vector<std::string> headings;
    for (const FrameSheet* sheet : sheets)
        headings.insert(headings.end(), sheet->headings.begin(), sheet->headings.end());
    const std::vector<std::string> absent = reading.headings.absent_from(headings);
    if (!absent.empty())
        throw TypedError(ErrorKind::BadArgument, sheets.front()->file,
                         unknown_name("heading", absent.front(), headings));
}

FrameSheet load_sheet(const Path& path, const SheetReading& reading, const Batch& batch, Diagnostics& diagnostics) {
    if (!is_a_folder(path) && (extension_of(path) != ".json" || !leading_json_keys(path)["video"])) {
        FrameSheet sheet = read_sheet(path, reading);
        for (const std::string& warning : sheet.warnings)
            diagnostics.warnings.push_back({path.generic_string(), warning});
        return sheet;
    }
    JobList list;
    list.add(path, {}, diagnostics);
    const CountSheet counts = measure_jobs(list.jobs, ".", batch, diagnostics);
    const std::optional<FrameSheet> sheet = counted_sheet(counts, path.generic_string(), list.jobs);
    return sheet ? *sheet : sheet_of_counted_moves({}, path.generic_string());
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

SheetReport study_sheet(FrameSheet sheet, const SheetOptions& options, const MoveClips& clips) {
    SheetReport report{work_out(std::move(sheet), options)};
    report.disagreements = disagreements_in(report.data);
    report.pitfalls = pitfalls_in(report.data, clips);
    return report;
}

std::vector<Problem> lint_findings(const SheetReport& report, const std::vector<std::string>& allowed) {
    std::vector<Problem> findings;
    for (const std::string& line : disagreement_lines(report)) findings.push_back({report.data.sheet.file, line});
    const std::vector<std::string> lines = pitfall_lines(report);
    for (size_t i = 0; i < lines.size(); ++i) {
        const std::string& kind = report.pitfalls[i].kind;
        if (std::ranges::count(allowed, kind) == 0)
            findings.push_back({report.data.sheet.file, fmt::format("{} (--allow {} lets this pass)", lines[i], kind)});
    }
    return findings;
}

SheetReport answer_sheet_query(const SheetQuery& query, const Batch& batch, Diagnostics& diagnostics) {
    const SheetOptions options = options_of(query.manner);
    SheetReading reading = reading_of(query.manner);
    MoveClips clips;
    clips.events = event_names_of(query.events, "--event");
    for (const auto& [job, contents] : read_clips(query.clips, {}, batch, diagnostics))
        clips.add({job.file.generic_string(), ""}, contents);
    for (const std::string& sentence : clips.unmatched_events())
        (query.is_strict && !query.events.empty() ? diagnostics.failures : diagnostics.warnings)
            .push_back({"--event", sentence});
    SheetReport report = study_sheet(load_sheet(query.file, reading, batch, diagnostics), options, clips);
    warn_of_unclear_startups(report.data, diagnostics);
    if (!query.against.empty()) {
        reading.worksheet.clear();
        report.opponent = work_out(load_sheet(query.against, reading, batch, diagnostics), options);
        warn_of_unclear_startups(*report.opponent, diagnostics);
    }
    require_named_columns(reading, {&report.data.sheet, &report.defender().sheet});
    choose_defender(query, report, diagnostics);
    if (query.is_strict) diagnostics.add({{}, lint_findings(report, query.allowed), {}});
    std::vector<size_t> string;
    for (const std::string& name : query.string)
        string.push_back(with_error_kind(ErrorKind::BadArgument, [&] { return move_named(report.data.sheet, name); }));
    report.string = judge_string(report.data, string, report.defender());
    for (const StringStep& step : report.string) {
        if (!step.gap && !step.combos)
            diagnostics.failures.push_back(
                {query.file.generic_string(),
                 fmt::format(
                     "the string cannot be judged after {}: its advantage, or the next startup, is not one number",
                     report.data.sheet.moves[step.from].name)});
    }
    return report;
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
