#pragma once

#include "pipeline/recording/jobs.h"

namespace framewise {

struct MarkedTake {
    Path video;
    Path spec;  ///< It may not exist yet.
};

/// The videos that are being marked, and their specs on disk. All of this throws an `Error` for a file at fault.
class Takes {
public:
    /// `path` is a video, a spec or a folder. `preset` is a file or a built-in's name; with none, a `preset.json`
    /// beside the videos is used if there is one. `profile` is likewise; with none, each spec has its own.
    Takes(const Path& path, const std::string& preset, const std::string& profile);

    [[nodiscard]] const std::vector<MarkedTake>& all() const { return takes_; }
    [[nodiscard]] const Path& folder() const { return folder_; }

    /// The stored spec, or a new one that names the video and the preset. Empty if there is neither spec nor preset.
    [[nodiscard]] std::optional<RecordingJob> stored_job(size_t take) const;
    /// As if this were the take's spec.
    [[nodiscard]] RecordingJob job_with(size_t take, const Json& spec) const;

    /// `spec` to edit, `stamp` to save it with, the `actions` that its profile offers to each kind of read, its
    /// `bodies`, and the `scenes` near it.
    [[nodiscard]] Json open(size_t take, Box picture) const;
    /// What it `inherited`, its scene's `nodes`, and any `problem` that would stop it being measured.
    [[nodiscard]] Json inspect(size_t take, const Json& spec, Box picture) const;
    /// Refuses if the file is no longer what `stamp` was of; with none it replaces whatever is there. Gives the new
    /// `stamp`, and any `remark`.
    Json save(size_t take, const Json& spec, const std::optional<std::string>& stamp, Box picture);

    // What holds for the whole folder, in sharing.cpp.

    /// Moves the spec's boxes, its game's facts, and reads that any video could have, into the preset, which the other
    /// specs then extend too. Gives the `spec` without them, and a `remark`.
    Json share(size_t take, Json spec, Box picture);
    /// The preset's `extends`, `character` and `gameFps`, and the built-in `presets`.
    [[nodiscard]] Json settings() const;
    /// Sets any of those three, for every take. Gives a remark.
    std::string set_for_all(const Json& keys);
    /// The specs that say that they are reviewed.
    [[nodiscard]] std::vector<Path> reviewed_specs() const;
    /// Has every other take use that learned file, and gives how many there are.
    size_t teach_the_rest(const Path& learned);

private:
    [[nodiscard]] Json new_spec(size_t take) const;
    /// Has the stored specs extend the preset, and adds `reads` to those that list their own. Gives a remark.
    std::string adopt(const Path& preset, const Json& reads, std::optional<size_t> except);

    Path folder_;
    std::vector<MarkedTake> takes_;
    Path preset_file_;      ///< It may not exist yet.
    std::string built_in_;  ///< What that file is to extend.
    std::string profile_name_;
    std::shared_ptr<const Profile> profile_;  ///< Null if none was given.
};

}  // namespace framewise
