#include "pipeline/check.h"

#include <utility>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "locomotion/check/recorder.h"
#include "locomotion/check/reference_engine.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/project.h"

namespace framewise {

std::vector<Check> check_table(const Table& table, const Profile& profile, const EngineCheck& check) {
    CheckOptions options = with_known_names(check.options, profile);
    options.step_seconds = check.rate ? 1 / *check.rate : table.step_seconds.value_or(options.step_seconds);
    options.is_of_the_reference = !check.program;
    if (!check.program) return check_engine(table, profile, reference_engine(table, profile), options);
    std::map<std::string, FieldValues> sent;
    if (check.sends_table) {
        for (const auto& [body, cells] : table.bodies) sent[body] = values_for(table, body, profile);
        // The stamina trials are some body's, even where the table has none.
        if (sent.empty()) sent[profile.bodies.front().name] = values_for(table, "", profile);
        for (const Course& course : table.courses) sent[course.body] = values_for(table, course.body, profile);
    }
    return check_engine(table, profile, program_engine(*check.program, sent), options);
}

Table record_table_file(const Path& file, const std::string& profile_name, const EngineCheck& check,
                        Diagnostics& diagnostics) {
    if (is_same_file(file, profile_name))
        throw Error(file.string(), "this is the profile; give --record a file of its own");
    const Profile profile = load_profile(profile_name, {});
    CheckOptions options = with_known_names(check.options, profile);
    if (check.rate) options.step_seconds = 1 / *check.rate;
    const std::set<std::string> required = std::exchange(options.required, {});
    const auto [table, unmeasured] = record_table(profile, program_engine(check.program.value(), {}), options);
    for (const Check& each : unmeasured)
        (required.contains(each.field) ? diagnostics.failures : diagnostics.warnings)
            .push_back({file.string(), each.title() + " is not recorded: " + each.why});
    if (table.bodies.empty() && table.stamina.empty())
        throw Error(file.string(), "not written, since no field could be measured");
    write_atomically(file, json_text(table_json(table)));
    return table;
}

void note_failed_checks(const std::vector<Check>& checks, const std::string& table, Diagnostics& diagnostics) {
    for (const Check& check : checks) {
        if (check.verdict == Verdict::Fail)
            diagnostics.failures.push_back({table, check.title() + ": " + check.finding()});
    }
    if (!any_was_made(checks)) diagnostics.failures.push_back({table, "nothing in it could be checked"});
}

std::vector<Check> check_table_file(const Path& file, const std::string& profile, const EngineCheck& check) {
    if (file.empty() && !std::filesystem::exists(kLockFileName)) {
        throw Error(kLockFileName,
                    "no such file in this folder. \"framewise run\" writes it beside the project; or give --table");
    }
    const StoredTable stored = read_table(file.empty() ? kLockFileName : file, profile);
    return check_table(stored.table, stored.profile, check);
}

}  // namespace framewise
