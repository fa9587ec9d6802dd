#include "pipeline/batch/assimp_guard.h"

#include <mutex>
#include <set>

#include "core/error.h"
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
    const auto trial = [&](const Progress&) {
        for_each_scene_node(file, [](const SceneNode&) {});
        return Product{};
    };
    run_tasks({{file, {}, trial, assimp_limits(parts)}}, {}, "", [](size_t, const Product& product) {
        if (!product.errors.empty()) throw Error(product.errors.front().file, product.errors.front().cause);
    });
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
    const std::uintmax_t mebibytes = bytes / kMebibyte;
    return {static_cast<unsigned>(10 + 3 * mebibytes), (512 + 100 * mebibytes) * kMebibyte};
}

Scene read_guarded_scene(const Path& file) {
    require_survivable(file);
    return read_scene(file);
}

}  // namespace framewise
