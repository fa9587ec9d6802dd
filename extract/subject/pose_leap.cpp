#include "extract/subject/pose_leap.h"

#include <algorithm>

namespace framewise {
namespace {

bool is_nearby(const WorkingFrame& frame, cv::Point place, const WorkingFrame& other, int reach,
               const PoseLeapOptions& options) {
    const int y = frame.y.at<uchar>(place);
    const int u = frame.u.at<uchar>(place);
    const int v = frame.v.at<uchar>(place);
    const auto matches = [&](int row, int column) {
        return std::abs(other.y.at<uchar>(row, column) - y) <= options.same_colour &&
               std::abs(other.u.at<uchar>(row, column) - u) <= options.same_colour &&
               std::abs(other.v.at<uchar>(row, column) - v) <= options.same_colour;
    };
    if (matches(place.y, place.x)) return true;
    const cv::Rect near = window_in(other.y, place, 2 * reach, 2 * reach);
    for (int row = near.y; row < near.br().y; ++row) {
        for (int column = near.x; column < near.br().x; ++column) {
            if (matches(row, column)) return true;
        }
    }
    return false;
}

}  // namespace

float area_far_from(const WorkingFrame& frame, const Detection& subject, const WorkingFrame& other,
                    const PoseLeapOptions& options) {
    const int reach = std::max(cvRound(options.nearby_share * subject.height), 1);
    const cv::Rect inside = subject.area & cv::Rect({}, frame.y.size());
    double area = 0;
    for (int row = inside.y; row < inside.br().y; ++row) {
        for (int column = inside.x; column < inside.br().x; ++column) {
            const uchar own = subject.mask.at<uchar>(cv::Point(column, row) - subject.area.tl());
            if (own > 0 && !is_nearby(frame, {column, row}, other, reach, options)) area += own / 255.0;
        }
    }
    return static_cast<float>(area / (subject.height * subject.height));
}

}  // namespace framewise
