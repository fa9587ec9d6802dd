#include "pipeline/clips.h"

#include "core/text.h"

namespace framewise {

std::vector<ReadClipFile> read_clips(const Path& path, const ClipOptions& options, Diagnostics& diagnostics) {
    const bool is_folder = is_a_folder(path);
    std::vector<Path> files{path};
    if (is_folder) {
        files.clear();
        diagnostics.attempt([&] { files = find_files(path, clip_extensions()); });
    }
    std::vector<ReadClipFile> results;
    for (const Path& file : files) {
        diagnostics.attempt([&] {
            ClipFile contents = read_clip_file(file, options);
            if (contents.empty() && is_folder) return;
            if (contents.empty()) {
                throw Error(
                    file.string(),
                    "it holds no motion data, and no Avatar or collider. Export it with its animation baked, or, "
                    "for a Unity humanoid clip, as a .anim or AssetStudio's JSON");
            }
            if (contents.takes.empty() && contents.capsules.empty() && !contents.unusable_takes.empty()) {
                throw Error(file.string(), join(contents.unusable_takes, "; "));
            }
            results.push_back({file, std::move(contents)});
        });
    }
    return results;
}

}  // namespace framewise
