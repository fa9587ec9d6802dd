// Watches the pixels round the subject for the signs of a hit: colours that were not there before, a second actor
// that changes or shakes, and patches that freeze on one frame and move again together.
#pragma once

#include <deque>

#include "core/signals/motion_series.h"
#include "extract/subject/subject_tracker.h"

namespace framewise {

class Surroundings {
public:
    /// `change` is the frame's `colour_change` from the one before. Fills in all the areas of `result`.
    void watch(int index, double seconds, const WorkingFrame& frame, const cv::Mat& change, const Sighting& subject,
               SubjectChange& result);

private:
    struct Past {
        double seconds = 0;
        WorkingFrame frame;
    };

    /// The picture that was showing then, or the oldest that is kept.
    [[nodiscard]] const WorkingFrame& frame_at(double seconds) const;
    void note_colours(double seconds, const WorkingFrame& frame, cv::Rect reach, const Sighting& subject,
                      SubjectChange& result);
    void note_thaws(int index, const cv::Mat& changed, cv::Rect near, double unit_area, SubjectChange& result);

    std::deque<Past> past_;  ///< The latest first.
    ColourCounts usual_;
    double learned_at_ = 0;
    cv::Mat last_change_;  ///< For each pixel, the frame on which it last changed.
};

}  // namespace framewise
