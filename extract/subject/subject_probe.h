#pragma once

#include "core/signals/motion_series.h"
#include "extract/subject/subject_tracker.h"
#include "extract/subject/surroundings.h"
#include "extract/video/video_reader.h"

namespace framewise {

/// What is measured beside where the actor is.
struct SubjectMeasures {
    bool pose = false;  ///< Its motion, and the signs of a hit round it.
    bool leaps = false;
};

/// Follows one actor through a video, and measures it on every frame.
class SubjectProbe {
public:
    /// `video` is on the marked frame. Throws an `Error` about `file` for a box that is not in the picture.
    SubjectProbe(VideoReader& video, const Mark& mark, SubjectMeasures measures, const Path& file);

    void watch(VideoReader& video);

    /// The last frame's, already shrunk.
    [[nodiscard]] const cv::Mat& brightness() const { return before_.y; }

    [[nodiscard]] const Sighting& sighting() const { return sighted_before_; }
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
    Surroundings surroundings_;
    WorkingFrame before_;
    Sighting sighted_before_;
    double seconds_ = 0;
};

}  // namespace framewise
