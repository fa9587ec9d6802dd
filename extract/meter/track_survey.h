// Measures how long a meter is, to check its mark. The track is the part that the fill has drained from. It differs
// from its sides in a certain way, and the meter goes on for as long as that does. Every frame is added up, so the
// world behind averages out.
#pragma once

#include <vector>

#include "extract/meter/meter_shape.h"

namespace framewise {

/// How a colour differs from both its sides in the same way, as a drawn line's does. It is zero at an edge of the
/// world.
[[nodiscard]] cv::Vec3f ridge_contrast(const cv::Vec3f& own, const cv::Vec3f& left, const cv::Vec3f& right);

/// A meter's fill on one frame, in pixels along it from its fixed end.
struct FilledSpan {
    double start = 0;  ///< Not 0 where the meter was found a little along itself, as a bar with no track may be.
    double length = 0;
};

struct TrackSurveyOptions {
    /// The survey reaches this many times the meter's supposed length, in case it was marked when a third full.
    double reach = 3;
    /// Places along it that are read, which bounds the cost of each frame.
    int most_samples = 600;
    /// Half widths by which an arc stops short of coming round to its own start.
    double arc_gap = 4;
    /// Pixels either side of the fill's edge that are neither filled nor empty.
    double edge_blur = 3;
    /// What shows on fewer frames than this may be a misreading.
    int least_frames = 5;
    /// Levels of 255. A track that differs less from its sides is not drawn.
    double least_contrast = 6;
    /// Levels by which the world beside a place must change for a frame to say anything new of it.
    double new_background = 10;
    /// A place is still track if it has this share of the drained part's contrast.
    float least_track_share = 0.4F;
};

class TrackSurvey {
public:
    /// For a meter that is taken to be `shape` when full, and that stays filled at its `from` end, or else its `to`
    /// end.
    TrackSurvey(const MeterShape& shape, bool is_fixed_at_from, const TrackSurveyOptions& options = {});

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
    struct Section {
        double along = 0;  ///< Pixels from the fixed end.
        /// Of its contrast with its sides, over its sightings: the frames on which the fill stops short of it, and the
        /// world behind it is new.
        cv::Vec3f empty_sum{};
        cv::Vec3f behind{};  ///< The sum of its sides at the last sighting.
        int sightings = 0;
        int empty_frames = 0;
        int filled_frames = 0;

        [[nodiscard]] cv::Vec3f empty_look() const { return empty_sum / std::max(sightings, 1); }
    };

    [[nodiscard]] bool has_drained_at(const Section& section) const;

    std::vector<Section> sections_;
    MeterShape shape_;
    bool is_fixed_at_from_;
    TrackSurveyOptions options_;
};

}  // namespace framewise
