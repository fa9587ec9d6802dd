#include "cli/engine_checks.h"

#include "reference/exports/junit.h"

namespace framewise {

EngineCheck engine_check_from(const EngineArguments& arguments) {
    // No input is one of these, so a slip of the arguments cannot replace a table.
    if (extension_of(arguments.junit) == ".json")
        throw Error(arguments.junit, "--junit writes XML; name a file that does not end in .json");
    EngineCheck check{{1 / arguments.rate}, {}, arguments.send_table};
    for (const std::string& name : arguments.required) check.options.required.insert(check_named(name, "--require"));
    if (arguments.command) check.program = {*arguments.command, arguments.timeout, arguments.keep};
    return check;
}

void report_checks(const std::vector<Check>& checks, const std::string& table, const EngineArguments& arguments,
                   Diagnostics& diagnostics) {
    note_failed_checks(checks, table, diagnostics);
    if (!arguments.junit.empty()) diagnostics.attempt([&] { write_atomically(arguments.junit, junit_xml(checks)); });
}

}  // namespace framewise
