#pragma once

#include <map>

#include "core/files.h"
#include "core/signals/dump_leaves.h"

namespace framewise {

/// Throws an `Error`.
[[nodiscard]] DumpLeaves read_dump_leaves(const Path& file);

/// The JSON files under a folder, to be found by what a person calls them.
class DumpFolder {
public:
    explicit DumpFolder(const Path& folder);

    /// By its path in the folder or its name alone, in any letter case, with or without ".json". Throws an `Error`
    /// about `document` unless exactly one has that name.
    [[nodiscard]] const Path& file_named(const std::string& name, const Path& document) const;

private:
    Path folder_;
    std::vector<Path> files_;
    std::multimap<std::string, size_t> places_;
};

}  // namespace framewise
