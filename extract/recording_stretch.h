#pragma once

#include "extract/recording_pass.h"

namespace framewise {

/// A part of a long video, which is read as if it were the whole.
struct VideoStretch {
    Stretch frames;
    std::vector<double> times;  ///< Of all the video's frames.

    /// Empty if the request needs nearly all of the video, or its frames cannot be numbered without decoding them.
    [[nodiscard]] static std::optional<VideoStretch> for_request(const Path& video, const PassRequest& request);

    /// With frames numbered from the stretch's first.
    [[nodiscard]] PassRequest within(PassRequest request) const;
    /// And back, with a blank for each frame outside it.
    void widen(RecordingSignals& signals) const;
};

}  // namespace framewise
