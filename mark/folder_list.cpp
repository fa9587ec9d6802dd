#include "mark/folder_list.h"

#include <algorithm>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "pipeline/recording/recording.h"

namespace framewise {
namespace {

/// One that cannot be listed has none.
std::vector<Path> entries_of(const Path& folder) {
    constexpr size_t kMostListed = 2000;
    std::vector<Path> entries;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder, unreadable), end;
         entry != end && entries.size() < kMostListed; entry.increment(unreadable)) {
        if (!entry->path().filename().string().starts_with('.')) entries.push_back(entry->path());
    }
    std::ranges::sort(entries, {}, [](const Path& path) { return lower(path.filename().string()); });
    return entries;
}

/// By names alone, and not in its subfolders: a home folder holds too much to search.
size_t videos_among(const std::vector<Path>& entries) {
    return static_cast<size_t>(std::ranges::count_if(entries, [](const Path& path) {
        const std::string extension = extension_of(path);
        return extension != ".ts" && extension != ".webp" && std::ranges::count(video_extensions(), extension) > 0;
    }));
}

}  // namespace

Json folder_list_json(const Path& folder) {
    if (!is_a_folder(folder)) throw Error(folder.string(), "no such folder");
    const Path whole = std::filesystem::canonical(folder);
    const std::vector<Path> entries = entries_of(whole);
    const char* const home = std::getenv("HOME");
    Json json{{"path", whole.string()},
              {"parent", whole.parent_path().string()},
              {"home", home == nullptr ? "" : home},
              {"videos", videos_among(entries)},
              {"folders", Json::array()}};
    for (const Path& entry : entries) {
        if (is_a_folder(entry))
            json["folders"].push_back({{"name", entry.filename().string()},
                                       {"path", entry.string()},
                                       {"videos", videos_among(entries_of(entry))}});
    }
    return json;
}

}  // namespace framewise
