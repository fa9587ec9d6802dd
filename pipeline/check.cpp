#include "pipeline/check.h"

#include "core/error.h"
#include "locomotion/check/reference_engine.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/project.h"

namespace framewise {

std::vector<Check> check_table(const Table& table, const Profile& profile, const EngineCheck& check) {
    if (!check.program) return check_engine(table, profile, reference_engine(table, profile), check.options);
    std::map<std::string, FieldValues> sent;
    if (check.sends_table) {
        for (const auto& [body, cells] : table.bodies) sent[body] = values_for(table, body, profile);
        // The stamina trials are some body's, even where the table has none.
        if (sent.empty()) sent[profile.bodies.front().name] = values_for(table, "", profile);
        for (const Course& course : table.courses) sent[course.body] = values_for(table, course.body, profile);
    }
    return check_engine(table, profile, program_engine(*check.program, sent), check.options);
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
    return check_table(read_table(file.empty() ? kLockFileName : file), load_profile(profile, {}), check);
}

}  // namespace framewise
