#include "pipeline/spec/cache_key.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/take_name.h"
#include "extract/library_versions.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

bool depends_on_the_name(const SpecLayers& layers, const std::string& shown) {
    const auto [reads, is_by_name] = chosen_reads(layers, shown);
    const auto is_named_by_it = [&](const JsonView& read) {
        return takes_the_videos_name(KeyedJson(read, layers.format->read_type()));
    };
    return is_by_name || (reads && std::ranges::any_of(reads->items(), is_named_by_it));
}

}  // namespace

std::string spec_cache_key(const SpecLayers& layers, const Path& video, ResultCache& cache) {
    std::string key =
        fmt::format("recording {} {} {}", video_library_version(), cache.hash_of(video), layers.profile()->fingerprint);
    for (const JsonView& layer : layers.views) {
        key += '\n';
        for (const JsonView& member : layer.members()) {
            if (layers.format->type.find(member.key())->type.role != role::kLocation)
                key += member.key() + json_line(member.raw());
        }
    }
    for (const NamedFile& file : layers.named_files()) {
        // One that is missing is an error only for a read that opens it.
        std::error_code unreadable;
        key += '\n';
        if (!std::filesystem::exists(file.path, unreadable)) continue;
        key += file.is_a_scene ? cache.hash_of_scene(file.path) : cache.hash_of(file.path);
    }
    const std::string shown = take_name(video).shown;
    return depends_on_the_name(layers, shown) ? key + shown : key;
}

}  // namespace framewise
