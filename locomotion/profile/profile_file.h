// Reads profiles, each over the one that it extends.
#pragma once

#include "core/built_in_file.h"
#include "core/files.h"
#include "core/json.h"
#include "core/profile.h"

namespace framewise {

/// The first is the default.
[[nodiscard]] std::vector<BuiltInFile> built_in_profiles();

/// A built-in profile by name, or else a profile file by its path from `document`. An empty name gives the default.
/// Throws an `Error`.
[[nodiscard]] Profile load_profile(const std::string& name, const Path& document);

/// A profile that stands within another file, such as a lock: its name, or the profile itself.
[[nodiscard]] Profile read_inline_profile(const JsonView& json);

}  // namespace framewise
