// The probe for one actor. On every frame it finds the actor, then measures how its pose changed,
// and keeps only those numbers.
#pragma once

#include "core/signals/motion_series.h"
#include "extract/subject/pose_leap.h"
#include "extract/subject/pose_motion.h"
#include "extract/subject/subject_tracker.h"
#include "extract/video/video_reader.h"

namespace framewise {

/// What is measured beside where the actor is.
struct SubjectMeasures {
    bool pose = false;
    bool leaps = false;
};

struct SubjectProbeOptions {
    /// Pixels. A shorter subject is enlarged, or the half-size planes would average its one-pixel shakes away.
    double small_subject = 80;
    /// Pixels that it is enlarged to.
    double enlarged_height = 96;
    /// But by no more than this, which undoes the halving. More adds no detail.
    double most_enlargement = 2.0;
    /// Nor to a picture of more pixels than this, so that it stays quick.
    double most_pixels = 1.2e6;
    /// In the subject's heights: the area round it where the action is. The rest is backdrop.
    double stage_width = 4;
    /// The same, up and down.
    double stage_height = 1.8;
    /// The most of the picture's width that this takes, so that some backdrop is left.
    double most_stage_width = 0.6;
    /// The same for its height.
    double most_stage_height = 0.8;
    /// Levels by which one of its pixels must change. Compression changes a still one by less.
    double least_change = 14;
    /// The mask's value, of 255, over which a pixel is its own.
    double surely_own = 100;
    SubjectTrackerOptions tracker{};
    PoseMotionOptions pose_motion{};
    PoseLeapOptions pose_leap{};
};

/// Follows one actor through a video, and measures it on every frame.
class SubjectProbe {
public:
    /// `video` is on the marked frame. Throws an `Error` about `file` for a box that is not in the picture.
    SubjectProbe(VideoReader& video, const Mark& mark, SubjectMeasures measures, const Path& file,
                 const SubjectProbeOptions& options = {});

    void watch(VideoReader& video);

    /// The last frame's, already shrunk.
    [[nodiscard]] const cv::Mat& brightness() const { return before_.y; }

    [[nodiscard]] const Detection& detection() const { return detected_before_; }
    /// The marked box, where the actor now is.
    [[nodiscard]] Box box() const;
    [[nodiscard]] double scale() const { return scale_; }

    SubjectSeries series;
    cv::Rect2d stage;  ///< The part of the picture where the action is, in shares of its width and height.

private:
    [[nodiscard]] cv::Rect working_box(cv::Rect2d box) const;

    SubjectMeasures measures_;
    cv::Rect2d box_;
    cv::Size size_;
    double scale_;  ///< From the video's pixels to a working frame's half-size ones.
    SubjectTracker tracker_;
    WorkingFrame before_;
    Detection detected_before_;
    double seconds_ = 0;
    SubjectProbeOptions options_;
};

}  // namespace framewise
