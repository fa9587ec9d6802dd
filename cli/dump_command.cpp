#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "core/text.h"
#include "pipeline/dump.h"

namespace framewise {
namespace {

Json candidates_json(const std::vector<DumpCandidate>& candidates, const std::vector<DumpReading>& readings) {
    Json list = Json::array();
    for (const DumpCandidate& candidate : candidates) {
        std::map<std::string, Json> values;
        for (size_t i = 0; i < readings.size(); ++i) values[readings[i].file] = json_number(candidate.values[i], 9);
        list.push_back({{"path", candidate.pointer}, {"error", json_number(candidate.error, 9)}, {"values", values}});
        if (candidate.missed) list.back()["missed"] = readings[*candidate.missed].file;
    }
    return list;
}

void print_candidates(const DumpMatch& match) {
    constexpr size_t kMostShown = 10;
    Rows rows{{"field", "error", "fits"}};
    for (const std::vector<DumpCandidate>* list : {&match.search.matches, &match.search.near_misses}) {
        for (size_t i = 0; i < std::min(list->size(), kMostShown); ++i) {
            const auto& [pointer, values, error, missed] = (*list)[i];
            std::string fits = "all";
            if (missed) {
                const DumpReading& reading = match.readings[*missed];
                fits += " but " + reading.file + ": " +
                        (values[*missed] ? number_text(*values[*missed], 6) : "nothing") + " for " +
                        number_text(reading.value, 6);
            }
            rows.push_back({pointer, number_text(error, 6), fits});
        }
    }
    print_table(rows);
    if (match.search.matches.size() > kMostShown)
        print_line(counted(match.search.matches.size() - kMostShown, "more field") + " that fit all are under --json.");
}

}  // namespace

void dump_command(const DumpArguments& arguments, bool json, Diagnostics& diagnostics) {
    const DumpMatch match =
        match_dump(arguments.folder, arguments.readings, arguments.tolerance.value_or(kUsualDumpTolerance));
    const DumpSearch& search = match.search;
    if (search.naming != Naming::Named)
        (search.naming == Naming::Ambiguous ? diagnostics.warnings : diagnostics.failures)
            .push_back({arguments.folder.generic_string(), search.why});
    if (json) {
        return print_json({{"matches", candidates_json(search.matches, match.readings)},
                           {"nearMisses", candidates_json(search.near_misses, match.readings)},
                           {"named", search.naming == Naming::Named ? Json(search.matches[0].pointer) : Json()},
                           {"verdict", name_of(search.naming)},
                           {"why", search.why},
                           {"numbers", search.numbers},
                           {"expectedByChance", json_number(search.chance)}});
    }
    print_candidates(match);
    print_line(search.naming == Naming::Named ? "Named: " + search.why + "." : "Nothing is named.");
}

}  // namespace framewise
