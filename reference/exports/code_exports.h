// The table and its history as source files, for an engine to compile in. Each holds the profile's fields and no
// others, says which values are provisional, and gives no number for a field that has no value.
#pragma once

#include <string>
#include <vector>

#include "locomotion/table/table.h"
#include "reference/history/history.h"

namespace framewise {

struct ExportedFile {
    std::string name;
    std::string content;
};

/// The project's import lines for each of the two TypeScript modules.
struct TypeScriptImports {
    std::vector<std::string> locomotion{};
    std::vector<std::string> reference{};
};

/// In TypeScript, C++, C# and GDScript.
[[nodiscard]] std::vector<ExportedFile> code_exports(const Table& table, const Profile& profile, const History& history,
                                                     const TypeScriptImports& imports);

}  // namespace framewise
