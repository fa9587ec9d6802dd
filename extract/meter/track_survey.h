// Finds how long a meter is, whatever its mark says. Its empty track looks a certain way where the fill has drained
// from it, and the meter goes on for as long as that look does. Every frame is added up, so the world behind averages
// out.
#pragma once

#include <vector>

#include "extract/meter/meter_shape.h"

namespace framewise {

/// How a line's colour differs from both its sides in the same way. For an edge of the world, that is not at all.
[[nodiscard]] cv::Vec3f line_contrast(const cv::Vec3f& own, const cv::Vec3f& left, const cv::Vec3f& right);

/// A meter's fill on one frame, in pixels along it from its fixed end.
struct FilledSpan {
    double start = 0;  ///< Not 0 where the meter was found a little along itself, as a bar with no track may be.
    double length = 0;
};

class TrackSurvey {
public:
    /// For a meter that is taken to be `shape` when full, and that stays filled at its `from` end, or else its `to`
    /// end.
    TrackSurvey(const MeterShape& shape, bool is_fixed_at_from);

    /// A frame on which the meter is at that shift.
    void add(const Picture& picture, cv::Point2d shift, FilledSpan span);

    /// The most pixels that were filled for more than a moment.
    [[nodiscard]] double longest_fill() const;
    /// Whether the fill ever drains far enough to show what is under it.
    [[nodiscard]] bool has_drained() const;
    /// How the empty track differs from its sides. Empty if it is never seen, or is not drawn.
    [[nodiscard]] std::optional<cv::Vec3f> track_look() const;
    /// In pixels. Empty likewise.
    [[nodiscard]] std::optional<double> track_length() const;

private:
    struct Station {
        double along = 0;  ///< Pixels from the fixed end.
        cv::Vec3f
            empty_sum{};  ///< Of its contrast with its sides, over the frames on which the fill stops short of it.
        int empty_frames = 0;
        int filled_frames = 0;

        [[nodiscard]] cv::Vec3f empty_look() const { return empty_sum / std::max(empty_frames, 1); }
        [[nodiscard]] bool has_drained() const;
    };

    std::vector<Station> stations_;
    MeterShape shape_;
    bool is_fixed_at_from_;
};

}  // namespace framewise
