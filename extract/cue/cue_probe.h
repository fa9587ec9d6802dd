// The probe for one cue, which is a HUD element with two looks. It keeps a small patch of each frame, and how sharply
// that changed. `read_levels` tells the looks apart afterwards.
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

struct CueProbeOptions {
    /// Pixels a side. A smaller box has no edges to read.
    double smallest_cue = 4;
    /// A box is halved until it has no more pixels than this, which still shows the strokes of a name.
    double most_box_pixels = 4000;
    /// But not once its shorter side is under this many times the smallest.
    double least_halved_side = 4;
    /// The width of the ring round the box, as a share of the box's shorter side.
    double ring_share = 0.3;
    /// Pixels of the patch. A narrower ring would be all blur from the element.
    double narrowest_ring = 4;
    /// Pixels of the patch. A wider one would take in the element's neighbours.
    double widest_ring = 8;
    /// Frames that are kept whatever the memory allowed, so that both looks are among them.
    size_t least_looks = 256;
    /// Frames that the lasting edges are averaged over. A moving world leaves nothing in a second.
    int lasting_frames = 60;
    /// Levels of 255 by which a still patch's colour changes, from compression.
    double colour_noise = 0.5;
    /// The same for its edges, as a share of them.
    double edge_noise = 0.01;
    /// Frames that the usual change is averaged over, so that it follows the camera's speed.
    double usual_step_frames = 10;
    /// A change counts towards that as at most this many times it, so that a fade does not hide its own end.
    double most_usual_growth = 2;
    /// Frames kept before a change: a fade's faint first step lies just before its strong ones.
    int frames_before_a_change = 3;
};

/// Keeps a HUD element's look on every frame, because its two looks are known only once all have been seen.
/// Past `most_bytes` it drops those furthest from any change, so its memory is bounded however long the video.
class CueProbe {
public:
    /// Throws an `Error` about `file` for a box that is not in the picture.
    CueProbe(CueMark cue, cv::Size picture, size_t most_bytes, const Path& file, const CueProbeOptions& options = {});

    void watch(VideoReader& video);

    CueMark mark;
    LookLayout layout;
    std::vector<KeptLook> kept;
    /// For each frame, how many times more than usual the element changed, by its colour or by its lasting edges.
    std::vector<float> change_scores;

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
    CueProbeOptions options_;
};

}  // namespace framewise
