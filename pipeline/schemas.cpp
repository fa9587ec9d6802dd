#include "pipeline/schemas.h"

#include <nlohmann/json.hpp>

#include "combat/table/combat_file.h"
#include "core/json_layout.h"
#include "core/json_schema.h"
#include "locomotion/profile/profile_keys.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/project_keys.h"
#include "pipeline/spec/spec_keys.h"
#include "reference/history/history_file.h"

namespace framewise {

std::map<std::string, std::string> schema_files() {
    const auto text = [](const std::string& title, const schema::Type& type) {
        return compact_json_text(json_schema(title, type));
    };
    return {{"spec.schema.json", text("A recording's spec", built_in_spec_format().type)},
            {"project.schema.json", text("framewise.json", project_type())},
            {"profile.schema.json", text("A game's profile", profile_type())},
            {"table.schema.json", text("locomotion.json and locomotion.lock.json", table_type())},
            {"combat.schema.json", text("combat.json and combat.lock.json", combat_table_type())},
            {"investigations.schema.json", text("investigations.json", history_type())}};
}

}  // namespace framewise
