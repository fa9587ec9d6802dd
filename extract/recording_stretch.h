// Where the reads need only some frames of a long video, only those are decoded, with a margin each side.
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
    /// Numbers the signals' frames as in the whole video again, with a blank for each frame outside the stretch.
    void widen(RecordingSignals& signals) const;
};

}  // namespace framewise
