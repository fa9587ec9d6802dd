#pragma once

#include <map>

#include "core/error.h"
#include "core/keyed_json.h"
#include "locomotion/profile/profile_file.h"
#include "measure/dump/dump_match.h"

namespace framewise {

/// Half of the table's last digit.
constexpr double kUsualDumpTolerance = 0.005;

/// A number that the user says is a field.
struct DumpPin {
    FieldSpec field{};
    std::string pointer;
    std::string file{};  ///< Empty for each body's own files.
    std::string row{};   ///< The text that picks one of a list's rows, within which the pointer then points.
    std::string body{};
};

struct DumpInput {
    Path folder;
    std::map<std::string, std::string> bodies{};  ///< By the names of their files.
    std::vector<DumpPin> pins{};
};

/// A project's `dump`.
[[nodiscard]] DumpInput read_dump_input(const KeyedJson& json, const Profile& profile);

/// Adds a reading for each pin, and for each field that the other findings name in the dump; or a gap that says why a
/// search named nothing.
void add_dump_findings(const DumpInput& dump, const Profile& profile, const Path& project_file, Findings& findings,
                       Diagnostics& diagnostics);

struct DumpMatch {
    std::vector<DumpReading> readings;
    DumpSearch search;
};

/// `readings` is a JSON file of `{file name: value}`. Throws an `Error`.
[[nodiscard]] DumpMatch match_dump(const Path& folder, const Path& readings, double tolerance);

}  // namespace framewise
