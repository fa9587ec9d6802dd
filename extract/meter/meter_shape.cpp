#include "extract/meter/meter_shape.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"

namespace framewise {
namespace {

/// The parts that a shape is divided into, to read its contrast.
constexpr int kContrastPlaces = 20;
/// The steps from its edge out to the background, which are fine enough to land on an outline.
constexpr int kStepsAcross = 6;

float sample(const cv::Mat& plane, double x, double y) {
    const double column = std::clamp(x, 0.0, plane.cols - 1.001);
    const double row = std::clamp(y, 0.0, plane.rows - 1.001);
    const uchar* upper = plane.ptr(static_cast<int>(row)) + static_cast<int>(column);
    const uchar* lower = upper + plane.step;
    const double right = column - static_cast<int>(column);
    const double down = row - static_cast<int>(row);
    return static_cast<float>((1 - down) * (upper[0] + right * (upper[1] - upper[0])) +
                              down * (lower[0] + right * (lower[1] - lower[0])));
}

/// The largest connected patch of about that colour, in the coordinates of `colours`.
std::vector<cv::Point> largest_patch(const cv::Mat& colours, const cv::Vec3f& colour, double tolerance) {
    cv::Mat near;
    cv::inRange(colours, cv::Scalar(colour) - cv::Scalar::all(tolerance),
                cv::Scalar(colour) + cv::Scalar::all(tolerance), near);
    cv::Mat labels;
    cv::Mat sizes;
    cv::Mat centres;
    std::vector<cv::Point> points;
    if (cv::connectedComponentsWithStats(near, labels, sizes, centres) < 2) return points;
    cv::Point largest;
    cv::minMaxLoc(sizes.col(cv::CC_STAT_AREA).rowRange(1, sizes.rows).clone(), nullptr, nullptr, nullptr, &largest);
    cv::findNonZero(labels == largest.y + 1, points);
    return points;
}

/// An algebraic circle fit, in a form that holds for a straight line too.
MeterShape fit_arc(const std::vector<cv::Point>& points, const MeterShapeOptions& options) {
    cv::Mat places;
    cv::Mat(points)
        .reshape(1, static_cast<int>(points.size()))
        .convertTo(places, CV_64F);  // A row each, in any OpenCV.
    const cv::PCA axes(places, cv::noArray(), cv::PCA::DATA_AS_ROW);
    const cv::Mat own = axes.project(places);
    const double handedness = cv::determinant(axes.eigenvectors);
    // across = a (along² + across²) + b along + c
    cv::Mat terms(own.rows, 3, CV_64F, cv::Scalar(1));
    terms.col(0) = own.col(0).mul(own.col(0)) + own.col(1).mul(own.col(1));
    own.col(0).copyTo(terms.col(1));
    cv::Mat fit;
    cv::solve(terms, own.col(1) * handedness, fit, cv::DECOMP_SVD);
    const double a = fit.at<double>(0);
    const double b = fit.at<double>(1);
    const double c = fit.at<double>(2);
    const double across = 2 * c / (1 + std::sqrt(std::max(1 - 4 * a * c, 0.0)));
    const cv::Point2d along(axes.eigenvectors.at<double>(0, 0), axes.eigenvectors.at<double>(0, 1));
    MeterShape shape{
        cv::Point2d(axes.mean.at<double>(0), axes.mean.at<double>(1)) + cv::Point2d(-along.y, along.x) * across,
        std::atan2(along.y, along.x) + std::atan2(b, 1 - 2 * a * across),
        2 * a / std::sqrt(std::max(1 + b * b - 4 * a * c, 1e-6))};
    std::vector<double> alongs;
    std::vector<double> acrosses;
    for (const cv::Point& point : points) {
        const cv::Point2d off = cv::Point2d(point) - shape.middle;
        const double x = off.dot({std::cos(shape.heading), std::sin(shape.heading)});
        const double y = off.dot({-std::sin(shape.heading), std::cos(shape.heading)});
        alongs.push_back(std::abs(shape.curvature) < 1e-7
                             ? x
                             : std::atan2(x * shape.curvature, 1 - y * shape.curvature) / shape.curvature);
        acrosses.push_back(cv::norm(cv::Point2d(point) - shape.at(alongs.back())));
    }
    shape.from = std::ranges::min(alongs);
    shape.to = std::ranges::max(alongs);
    shape.half_width = std::max(quantile(acrosses, options.width_quantile) / options.width_quantile, 1.0);
    return shape;
}

/// How far the shape's colour is from that on both its sides, or from its outline, along most of it.
double contrast_of(const MeterShape& shape, const Picture& picture, const MeterShapeOptions& options) {
    std::vector<double> contrasts;
    for (int i = 1; i < kContrastPlaces; ++i) {
        const double along = shape.from + (shape.to - shape.from) * i / kContrastPlaces;
        const cv::Vec3f own = colour_at(picture, shape.at(along));
        std::array<double, 2> sides{};
        for (int step = 0; step <= kStepsAcross; ++step) {
            const double across = std::lerp(shape.half_width, shape.beside(), 1.0 * step / kStepsAcross);
            sides = {std::max(sides[0], cv::norm(own - colour_at(picture, shape.at(along, across)))),
                     std::max(sides[1], cv::norm(own - colour_at(picture, shape.at(along, -across))))};
        }
        contrasts.push_back(std::ranges::min(sides));
    }
    return quantile(contrasts, options.contrast_quantile);
}

/// The colours in and round the box.
struct SearchedArea {
    cv::Mat colours;
    cv::Point corner;
};

std::optional<MeterShape> best_patch(const Picture& picture, cv::Rect box, double fill, const SearchedArea& area,
                                     double tolerance, const MeterShapeOptions& options) {
    std::optional<MeterShape> best;
    double best_score = 0;
    std::vector<cv::Vec3f> tried;
    cv::RNG random(1);
    for (int i = 0; i < options.colours_tried; ++i) {
        const int x = random.uniform(0, box.width);
        const cv::Vec3f colour = colour_at(picture, box.tl() + cv::Point(x, random.uniform(0, box.height)));
        if (std::ranges::any_of(tried, [&](const cv::Vec3f& other) {
                return cv::norm(other - colour) < tolerance * options.distinct_colour_share;
            }))
            continue;
        tried.push_back(colour);
        const std::vector<cv::Point> patch = largest_patch(area.colours, colour, tolerance);
        if (patch.size() < options.least_pixels) continue;
        MeterShape shape = fit_arc(patch, options);
        shape.middle += cv::Point2d(area.corner);
        const double length = shape.to - shape.from;
        const double solidity = std::min(static_cast<double>(patch.size()) / (2 * shape.half_width * length), 1.0);
        const double contrast = contrast_of(shape, picture, options);
        const bool is_a_meter = length > options.least_share_of_box * fill * std::max(box.width, box.height) &&
                                length > 2 * options.least_slenderness * fill * shape.half_width &&
                                contrast > options.least_contrast && solidity > options.least_solidity;
        // The fill is brighter than the outline that runs beside it.
        if (const double score = contrast * solidity * length * colour[0]; is_a_meter && score > best_score) {
            best_score = score;
            best = shape;
        }
    }
    return best;
}

}  // namespace

cv::Point2d MeterShape::at(double along, double across) const {
    const double turn = curvature * along;
    const double chord = std::abs(turn) < 1e-6 ? along : 2 * std::sin(turn / 2) / curvature;
    return middle + cv::Point2d(std::cos(heading + turn / 2), std::sin(heading + turn / 2)) * chord +
           cv::Point2d(-std::sin(heading + turn), std::cos(heading + turn)) * across;
}

double MeterShape::beside() const {
    constexpr double kWidestOutline = 3;  // Pixels, with its blur.
    return half_width + std::max(half_width, kWidestOutline);
}

cv::Vec3f colour_at(const Picture& picture, cv::Point2d point) {
    const double x = point.x / 2 - 0.25;
    const double y = point.y / 2 - 0.25;
    return {sample(picture.y, point.x, point.y), sample(picture.u, x, y), sample(picture.v, x, y)};
}

std::vector<MeterShape> find_filled_parts(const Picture& picture, cv::Rect box, double fill,
                                          const MeterShapeOptions& options) {
    const int margin = 2 + std::max(box.width, box.height) / options.box_per_margin;
    const cv::Rect area =
        (box - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) & cv::Rect({}, picture.y.size());
    cv::Mat colours(area.size(), CV_32FC3);
    colours.forEach<cv::Vec3f>(
        [&](cv::Vec3f& colour, const int* at) { colour = colour_at(picture, area.tl() + cv::Point(at[1], at[0])); });

    std::vector<MeterShape> shapes;
    for (const double tolerance : options.same_colour) {
        if (const auto shape = best_patch(picture, box, fill, {colours, area.tl()}, tolerance, options))
            shapes.push_back(*shape);
    }
    return shapes;
}

}  // namespace framewise
