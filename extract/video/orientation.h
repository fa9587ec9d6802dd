// A phone stores its picture on its side, with a tag that says so. Every box is given in the picture as a player shows
// it.
#pragma once

#include <opencv2/core/mat.hpp>

struct AVStream;

namespace framewise {

/// Any of the eight ways to turn and mirror a picture, applied in this order.
struct Orientation {
    bool transpose = false;
    bool flip_x = false;
    bool flip_y = false;

    [[nodiscard]] static Orientation of(const AVStream& stream);

    /// Where an area of the shown picture, given in shares of its sides, lies in a stored plane.
    [[nodiscard]] cv::Rect stored_area(cv::Rect2d shares, cv::Size plane) const;
    /// A new plane of that size; or, unless `exact`, only halved towards it.
    [[nodiscard]] cv::Mat shown(const cv::Mat& stored, cv::Size size, bool exact) const;
};

}  // namespace framewise
