#include "extract/subject/outline.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// The mask without its specks, and fading out to the sides of the body.
cv::Mat solid_part(const Detection& subject, const OutlineOptions& options) {
    cv::Mat mask;
    subject.mask.convertTo(mask, CV_32F, 1.0 / 255);
    cv::Mat density;
    cv::blur(mask, density, {options.speck_window, options.speck_window});
    mask = mask.mul(cv::min(cv::max(density * options.speck_gain - options.speck_offset, 0), 1));
    const int centre = subject.centre.x - subject.area.x;
    for (int column = 0; column < mask.cols; ++column)
        mask.col(column) *= std::clamp(
            options.side_fade_start - options.side_fade_rate * std::abs(column - centre) / subject.width, 0.0, 1.0);
    return mask;
}

/// The position, in pixels from the centre of the first, before which this share of the total lies.
double place_of_share(const cv::Mat& sums, double share) {
    double left = share * cv::sum(sums)[0];
    for (int i = 0; i < static_cast<int>(sums.total()); ++i) {
        const double here = sums.at<float>(i);
        if (here > 0 && here >= left) return i - 0.5 + left / here;
        left -= here;
    }
    return 0;
}

cv::Mat summed(const cv::Mat& mask, int dimension) {
    cv::Mat sums;
    cv::reduce(mask, sums, dimension, cv::REDUCE_SUM);
    return sums;
}

double shown(double place, int origin, double scale) {
    return (place + origin + 0.5) / scale - 0.5;
}

}  // namespace

Outline outline_of(const Detection& subject, double scale, const OutlineOptions& options) {
    const cv::Mat mask = solid_part(subject, options);
    const cv::Mat rows = summed(mask, 1);
    if (cv::sum(rows)[0] < options.least_area * subject.height * subject.height) return {};
    const auto y = [&](double share) { return shown(place_of_share(rows, share), subject.area.y, scale); };
    const cv::Mat upper = mask.rowRange(0, cvRound(place_of_share(rows, options.waist_share)) + 1);
    return {true,
            {shown(place_of_share(summed(upper, 0), 0.5), subject.area.x, scale), y(options.waist_share / 2)},
            y(options.waist_share),
            y(options.bottom_share),
            std::nullopt,
            y(options.top_share)};
}

std::vector<Pixel> upper_body_points(const Detection& subject, double scale, const OutlineOptions& options) {
    const cv::Mat mask = solid_part(subject, options);
    cv::Mat inner;
    cv::blur(mask, inner, {3, 3});
    const cv::Mat upper = inner.rowRange(0, cvRound(place_of_share(summed(mask, 1), options.waist_share)) + 1);
    double most = 0;
    cv::minMaxLoc(upper, nullptr, &most);
    std::vector<cv::Point> places;
    cv::findNonZero(upper > options.inner_share * most, places);
    std::vector<Pixel> points;
    for (size_t i = 0; i < places.size(); i += places.size() / options.most_points + 1)
        points.push_back({shown(places[i].x, subject.area.x, scale), shown(places[i].y, subject.area.y, scale)});
    return points;
}

}  // namespace framewise
