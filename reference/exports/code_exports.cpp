#include "reference/exports/code_exports.h"

#include "reference/exports/cpp_header.h"
#include "reference/exports/csharp.h"
#include "reference/exports/gdscript.h"
#include "reference/exports/typescript.h"

namespace framewise {

std::vector<ExportedFile> code_exports(const Table& table, const Profile& profile, const History& history,
                                       const TypeScriptImports& imports) {
    return {{"BodyTypeLocomotionMap.ts", locomotion_map_module(table, profile, imports.locomotion)},
            {"Locomotion.reference.ts", reference_module(history, imports.reference)},
            {"locomotion.h", cpp_header(table, profile)},
            {"Locomotion.cs", csharp_source(table, profile)},
            {"locomotion.gd", gdscript_source(table, profile)}};
}

}  // namespace framewise
