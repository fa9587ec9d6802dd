#include "core/folder_walk.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/platform.h"

namespace framewise {

namespace fs = std::filesystem;

FolderContents walk_folder(const Path& folder, const Path& except) {
    FolderContents contents;
    std::set<std::string> visited;
    try {
        for (std::set<Path> waiting{folder}; !waiting.empty();) {
            const Path next = waiting.extract(waiting.begin()).value();
            if (!visited.insert(identity_of(next)).second) continue;
            for (const fs::directory_entry& entry : fs::directory_iterator(next)) {
                if (is_hidden(entry.path())) continue;
                if (entry.is_symlink() && broken_link_at(entry.path())) {
                    contents.broken_links.push_back(entry.path().lexically_normal());
                } else if (!entry.is_directory()) {
                    contents.files.push_back(entry.path().lexically_normal());
                } else if (!is_same_file(entry.path(), except)) {
                    waiting.insert(entry.path());
                }
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw Error(error.path1().generic_string(), "cannot be searched: " + error.code().message());
    }
    std::ranges::sort(contents.files);
    std::ranges::sort(contents.broken_links);
    return contents;
}

std::optional<Problem> broken_link_at(const Path& path) {
    std::error_code error;
    const Path target = fs::read_symlink(path, error);
    if (error || fs::exists(fs::status(path, error))) return std::nullopt;
    return Problem{path.generic_string(),
                   fmt::format("this link to {} cannot be followed: {}", target.generic_string(), error.message())};
}

void warn_of_broken_links(const Path& folder, Diagnostics& diagnostics) {
    if (!is_a_folder(folder)) return;
    // A folder that cannot be listed is an error where its files are looked for.
    Diagnostics().attempt([&] {
        for (const Path& link : walk_folder(folder).broken_links) {
            if (const std::optional<Problem> problem = broken_link_at(link)) diagnostics.warnings.push_back(*problem);
        }
    });
}

}  // namespace framewise
