#include "reference/pictures/plot_svg.h"

#include <array>
#include <cmath>

#include <fmt/core.h>

namespace framewise {
namespace {

/// To a tenth of a pixel. Whole numbers are written several times faster than fractions, and a page has millions.
std::string coordinate(double pixels) {
    const long tenths = std::lround(pixels * 10);
    return std::to_string(tenths / 10) + '.' + static_cast<char>('0' + tenths % 10);
}

std::string path_data(const Shape& shape) {
    const std::vector<PlotPoint>& points = shape.points;
    if (shape.kind == Shape::Kind::Band)
        return fmt::format("M{0} {1}H{2}V{3}H{0}z", coordinate(points[0].x), coordinate(points[0].y),
                           coordinate(points[1].x), coordinate(points[1].y));
    std::string data;
    for (size_t i = 0; i < points.size(); ++i) {
        const bool continues =
            (shape.kind == Shape::Kind::Line && i > 0) || (shape.kind == Shape::Kind::Strokes && i % 2 == 1);
        data += continues ? 'L' : 'M';
        data += coordinate(points[i].x);
        data += ' ';
        data += coordinate(points[i].y);
        if (shape.kind == Shape::Kind::Dots) data += "m-1 0a1 1 0 1 0 0-.1";
        if (shape.kind == Shape::Kind::Crosses) data += "m-3-3l6 6m0-6l-6 6";
    }
    return data;
}

View path_view(const Shape& shape) {
    constexpr std::array kPens{"plain", "grid", "primary", "secondary"};
    const std::string pen = kPens.at(static_cast<size_t>(shape.pen));
    return {{"class", shape.kind == Shape::Kind::Band ? pen + " band" : pen},
            {"d", path_data(shape)},
            {"thickness", std::to_string(shape.thickness)}};
}

View label_view(const PlotLabel& label) {
    constexpr std::array kAnchors{"start", "middle", "end"};
    return {{"x", coordinate(label.at.x)},
            {"y", coordinate(label.at.y)},
            {"anchor", kAnchors.at(static_cast<size_t>(label.anchor))},
            {"text", label.text}};
}

}  // namespace

View svg_view(const Plot& plot) {
    return {{"width", std::to_string(plot.width())},
            {"height", std::to_string(plot.height())},
            {"paths", list_view(plot.shapes(), path_view)},
            {"labels", list_view(plot.labels(), label_view)}};
}

}  // namespace framewise
