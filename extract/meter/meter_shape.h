#pragma once

#include <optional>

#include "core/signals/body_series.h"
#include "extract/video/picture.h"

namespace framewise {

/// The centre line of an arc or a bar, by its length in pixels. A bar is an arc that does not bend.
struct MeterShape {
    cv::Point2d middle;
    double heading = 0;  ///< At the middle.
    double bend = 0;     ///< Radians a pixel.
    double from = 0;     ///< Its two ends, along it from the middle.
    double to = 0;
    double half_width = 0;

    [[nodiscard]] cv::Point2d at(double along, double across = 0) const;
};

/// The picture's colour at a point between its pixels; the nearest edge's for one outside it.
[[nodiscard]] cv::Vec3f colour_at(const Picture& picture, cv::Point2d point);

/// The long, thin thing of one colour in the box, unlike what is round it.
[[nodiscard]] std::optional<MeterShape> find_filled_part(const Picture& picture, cv::Rect box, double fill);

}  // namespace framewise
