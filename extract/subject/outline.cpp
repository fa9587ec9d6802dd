#include "extract/subject/outline.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// Shares of the body's area, from the top.
constexpr double kWaist = 0.5;
constexpr double kBottom = 0.98;

/// The mask without its specks, and fading out to the sides of the body.
cv::Mat solid_part(const Sighting& subject) {
    cv::Mat mask;
    subject.mask.convertTo(mask, CV_32F, 1.0 / 255);
    cv::Mat round;
    cv::blur(mask, round, {5, 5});
    mask = mask.mul(cv::min(cv::max(round * 4 - 0.6, 0), 1));
    const int centre = subject.centre.x - subject.area.x;
    for (int column = 0; column < mask.cols; ++column)
        mask.col(column) *= std::clamp(3 - 6 * std::abs(column - centre) / subject.width, 0.0, 1.0);
    return mask;
}

/// The place, in pixels from the first one's centre, that this share of the sums comes before.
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

Outline outline_of(const Sighting& subject, double scale) {
    constexpr double kLeastArea = 0.004;  // Of its height squared: a head above water.
    const cv::Mat mask = solid_part(subject);
    const cv::Mat rows = summed(mask, 1);
    if (cv::sum(rows)[0] < kLeastArea * subject.height * subject.height) return {};
    const auto y = [&](double share) { return shown(place_of_share(rows, share), subject.area.y, scale); };
    const cv::Mat upper = mask.rowRange(0, cvRound(place_of_share(rows, kWaist)) + 1);
    return {true,
            {shown(place_of_share(summed(upper, 0), 0.5), subject.area.x, scale), y(kWaist / 2)},
            y(kWaist),
            y(kBottom)};
}

std::vector<Pixel> upper_body_points(const Sighting& subject, double scale) {
    constexpr size_t kMostPoints = 60;
    const cv::Mat mask = solid_part(subject);
    cv::Mat inner;
    cv::blur(mask, inner, {3, 3});
    const cv::Mat upper = inner.rowRange(0, cvRound(place_of_share(summed(mask, 1), kWaist)) + 1);
    double most = 0;
    cv::minMaxLoc(upper, nullptr, &most);
    std::vector<cv::Point> places;
    cv::findNonZero(upper > 0.65 * most, places);
    std::vector<Pixel> points;
    for (size_t i = 0; i < places.size(); i += places.size() / kMostPoints + 1)
        points.push_back({shown(places[i].x, subject.area.x, scale), shown(places[i].y, subject.area.y, scale)});
    return points;
}

}  // namespace framewise
