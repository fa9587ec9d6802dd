// Watches the pixels round the subject for the signs of a hit: colours that were not there before, a second actor
// that changes or shakes, and patches that freeze on one frame and move again together.
#pragma once

#include <deque>

#include "core/signals/motion_series.h"
#include "extract/subject/subject_tracker.h"

namespace framewise {

struct Extent {
    double width = 0;
    double height = 0;
};

/// Lengths are in the subject's heights, and levels are of 255.
struct SurroundingsOptions {
    /// Levels: more than compression changes a still pixel.
    double least_change = 14;
    /// Levels: a change of what the pixel shows, and not only of its shade.
    double plain_change = 20;
    /// The window round the subject that holds it and a victim at arm's length.
    Extent near{2.2, 1.4};
    /// The window in which its weapon's sparks appear.
    Extent reach{3, 1.6};
    /// The window that past colours are taken from. It is larger, so that what merely comes into view is not new.
    Extent history{3.6, 2.2};
    /// The window out to a projectile's reach.
    Extent wide{6, 1.6};
    /// Seconds back to the first frame that colours are compared with. It is not the last frame, since an effect takes
    /// two to bloom.
    double short_look_back = 0.03;
    /// Seconds back to the second, from before a slow effect began.
    double long_look_back = 0.1;
    /// Seconds that the usual colours are averaged over: far longer than a spark.
    double usual_seconds = 2;
    /// Bounds the memory of a fast capture. It is a tenth of a second at 360 fps.
    size_t most_frames_kept = 36;
    /// A colour is new once there is this many times more of it than there was. A change of pose makes less.
    float surge = 2.5F;
    /// A colour that drifts into the next bin is not new, up to this share of that bin.
    float drift = 0.15F;
    /// Seconds from one side of a shake to the other. Anything slower is an animation's loop.
    double slowest_shake = 0.045;
    /// A pixel shakes if it is this many times nearer to its colour of two frames ago than to the last.
    double shake_return_ratio = 4;
    /// The mask's value, of 255, over which a pixel is the subject's own.
    double surely_own = 100;
    /// Pixels a side within which something bright may have moved, and so is no glare.
    int glare_window = 7;
};

class Surroundings {
public:
    explicit Surroundings(const SurroundingsOptions& options = {}) : options_(options) {}

    /// `change` is the frame's `colour_change` from the one before. Fills in all the areas of `result`.
    void watch(int index, double seconds, const WorkingFrame& frame, const cv::Mat& change, const Detection& subject,
               SubjectChange& result);

private:
    struct Past {
        double seconds = 0;
        WorkingFrame frame;
    };

    /// The picture that was showing then, or the oldest that is kept.
    [[nodiscard]] const WorkingFrame& frame_at(double seconds) const;
    void note_colours(double seconds, const WorkingFrame& frame, cv::Rect reach, const Detection& subject,
                      SubjectChange& result);
    void note_thaws(int index, const cv::Mat& changed, cv::Rect near, double unit_area, SubjectChange& result);

    std::deque<Past> past_;  ///< The latest first.
    ColourHistogram usual_;
    double learned_at_ = 0;
    cv::Mat last_change_;  ///< For each pixel, the frame on which it last changed.
    SurroundingsOptions options_;
};

}  // namespace framewise
