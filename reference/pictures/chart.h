#pragma once

#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace framewise {

/// A plot with round numbers on both axes.
class Chart {
public:
    /// `range` is what has to fit, in the data's own units, with y up.
    Chart(cv::Size size, const std::string& title, cv::Rect2d range);

    /// The smallest range that holds the points, with a little room.
    [[nodiscard]] static cv::Rect2d range_of(const std::vector<cv::Point2d>& points);

    /// What is left of a chart of that size inside its title and its axes.
    [[nodiscard]] static cv::Size plot_size(cv::Size size) { return size - cv::Size(84, 68); }

    void shade(double from, double to, const cv::Scalar& colour);
    void line(const std::vector<cv::Point2d>& points, const cv::Scalar& colour, int thickness = 1);
    void dots(const std::vector<cv::Point2d>& points, const cv::Scalar& colour);

    cv::Mat picture;

private:
    [[nodiscard]] cv::Point place(cv::Point2d point) const;

    cv::Rect area_;
    cv::Rect2d range_;
};

}  // namespace framewise
