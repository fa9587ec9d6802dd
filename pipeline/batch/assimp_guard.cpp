#include "pipeline/batch/assimp_guard.h"

#include <mutex>
#include <set>

#include "pipeline/batch/tasks.h"

namespace framewise {
namespace {

void require_survivable(const Path& file) {
    static std::mutex mutex;
    static std::set<std::string> survived;
    const std::string stamp = change_stamp(file);
    const std::scoped_lock lock(mutex);
    if (survived.contains(stamp)) return;
    std::vector<Path> parts;
    if (extension_of(file) == ".gltf" && exists(file)) parts = find_files(file.parent_path() / ".", {".bin"});
    parts.push_back(file);
    const Task trial{file, {}, [&] { return SceneRequest{file}; }, assimp_limits(parts)};
    run_tasks({trial}, {.stops_at_an_error = true}, "", [](size_t, const Product&) {});
    if (!stamp.empty()) survived.insert(stamp);
}

}  // namespace

WorkerLimits assimp_limits(const std::vector<Path>& files) {
    std::uintmax_t bytes = 0;
    for (const Path& file : files) {
        std::error_code unreadable;
        const std::uintmax_t size = std::filesystem::file_size(file, unreadable);
        bytes += unreadable ? 0 : size;
    }
    constexpr std::uintmax_t kLeastSeconds = 10;
    constexpr std::uintmax_t kSecondsPerMebibyte = 3;
    constexpr std::uintmax_t kLeastMebibytes = 512;
    constexpr std::uintmax_t kGrowthInMemory = 100;  // Times the files' size.
    const std::uintmax_t mebibytes = bytes / kMebibyte;
    return {static_cast<unsigned>(kLeastSeconds + kSecondsPerMebibyte * mebibytes),
            (kLeastMebibytes + kGrowthInMemory * mebibytes) * kMebibyte};
}

Scene read_guarded_scene(const Path& file) {
    require_survivable(file);
    return read_scene(file);
}

}  // namespace framewise
