#include "pipeline/framewise.h"

#include "core/text.h"
#include "locomotion/check/reference_engine.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/run.h"

namespace framewise {

Controller::Constants read_constants(const std::filesystem::path& table, const std::string& body) {
    const auto [read, profile] = read_table(table);
    std::vector<std::string> bodies;
    for (const auto& [name, cells] : read.bodies) bodies.push_back(name);
    if (!read.bodies.contains(body)) throw Error(table.generic_string(), unknown_name("body type", body, bodies));
    return controller_constants(values_for(read, body, profile));
}

Diagnostics check_against_table(const std::filesystem::path& table, const Engine& engine, double step_seconds) {
    const StoredTable stored = read_table(table);
    const std::vector<Check> checks = check_engine(stored.table, stored.profile, engine, {step_seconds});
    Diagnostics diagnostics;
    note_failed_checks(checks, table.generic_string(), diagnostics);
    for (const Check& check : checks) {
        if (check.verdict == Verdict::Skipped)
            diagnostics.warnings.push_back({table.generic_string(), check.title() + ": " + check.finding()});
    }
    return diagnostics;
}

Diagnostics run_project_file(const std::filesystem::path& project, const std::filesystem::path& out) {
    Diagnostics diagnostics;
    RunOptions options;
    options.out = out;
    note_run_checks(run_project(read_project(project), options, diagnostics), project, false, diagnostics);
    return diagnostics;
}

}  // namespace framewise
