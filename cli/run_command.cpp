#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/engine_checks.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "combat/table/combat_file.h"
#include "core/platform/program.h"
#include "core/text.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/run.h"
#include "reference/exports/result_json.h"
#include "reference/history/history_file.h"
#include "reference/history/merged_questions.h"

namespace framewise {
namespace {

constexpr size_t kMostShown = 40;  ///< Rows of one table.

void print_locomotion(const Table& table, const Profile& profile) {
    Rows rows{{"field", "unit"}};
    for (const auto& [body, cells] : table.bodies) rows.front().push_back(body);
    for (const FieldSpec& field : profile.fields_of(Topic::Locomotion)) {
        rows.push_back({field.name, std::string(field.unit())});
        for (const auto& [body, cells] : table.bodies) {
            if (!cells.contains(field)) {
                rows.back().emplace_back("-");
                continue;
            }
            const Cell& cell = cells.at(field);
            const std::string value = fixed(cell.value, table_decimals(field));
            rows.back().push_back(cell.source == Source::Provisional ? "(" + value + ")"
                                                                     : value + " " + name_of(cell.source));
        }
    }
    print_table(rows);
    print_line("A value in brackets is provisional: no reading has settled it. A dash is a field with no value.");
}

/// Only for bodies that have some clips: the others lack them all.
void print_missing_clips(const RunResult& result) {
    for (const auto& [body, cells] : result.ranked.table.bodies) {
        if (std::ranges::none_of(cells, [](const auto& cell) { return cell.second.source == Source::Clip; })) continue;
        std::vector<std::string> reasons;
        for (const Gap& gap : result.findings.gaps) {
            if (gap.owner == body && std::ranges::count(reasons, gap.why) == 0) reasons.push_back(gap.why);
        }
        for (const std::string& reason : reasons) print_line(body + ": " + reason);
    }
}

void print_ticks(const Findings& findings, const FieldSpec& field) {
    Rows rows{{"recording", field.name, "evidence"}};
    for (const Reading& reading : findings.readings) {
        if (reading.field == field)
            rows.push_back({reading.owner, estimate_text(reading.estimate, reading.field), reading.evidence});
    }
    const size_t more = rows.size() - std::min(rows.size(), kMostShown + 1);
    rows.resize(rows.size() - more);
    if (rows.size() > 1) print_line("");
    print_table(rows);
    if (more > 0) print_line(fmt::format("And {} more, in the report.", more));
}

/// As one word of a shell, from any folder.
std::string job_word(const Path& path) {
    const std::string text = std::filesystem::absolute(path).lexically_normal().generic_string();
    if (text != one_line(text))
        throw Error(text, "a list of jobs has a line each, so this path cannot hold a line break");
    return shell_word(text);
}

void list_jobs(const Project& project, const Path& out, bool json, Diagnostics& diagnostics) {
    const std::string start =
        fmt::format("{} run {} --out {} --job ", job_word(own_executable()), job_word(project.file), job_word(out));
    std::vector<std::string> commands;
    for (const std::string& job : jobs_left(project, out, diagnostics)) commands.push_back(start + job);
    if (json) return print_json({{"jobs", commands}});
    std::ranges::for_each(commands, print_line);
}

}  // namespace

void run_command(const RunArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Project project = read_project(arguments.project);
    if (arguments.list_jobs) return list_jobs(project, arguments.out, json, diagnostics);
    if (!arguments.job.empty()) {
        run_job(project, arguments.job, arguments.out, diagnostics);
        return json ? print_json({{"job", arguments.job}}) : void();
    }
    const RunResult result = run_project(project,
                                         {arguments.out, engine_check_from(arguments.engine), arguments.frozen,
                                          batch_at_the_terminal(arguments.jobs), arguments.strict, arguments.allowed},
                                         diagnostics);
    note_run_checks(result, project.file, arguments.engine.command.has_value(), diagnostics);
    write_junit(result.checks, arguments.engine, diagnostics);
    std::vector<std::string> written;
    for (const Path& file : result.written) written.push_back(file.generic_string());
    if (json) {
        return print_json({{"table", table_json(result.ranked.table)},
                           {"combat", result.moves.table.moves.empty() ? Json() : combat_json(result.moves.table)},
                           {"disagreements", result.ranked.disagreements},
                           {"checks", checks_json(result.checks)},
                           {"openQuestions", history_json(result.history)["openQuestions"]},
                           {"written", written}});
    }
    if (!result.is_of_moves_alone()) print_locomotion(result.ranked.table, project.profile);
    print_missing_clips(result);
    if (!result.is_of_moves_alone() && !result.moves.table.moves.empty()) print_line("");
    print_moves(result.moves.table, kMostShown);
    print_ticks(result.findings, hitlag_field());
    print_ticks(result.findings, frame_count_field());
    print_line("");
    if (!result.is_of_moves_alone())
        print_line((arguments.engine.command ? "Engine: " : "Reference controller: ") + tally_text(result.checks) +
                   ".");
    if (arguments.frozen) return print_line("Frozen: nothing was written.");
    print_line(fmt::format("Wrote {}. Start with {}; {} in {}.", counted(written.size(), "file"),
                           (arguments.out / "report.html").generic_string(),
                           counted(merged_questions(result.history.open_questions).size(), "open question"),
                           (arguments.out / "recordings-owed.md").generic_string()));
}

}  // namespace framewise
