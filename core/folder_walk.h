#pragma once

#include <optional>
#include <vector>

#include "core/error.h"
#include "core/files.h"

namespace framewise {

/// What a folder holds at any depth, sorted.
struct FolderContents {
    std::vector<Path> files;
    /// Links that lead nowhere, as to a drive that is unplugged. What they stood for cannot be told.
    std::vector<Path> broken_links;
};

/// Linked folders are followed, once each. Hidden files and folders are left out, as is the folder `except` if it lies
/// within. Throws an `Error` for a folder that cannot be listed.
[[nodiscard]] FolderContents walk_folder(const Path& folder, const Path& except = {});

/// Where the link points and why that fails. Empty for a link that works, and for what is no link.
[[nodiscard]] std::optional<Problem> broken_link_at(const Path& path);

/// Adds a warning for each link under the folder that leads nowhere. Does nothing for a file.
void warn_of_broken_links(const Path& folder, Diagnostics& diagnostics);

}  // namespace framewise
