#include <iostream>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/sheet_flags.h"
#include "cli/terminal.h"
#include "core/text.h"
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
    std::vector<ReportColumn> columns = report_columns(report, 1);
    std::erase_if(columns, [](const ReportColumn& column) {
        return column.is_carried || column.heading.starts_with("meaty") ||
               has_word(column.heading, {"hitstun", "blockstun", "hitstop", "clip", "invincible", "cancel"});
    });
    Rows rows(report.data.moves.size() + 1, std::vector<std::string>(columns.size()));
    for (size_t place = 0; place < columns.size(); ++place) {
        const std::string& heading = rows[0][place] = columns[place].heading;
        const bool may_be_wide = heading.find(' ') != std::string::npos || heading == "name";
        for (size_t i = 1; i < rows.size(); ++i) {
            const std::string cell = columns[place].text_of(i - 1);
            rows[i][place] = cell.size() > kWidest && !may_be_wide ? "(see --move)" : cell;
        }
    }
    print_table(rows);
}

void print_one_move(const SheetReport& report, size_t move) {
    for (const ReportColumn& column : report_columns(report, SIZE_MAX)) {
        if (const std::string text = column.text_of(move); !text.empty())
            print_line(fmt::format("{:<19} {}", column.heading, text));
    }
}

void write_files(const SheetReport& report, const SheetArguments& arguments) {
    for (const Path& file : {arguments.csv, arguments.markdown, arguments.mediawiki, arguments.xlsx}) {
        if (!file.empty() && (is_same_file(file, arguments.file) || is_same_file(file, arguments.against)))
            throw Error(file.generic_string(), "this is one of the inputs; name another file to write");
    }
    if (!arguments.csv.empty()) write_atomically(arguments.csv, frame_sheet_csv(report));
    if (!arguments.markdown.empty()) write_atomically(arguments.markdown, frame_sheet_markdown(report));
    if (!arguments.mediawiki.empty()) write_atomically(arguments.mediawiki, frame_sheet_wiki(report));
    if (!arguments.xlsx.empty()) write_frame_sheet_xlsx(report, arguments.xlsx);
}

}  // namespace

void sheet_command(const SheetArguments& arguments, bool json, Diagnostics& diagnostics) {
    SheetQuery query{
        arguments.file,    manner_from(arguments.flags),
        arguments.against, arguments.defender,
        arguments.clips,   split_at_equals(arguments.events, "--event", "ROLE=NAME, such as hit=EnableHitbox"),
        arguments.string,  arguments.strict,
        arguments.allowed};
    query.manner.options.buffer = arguments.buffer;
    query.manner.options.delay = arguments.delay;
    query.manner.options.clock = arguments.clock;
    const SheetReport report = answer_sheet_query(query, batch_at_the_terminal(arguments.jobs), diagnostics);
    const size_t move = arguments.move.empty() ? 0 : move_named(report.data.sheet, arguments.move);
    write_files(report, arguments);
    for (const Pitfall& pitfall : report.pitfalls) {
        if (json && pitfall.kind == "sign")
            diagnostics.warnings.push_back(
                {arguments.file.generic_string(), report.data.sheet.moves[pitfall.move].title() + ": " + pitfall.text});
    }
    if (json) return write_frame_sheet_json(report, std::cout);

    if (!arguments.move.empty()) print_one_move(report, move);
    const bool shows_all = arguments.move.empty() && arguments.string.empty();
    if (shows_all) print_moves(report);
    print_section("String", string_lines(report));
    print_section("Convention (--convention sets it)", convention_lines(report.data));
    if (!shows_all) return;
    print_section("Published figures that disagree with it", disagreement_lines(report));
    print_section("Pitfalls", pitfall_lines(report));
    if (const std::vector<std::string> ignored = ignored_columns(report.data.sheet); !ignored.empty())
        print_section("Columns that give no figure", {join(ignored, ", ")});
}

}  // namespace framewise
