#include "extract/clip/clip_file.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/clip/assimp_clips.h"
#include "extract/clip/unity_asset.h"
#include "extract/clip/unity_json.h"

namespace framewise {
namespace {

/// Each reader has scaled its own tracks.
void finish_scaling(ClipFile& contents, double scale) {
    for (RootTrack& take : contents.takes) take.units = ClipUnits::Metres;
    for (Capsule& capsule : contents.capsules) {
        capsule.height *= scale;
        capsule.radius *= scale;
    }
}

ClipFile read_by_kind(const Path& file, const ClipOptions& options) {
    const std::string extension = extension_of(file);
    if (extension == ".json") return read_unity_json(file, options);
    if (extension == ".anim" || extension == ".asset" || extension == ".prefab") return read_unity_asset(file, options);
    if (std::ranges::count(clip_extensions(), extension) > 0) return read_assimp_clips(file, options);
    throw Error(file.string(),
                "not a kind of file that holds clips; expected FBX, glTF, GLB, BVH, Collada (.dae), or Unity's .anim, "
                ".asset, .prefab or JSON");
}

bool is_sound(const RootTrack& take) {
    constexpr double kFarthest = 1e9;
    return std::ranges::all_of(take.position, [](Vec3 point) { return length(point) < kFarthest; });
}

}  // namespace

const std::vector<std::string_view>& clip_extensions() {
    static const std::vector<std::string_view> extensions{".fbx",  ".gltf",  ".glb",    ".bvh", ".dae",
                                                          ".anim", ".asset", ".prefab", ".json"};
    return extensions;
}

ClipFile read_clip_file(const Path& file, const ClipOptions& options) {
    require_file(file, kMostClipBytes);
    ClipFile contents = read_by_kind(file, options);
    for (const RootTrack& take : contents.takes) {
        if (!is_sound(take)) {
            throw Error(file.string(),
                        fmt::format("damaged: in take \"{}\" the root is at no finite place", take.name));
        }
    }
    if (options.scale) finish_scaling(contents, *options.scale);
    return contents;
}

}  // namespace framewise
