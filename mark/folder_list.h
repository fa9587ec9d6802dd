#pragma once

#include "core/json.h"

namespace framewise {

/// For the folder chooser: its whole `path`, its `parent`, the `home` folder, its `videos`, and its `folders`, each a
/// `name`, a `path` and its count of `videos`. Hidden ones are left out. Throws an `Error`.
[[nodiscard]] Json folder_list_json(const Path& folder);

}  // namespace framewise
