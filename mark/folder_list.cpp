#include "mark/folder_list.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/platform.h"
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
        if (!is_hidden(entry->path())) entries.push_back(entry->path());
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
    if (!is_a_folder(folder)) throw Error(folder.generic_string(), "no such folder");
    const Path whole = std::filesystem::canonical(folder);
    const std::vector<Path> entries = entries_of(whole);
    Json json{{"path", whole.generic_string()},
              {"parent", whole.parent_path().generic_string()},
              {"home", home_folder().generic_string()},
              {"videos", videos_among(entries)},
              {"folders", Json::array()}};
    for (const Path& entry : entries) {
        if (is_a_folder(entry))
            json["folders"].push_back({{"name", entry.filename().string()},
                                       {"path", entry.generic_string()},
                                       {"videos", videos_among(entries_of(entry))}});
    }
    // Nothing is above a drive's top, so the other drives are offered there. They are not opened: one may be asleep.
    for (const Path& drive : whole == whole.root_path() ? drives() : std::vector<Path>()) {
        if (drive != whole)
            json["folders"].push_back(
                {{"name", drive.generic_string()}, {"path", drive.generic_string()}, {"videos", 0}});
    }
    return json;
}

}  // namespace framewise
