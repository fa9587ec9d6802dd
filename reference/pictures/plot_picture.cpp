#include "reference/pictures/plot_picture.h"

#include <algorithm>
#include <array>

#include <opencv2/imgproc.hpp>

#include "reference/pictures/drawing.h"

namespace framewise {
namespace {

constexpr double kBandOpacity = 0.25;
constexpr double kTextScale = 0.45;
constexpr int kDotRadius = 2;
constexpr int kCrossSize = 7;

cv::Scalar ink_of(Pen pen) {
    const std::array<cv::Scalar, 4> inks{ink::text(), ink::faint() * 0.6, ink::sure(), ink::doubtful()};
    return inks.at(static_cast<size_t>(pen));
}

cv::Point pixel_at(PlotPoint point) {
    return {cvRound(point.x), cvRound(point.y)};
}

void paint(cv::Mat& picture, const Shape& shape) {
    const cv::Scalar colour = ink_of(shape.pen);
    std::vector<cv::Point> points;
    std::ranges::transform(shape.points, std::back_inserter(points), pixel_at);
    switch (shape.kind) {
        case Shape::Kind::Band:
            if (cv::Mat band = picture(cv::Rect(points[0], points[1])); !band.empty()) band += colour * kBandOpacity;
            break;
        case Shape::Kind::Line:
            if (!points.empty()) cv::polylines(picture, points, false, colour, shape.thickness, cv::LINE_AA);
            break;
        case Shape::Kind::Strokes:
            for (size_t i = 1; i < points.size(); i += 2)
                cv::line(picture, points[i - 1], points[i], colour, shape.thickness);
            break;
        case Shape::Kind::Dots:
            for (const cv::Point& at : points) cv::circle(picture, at, kDotRadius, colour, cv::FILLED, cv::LINE_AA);
            break;
        case Shape::Kind::Crosses:
            for (const cv::Point& at : points) cv::drawMarker(picture, at, colour, cv::MARKER_TILTED_CROSS, kCrossSize);
            break;
    }
}

void paint(cv::Mat& picture, const PlotLabel& label) {
    const int width = cv::getTextSize(label.text, cv::FONT_HERSHEY_SIMPLEX, kTextScale, 1, nullptr).width;
    const cv::Point start = pixel_at(label.at) - cv::Point(width * static_cast<int>(label.anchor) / 2, 0);
    cv::putText(picture, label.text, start, cv::FONT_HERSHEY_SIMPLEX, kTextScale, ink_of(label.pen), 1, cv::LINE_AA);
}

}  // namespace

cv::Mat picture_of(const Plot& plot) {
    cv::Mat picture(plot.height(), plot.width(), CV_8UC3, ink::paper());
    for (const Shape& shape : plot.shapes()) paint(picture, shape);
    for (const PlotLabel& label : plot.labels()) paint(picture, label);
    return picture;
}

}  // namespace framewise
