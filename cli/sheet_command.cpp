#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "pipeline/clips.h"
#include "pipeline/sheets.h"

namespace framewise {
namespace {

void print_section(const char* title, const std::vector<std::string>& lines) {
    if (lines.empty()) return;
    print_line("");
    print_line(title);
    for (const std::string& line : lines) print_line("  " + line);
}

/// The columns that fit a terminal. `--move` shows the rest.
void print_moves(const SheetReport& report) {
    constexpr size_t kWidest = 32;
    const Rows all = sheet_rows(report, 1);
    Rows rows(all.size());
    for (size_t column = 0; column < all[0].size(); ++column) {
        const std::string& heading = all[0][column];
        if (heading.starts_with("meaty") ||
            has_word(heading, {"hitstun", "blockstun", "hitstop", "clip", "invincible", "cancel"}))
            continue;
        for (size_t i = 0; i < all.size(); ++i) {
            const std::string& cell = all[i][column];
            rows[i].push_back(cell.size() > kWidest && heading.find(' ') == std::string::npos && heading != "name"
                                  ? "(see --move)"
                                  : cell);
        }
    }
    print_table(rows);
}

void print_one_move(const SheetReport& report, size_t move) {
    const Rows all = sheet_rows(report, SIZE_MAX);
    for (size_t column = 0; column < all[0].size(); ++column) {
        if (!all[move + 1][column].empty()) print_line(fmt::format("{:<20}{}", all[0][column], all[move + 1][column]));
    }
}

void write_unless_an_input(const std::string& file, const SheetArguments& arguments, const std::string& content) {
    if (is_same_file(file, arguments.file) || is_same_file(file, arguments.against))
        throw Error(file, "this is one of the inputs; name another file to write");
    write_atomically(file, content);
}

}  // namespace

void sheet_command(const SheetArguments& arguments, bool json, Diagnostics& diagnostics) {
    if (arguments.clock && arguments.fps % *arguments.clock != 0)
        throw Error("--clock", fmt::format("it must divide the sheet's {} ticks a second", arguments.fps));
    SheetOptions options{
        .fps = arguments.fps, .buffer = arguments.buffer, .delay = arguments.delay, .clock = arguments.clock};
    set_convention(arguments.convention, "--convention", options);
    ClipLengths lengths;
    const Batch batch = batch_at_the_terminal(arguments.jobs);
    for (const auto& [job, contents] : read_clips(arguments.clips, {}, batch, diagnostics))
        add_clip_lengths(job.file, contents, lengths);
    SheetReport report = study_sheet(load_sheet(arguments.file, batch, diagnostics), options, lengths);
    if (!arguments.against.empty())
        report.opponent = work_out(load_sheet(arguments.against, batch, diagnostics), options);
    std::vector<size_t> string;
    for (const std::string& name : arguments.string) string.push_back(move_named(report.data.sheet, name));
    report.string = judge_string(report.data, string, report.defender());
    for (const StringStep& step : report.string) {
        if (!step.gap && !step.combos)
            diagnostics.failures.push_back(
                {arguments.file,
                 fmt::format(
                     "the string cannot be judged after {}: its advantage, or the next startup, is not one number",
                     report.data.sheet.moves[step.from].name)});
    }
    const size_t move = arguments.move.empty() ? 0 : move_named(report.data.sheet, arguments.move);
    if (!arguments.csv.empty()) write_unless_an_input(arguments.csv, arguments, frame_sheet_csv(report));
    if (!arguments.markdown.empty()) write_unless_an_input(arguments.markdown, arguments, frame_sheet_markdown(report));
    for (const Pitfall& pitfall : report.pitfalls) {
        if (json && pitfall.kind == "sign")
            diagnostics.warnings.push_back(
                {arguments.file, report.data.sheet.moves[pitfall.move].title() + ": " + pitfall.text});
    }
    if (json) return print_json(frame_sheet_json(report));

    if (!arguments.move.empty()) print_one_move(report, move);
    const bool shows_all = arguments.move.empty() && string.empty();
    if (shows_all) print_moves(report);
    print_section("String", string_lines(report));
    print_section("Convention (--convention sets it)", convention_lines(report.data));
    if (!shows_all) return;
    print_section("Published figures that disagree with it", disagreement_lines(report));
    print_section("Pitfalls", pitfall_lines(report));
}

}  // namespace framewise
