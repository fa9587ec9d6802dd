// Whole TypeScript modules. A name that one of the user's import lines brings in is used as it is; any other is
// declared in the module, so that with no import lines it stands alone.
#pragma once

#include <string>
#include <vector>

#include "locomotion/table/table.h"
#include "reference/history/history.h"

namespace framewise {

/// `BodyTypeLocomotionMap.ts`, which needs `BodyType`, `Locomotion` and `PROVISIONAL_LOCOMOTION`.
[[nodiscard]] std::string locomotion_map_module(const Table& table, const Profile& profile,
                                                const std::vector<std::string>& imports);

/// `Locomotion.reference.ts`, which needs `InvestigationOutcome`.
[[nodiscard]] std::string reference_module(const History& history, const std::vector<std::string>& imports);

/// A name that the import line brings in and that the module needs for itself. Empty if there is none.
[[nodiscard]] std::string clash_with_locomotion_map(const std::string& line);
[[nodiscard]] std::string clash_with_reference(const std::string& line);

/// Whether the line is one `import ... from "..."` and nothing more. These lines are the only user text that we
/// write out as code.
[[nodiscard]] bool is_import_line(const std::string& line);

}  // namespace framewise
