#pragma once

#include <set>

#include "pipeline/batch/request.h"
#include "pipeline/spec/preset.h"

namespace framewise {

/// A video that is yet to be opened, and where its spec will come from: one of the three.
struct RecordingJob {
    Path video;
    std::optional<JsonView> json{};
    std::optional<Preset> preset{};
    std::optional<BareVideo> bare{};
    std::shared_ptr<const Profile> profile{};  ///< The one that a project or a flag gives.

    /// What messages and outputs call it.
    [[nodiscard]] const Path& name() const { return json ? json->file() : video; }
    /// Quick: it opens no video and no scene. These two throw an `Error`.
    [[nodiscard]] SpecLayers layers() const;
    [[nodiscard]] Spec spec() const;
    /// The job as a worker is given it. Throws a `TypedError` if the spec's files are at fault.
    [[nodiscard]] RecordingRequest request(const RecordingExtras& extras) const;
};

/// Gathers jobs, each once however often it is named: a take must not vote twice.
class JobList {
public:
    /// Adds a job for each spec at `path`, or, with a preset, for each video there. In a folder, other JSON is passed
    /// over, as is all under `except`. Returns how many there were.
    size_t add(const Path& path, const std::optional<Preset>& preset, Diagnostics& diagnostics,
               const Path& except = {});

    std::vector<RecordingJob> jobs;

private:
    std::set<std::string> seen_;
};

}  // namespace framewise
