#include "extract/clip/clip_file.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/clip/bvh/bvh_clips.h"
#include "extract/clip/collada/collada_clips.h"
#include "extract/clip/fbx/fbx_clips.h"
#include "extract/clip/gltf/gltf_clips.h"
#include "extract/clip/unity/unity_asset.h"
#include "extract/clip/unity/unity_json.h"

namespace framewise {
namespace {

/// Each reader has scaled its own tracks.
void finish_scaling(ClipFile& contents, double scale) {
    for (RootTrack& each : contents.clips) each.units = ClipUnits::Metres;
    for (Capsule& capsule : contents.capsules) {
        capsule.height *= scale;
        capsule.radius *= scale;
    }
}

ClipFile read_by_kind(const Path& file, const ClipOptions& options) {
    const std::string extension = extension_of(file);
    if (extension == ".json") return read_unity_json(file, options);
    if (extension == ".anim" || extension == ".asset" || extension == ".prefab") return read_unity_asset(file, options);
    if (extension == ".fbx") return read_fbx_clips(file, options);
    if (extension == ".gltf" || extension == ".glb") return read_gltf_clips(file, options);
    if (extension == ".dae") return read_collada_clips(file, options);
    if (extension == ".bvh") return read_bvh_clips(file, options);
    throw Error(file.generic_string(),
                "not a kind of file that holds clips; expected FBX, glTF, GLB, BVH, Collada (.dae), or Unity's .anim, "
                ".asset, .prefab or JSON");
}

bool is_sound(const RootTrack& each) {
    constexpr double kFarthest = 1e9;
    return std::ranges::all_of(each.position, [](Vec3 point) { return length(point) < kFarthest; }) &&
           std::ranges::all_of(each.heading, [](double radians) { return std::isfinite(radians); });
}

}  // namespace

const std::vector<std::string_view>& clip_extensions() {
    static const std::vector<std::string_view> extensions{".fbx",  ".gltf",  ".glb",    ".bvh", ".dae",
                                                          ".anim", ".asset", ".prefab", ".json"};
    return extensions;
}

const std::vector<std::string>& up_axis_names() {
    static const std::vector<std::string> names{"x", "y", "z", "-x", "-y", "-z"};
    return names;
}

std::optional<Path> meta_file_of(const Path& file) {
    const Path meta = Path(file) += ".meta";
    std::error_code unknown;
    const bool is_a_model = extension_of(file) == ".fbx" || extension_of(file) == ".dae";
    return is_a_model && exists(symlink_status(meta, unknown)) ? std::optional(meta) : std::nullopt;
}

ClipFile read_clip_file(const Path& file, const ClipOptions& options) {
    require_file(file, kMostClipBytes);
    ClipFile contents;
    try {
        contents = read_by_kind(file, options);
    } catch (const FileFault& fault) {
        throw Error(file.generic_string(), fault.why);
    }
    for (RootTrack& each : contents.clips) {
        if (!options.up.empty() && extension_of(file) != ".bvh")
            each.notes.emplace_back("the up axis that was given is not used: this format has its own");
        if (!is_sound(each)) {
            throw Error(file.generic_string(),
                        fmt::format("damaged: in clip \"{}\" the root is at no finite place", each.name));
        }
    }
    if (options.scale) finish_scaling(contents, *options.scale);
    return contents;
}

}  // namespace framewise
