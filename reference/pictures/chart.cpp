#include "reference/pictures/chart.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/text.h"
#include "reference/pictures/drawing.h"

namespace framewise {
namespace {

constexpr double kSmallText = 0.42;

/// Multiples of 1, 2 or 5 times a power of ten, no more than `most` of them.
std::vector<double> round_numbers(double from, double length, int most) {
    const double least_step = length / std::max(most, 2);
    double step = std::pow(10, std::floor(std::log10(least_step)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= step < least_step ? factor : 1;
    std::vector<double> numbers;
    for (double n = std::ceil(from / step); n * step <= from + length; ++n) numbers.push_back(n * step);
    return numbers;
}

}  // namespace

Chart::Chart(cv::Size size, const std::string& title, cv::Rect2d range)
    : picture(size, CV_8UC3, ink::paper), area_({64, 36}, plot_size(size)), range_(range) {
    draw_label(picture, title, {6, 4}, 0.48, ink::text);
    for (const double y : round_numbers(range.y, range.height, area_.height / 32)) {
        cv::line(picture, place({range.x, y}), place({range.br().x, y}), ink::faint * 0.6);
        draw_label(picture, number_text(y, 4), {6, place({0, y}).y - 8}, kSmallText, ink::text);
    }
    for (const double x : round_numbers(range.x, range.width, area_.width / 70)) {
        const cv::Point foot = place({x, range.y});
        cv::line(picture, foot, foot + cv::Point(0, 5), ink::text);
        draw_label(picture, number_text(x, 4), foot + cv::Point(-14, 8), kSmallText, ink::text);
    }
}

cv::Rect2d Chart::range_of(const std::vector<cv::Point2d>& points) {
    constexpr double kLeastRoom = 0.01;
    if (points.empty()) return {0, 0, 1, 1};
    const auto [left, right] = std::ranges::minmax(points, {}, &cv::Point2d::x);
    const auto [bottom, top] = std::ranges::minmax(points, {}, &cv::Point2d::y);
    const cv::Point2d room(std::max((right.x - left.x) / 100, kLeastRoom),
                           std::max((top.y - bottom.y) / 12, kLeastRoom));
    return {cv::Point2d(left.x, bottom.y) - room, cv::Point2d(right.x, top.y) + room};
}

cv::Point Chart::place(cv::Point2d point) const {
    return {area_.x + cvRound(std::clamp((point.x - range_.x) / range_.width, 0.0, 1.0) * area_.width),
            area_.br().y - cvRound(std::clamp((point.y - range_.y) / range_.height, 0.0, 1.0) * area_.height)};
}

void Chart::shade(double from, double to, const cv::Scalar& colour) {
    cv::Mat band = picture(cv::Rect(place({from, range_.y}), place({to, range_.br().y})));
    if (!band.empty()) band += colour * 0.25;
}

void Chart::line(const std::vector<cv::Point2d>& points, const cv::Scalar& colour, int thickness) {
    for (size_t i = 1; i < points.size(); ++i)
        cv::line(picture, place(points[i - 1]), place(points[i]), colour, thickness, cv::LINE_AA);
}

void Chart::dots(const std::vector<cv::Point2d>& points, const cv::Scalar& colour) {
    for (const cv::Point2d& point : points) cv::circle(picture, place(point), 2, colour, cv::FILLED, cv::LINE_AA);
}

}  // namespace framewise
