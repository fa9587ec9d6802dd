#include "cli/engine_checks.h"

#include "core/text.h"
#include "reference/exports/junit.h"

namespace framewise {
namespace {

/// The sign is asked for, since 0.05 could be meant as a share or as a percentage.
double share_from(std::string_view percentage) {
    if (percentage.empty()) return 0;
    const std::optional<double> value = percentage.ends_with('%')
                                            ? parse_written_number(percentage.substr(0, percentage.size() - 1)).value
                                            : std::nullopt;
    if (!value || *value < 0 || *value > 100)
        throw Error("--tolerance", "expected a percentage from 0% to 100%, such as 2%");
    return *value / 100;
}

}  // namespace

EngineCheck engine_check_from(const EngineArguments& arguments) {
    // No input is one of these, so a slip of the arguments cannot replace a table.
    if (extension_of(arguments.junit) == ".json")
        throw Error(arguments.junit, "--junit writes XML; name a file that does not end in .json");
    EngineCheck check{{.required = {arguments.required.begin(), arguments.required.end()},
                       .only = {arguments.only.begin(), arguments.only.end()},
                       .skips_provisional = arguments.skip_provisional,
                       .tolerance_share = share_from(arguments.tolerance)},
                      {},
                      arguments.send_table,
                      arguments.rate};
    if (arguments.command) check.program = {*arguments.command, arguments.timeout, arguments.keep};
    return check;
}

void report_checks(const std::vector<Check>& checks, const std::string& table, const EngineArguments& arguments,
                   Diagnostics& diagnostics) {
    note_failed_checks(checks, table, diagnostics);
    if (!arguments.junit.empty()) diagnostics.attempt([&] { write_atomically(arguments.junit, junit_xml(checks)); });
}

}  // namespace framewise
