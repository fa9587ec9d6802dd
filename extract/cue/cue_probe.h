#pragma once

#include <vector>

#include "core/signals/cue_series.h"
#include "extract/cue/look.h"
#include "extract/video/video_reader.h"

namespace framewise {

struct KeptLook {
    int frame = 0;
    cv::Mat look;
};

/// Keeps a HUD element's look on every frame, because its two looks are known only once all have been seen.
/// Past `most_bytes` it drops those furthest from any change, so its memory is bounded however long the video.
class CueProbe {
public:
    /// Throws an `Error` about `file` for a box that is not in the picture.
    CueProbe(CueMark cue, cv::Size picture, size_t most_bytes, const Path& file);

    void watch(VideoReader& video);

    CueMark mark;
    LookLayout layout;
    std::vector<KeptLook> kept;
    /// For each frame, how many times more than usual the element changed, by its colour or by its lasting edges.
    std::vector<float> surprises;

private:
    [[nodiscard]] double edge_step(const cv::Mat& look, int frame);
    void drop_the_quieter_half();

    cv::Rect area_;
    cv::Mat ring_;
    size_t most_looks_;
    cv::Mat before_;
    cv::Mat lasting_edges_;  ///< A running mean, in which a moving world leaves nothing.
    cv::Mat edges_before_;
    double usual_colour_step_ = 0;
    double usual_edge_step_ = 0;
};

}  // namespace framewise
