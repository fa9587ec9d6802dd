// Specs and presets on disk. All of this throws an `Error` for a file at fault.
#pragma once

#include "core/json.h"
#include "core/signals/motion_series.h"

namespace framewise {

[[nodiscard]] bool is_a_built_in_preset(const std::string& name);

/// Empty if there is no such file.
[[nodiscard]] std::optional<JsonView> stored(const Path& file);

/// `spec` is as `editable` gave it for that picture. Gives a remark if the old text had to be kept too.
std::string replace_spec(const Path& file, const Json& spec, Box picture);

/// Sets these keys at the top of the file, removes those that are null, and leaves all else as it is written. It
/// remarks likewise.
std::string amend_spec(const Path& file, const Json& keys);

}  // namespace framewise
