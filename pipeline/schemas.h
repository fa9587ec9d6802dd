#pragma once

#include <map>
#include <string>

namespace framewise {

/// The text of each stored format's JSON Schema, by its file's name in docs/schemas/.
[[nodiscard]] std::map<std::string, std::string> schema_files();

}  // namespace framewise
