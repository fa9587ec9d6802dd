// The one plotter. A `Plot` turns data into shapes at pixel positions, and knows nothing of how they are drawn:
// plot_picture.h paints them for evidence pictures, and the report writes them as SVG.
#pragma once

#include <string>
#include <vector>

namespace framewise {

struct PlotPoint {
    double x = 0;
    double y = 0;
};

struct Tick {
    double at = 0;
    std::string label;
};

/// What has to fit, in the data's own units.
struct Axis {
    double from = 0;
    double to = 1;
    std::vector<Tick> ticks{};  ///< Round numbers are chosen if there are none.
    double least_step = 0;      ///< Between those round numbers.

    /// The shortest axis that holds one coordinate of the points, with a little room at both ends.
    [[nodiscard]] static Axis around(const std::vector<PlotPoint>& points, double PlotPoint::* coordinate);
    /// Frames `first` to `last`, each in the middle of its share of the width.
    [[nodiscard]] static Axis of_frames(int first, int last);

    [[nodiscard]] double length() const { return to - from; }
};

/// What a shape is for. Each way of drawing has its own colours.
enum class Pen { Plain, Grid, Primary, Secondary };

/// In pixels from the top left.
struct Shape {
    enum class Kind {
        Band,     ///< A see-through box between its two points.
        Line,     ///< Through all its points.
        Strokes,  ///< A separate line for each pair of points.
        Dots,
        Crosses,
    };

    Kind kind = Kind::Line;
    Pen pen = Pen::Plain;
    std::vector<PlotPoint> points{};
    int thickness = 1;
};

struct PlotLabel {
    enum class Anchor { Start, Middle, End };

    std::string text;
    PlotPoint at;  ///< On its baseline.
    Anchor anchor = Anchor::Start;
    Pen pen = Pen::Plain;
};

class Plot {
public:
    /// The pixels that the title and the axes' labels take up, across and down.
    static constexpr PlotPoint kMargins{84, 64};

    /// y is up. Points beyond an axis are drawn at its end.
    Plot(int width, int height, const std::string& title, Axis x, Axis y);

    /// Shades the whole height between two values of x.
    void band(double from, double to, Pen pen, const std::string& label = "");
    void line(const std::vector<PlotPoint>& points, Pen pen, int thickness = 1);
    /// For one point a frame: a line, with a dot on each point if there is room to tell them apart.
    void trace(const std::vector<PlotPoint>& points, Pen pen);
    /// For one point a frame: upright, from the bottom to each point.
    void bars(const std::vector<PlotPoint>& points, Pen pen);
    void dots(const std::vector<PlotPoint>& points, Pen pen);
    void crosses(const std::vector<PlotPoint>& points, Pen pen);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// In the order in which they are drawn. The labels go over them.
    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] const std::vector<PlotLabel>& labels() const { return labels_; }

private:
    [[nodiscard]] PlotPoint place(PlotPoint point) const;
    [[nodiscard]] double frame_width() const { return (width_ - kMargins.x) / x_.length(); }
    void add(Shape::Kind kind, Pen pen, std::vector<PlotPoint> points, int thickness = 1);

    int width_;
    int height_;
    Axis x_;
    Axis y_;
    std::vector<Shape> shapes_;
    std::vector<PlotLabel> labels_;
};

}  // namespace framewise
