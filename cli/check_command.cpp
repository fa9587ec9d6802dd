#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "pipeline/check.h"
#include "pipeline/project.h"
#include "reference/exports/result_json.h"

namespace framewise {

void check_command(const CheckArguments& arguments, bool json, Diagnostics& diagnostics) {
    CheckOptions options;
    for (const std::string& name : arguments.required) options.required.insert(table_field_named(name, "--require"));
    const std::vector<Check> checks = check_table_file(arguments.table, arguments.profile, options);
    note_failed_checks(checks, arguments.table.empty() ? kLockFileName : arguments.table, diagnostics);
    if (json) return print_json({{"checks", checks_json(checks)}});

    Rows rows{{"body", "field", "expected", "measured", "tolerance", "source", "verdict"}};
    for (const Check& check : checks) {
        rows.push_back({check.body.empty() ? "all" : check.body, name_of(check.field), fixed(check.expected.value, 2),
                        fixed(check.measured, 3), fixed(check.tolerance, 3), name_of(check.expected.source),
                        name_of(check.verdict) + (check.why.empty() ? "" : ": " + check.why)});
    }
    print_table(rows);
    print_line(tally_text(checks));
}

}  // namespace framewise
