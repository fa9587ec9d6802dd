#include "reference/pictures/plot.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace framewise {
namespace {

// In pixels, for letters about 12 high.
constexpr PlotPoint kTopLeft{64, 34};
constexpr PlotPoint kTitleAt{10, 20};
constexpr PlotPoint kLeastTickSpacing{70, 32};
constexpr double kTickLength = 5;
constexpr double kLineHeight = 16;

/// The axis's own, or else multiples of 1, 2 or 5 times a power of ten, no more than about `most` of them.
std::vector<Tick> ticks_of(const Axis& axis, double most) {
    constexpr int kLabelDecimals = 4;
    constexpr double kRounding = 1e-6;  // Of a step, so that an axis that ends on a round number shows it.
    if (!axis.ticks.empty()) return axis.ticks;
    const double least_step = std::max(axis.length() / std::max(most, 2.0), axis.least_step);
    double step = std::pow(10, std::floor(std::log10(least_step)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= step < least_step ? factor : 1;
    std::vector<Tick> ticks;
    const double first = std::ceil(axis.from / step);
    const double last = axis.to / step + kRounding;
    for (int i = 0; i <= most + 2 && first + i <= last; ++i)
        ticks.push_back({(first + i) * step, number_text((first + i) * step, kLabelDecimals)});
    return ticks;
}

double share_of(const Axis& axis, double value) {
    return axis.length() > 0 ? std::clamp((value - axis.from) / axis.length(), 0.0, 1.0) : 0;
}

}  // namespace

Axis Axis::around(const std::vector<PlotPoint>& points, double PlotPoint::* coordinate) {
    constexpr double kRoomShare = 0.08;  // Keeps a peak clear of the edge.
    constexpr double kLeastRoom = 0.01;  // Gives a flat line an axis of some length.
    if (points.empty()) return {};
    const auto [least, most] = std::ranges::minmax(points, {}, coordinate);
    const double room = std::max(kRoomShare * (most.*coordinate - least.*coordinate), kLeastRoom);
    return {least.*coordinate - room, most.*coordinate + room};
}

Axis Axis::of_frames(int first, int last) {
    return {.from = first - 0.5, .to = last + 0.5, .least_step = 1};
}

Plot::Plot(int width, int height, const std::string& title, Axis x, Axis y)
    : width_(width), height_(height), x_(std::move(x)), y_(std::move(y)) {
    if (!title.empty()) labels_.push_back({title, kTitleAt});
    Shape grid{Shape::Kind::Strokes, Pen::Grid};
    for (const auto& [at, label] : ticks_of(y_, (height - kMargins.y) / kLeastTickSpacing.y)) {
        const PlotPoint left = place({x_.from, at});
        grid.points.insert(grid.points.end(), {left, place({x_.to, at})});
        labels_.push_back({label, {left.x - kTickLength, left.y + kLineHeight / 4}, PlotLabel::Anchor::End});
    }
    for (const auto& [at, label] : ticks_of(x_, (width - kMargins.x) / kLeastTickSpacing.x)) {
        const PlotPoint foot = place({at, y_.from});
        grid.points.insert(grid.points.end(), {foot, {foot.x, foot.y + kTickLength}});
        labels_.push_back({label, {foot.x, foot.y + kTickLength + kLineHeight}, PlotLabel::Anchor::Middle});
    }
    shapes_.push_back(std::move(grid));
}

PlotPoint Plot::place(PlotPoint point) const {
    return {kTopLeft.x + share_of(x_, point.x) * (width_ - kMargins.x),
            kTopLeft.y + (1 - share_of(y_, point.y)) * (height_ - kMargins.y)};
}

void Plot::add(Shape::Kind kind, Pen pen, std::vector<PlotPoint> points, int thickness) {
    for (PlotPoint& point : points) point = place(point);
    shapes_.push_back({kind, pen, std::move(points), thickness});
}

void Plot::band(double from, double to, Pen pen, const std::string& label) {
    if (to <= x_.from || from >= x_.to) return;
    add(Shape::Kind::Band, pen, {{from, y_.to}, {to, y_.from}});
    const std::vector<PlotPoint>& corners = shapes_.back().points;
    const PlotPoint top{(corners[0].x + corners[1].x) / 2, corners[0].y + kLineHeight};
    if (!label.empty()) labels_.push_back({label, top, PlotLabel::Anchor::Middle, pen});
}

void Plot::line(const std::vector<PlotPoint>& points, Pen pen, int thickness) {
    add(Shape::Kind::Line, pen, points, thickness);
}

void Plot::trace(const std::vector<PlotPoint>& points, Pen pen) {
    constexpr double kLeastDotSpacing = 4;
    line(points, pen);
    if (frame_width() >= kLeastDotSpacing) dots(points, pen);
}

void Plot::bars(const std::vector<PlotPoint>& points, Pen pen) {
    constexpr double kThickest = 4;
    const auto thickness = static_cast<int>(std::clamp(frame_width() / 3, 1.0, kThickest));
    std::vector<PlotPoint> ends;
    for (const PlotPoint& point : points) ends.insert(ends.end(), {{point.x, y_.from}, point});
    add(Shape::Kind::Strokes, pen, std::move(ends), thickness);
}

void Plot::dots(const std::vector<PlotPoint>& points, Pen pen) {
    add(Shape::Kind::Dots, pen, points);
}

void Plot::crosses(const std::vector<PlotPoint>& points, Pen pen) {
    add(Shape::Kind::Crosses, pen, points);
}

}  // namespace framewise
