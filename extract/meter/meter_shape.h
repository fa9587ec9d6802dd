// Finds the arc or bar in a meter's box. Colours are drawn from the box at random, a circle is fitted to the largest
// patch of each, and the longest, thinnest patch that stands out is the fill.
#pragma once

#include <array>
#include <vector>

#include "core/signals/body_series.h"
#include "extract/video/picture.h"

namespace framewise {

/// The centre line of an arc or a bar, by its length in pixels. A bar is an arc that does not bend.
struct MeterShape {
    cv::Point2d middle;
    double heading = 0;    ///< At the middle.
    double curvature = 0;  ///< Radians a pixel.
    double from = 0;       ///< Its two ends, along it from the middle.
    double to = 0;
    double half_width = 0;

    [[nodiscard]] cv::Point2d at(double along, double across = 0) const;
    /// Pixels from the centre line to the background, which is clear of any outline.
    [[nodiscard]] double beside() const;
};

/// The picture's colour at a point between its pixels; the nearest edge's for one outside it.
[[nodiscard]] cv::Vec3f colour_at(const Picture& picture, cv::Point2d point);

/// Levels are of 255.
struct MeterShapeOptions {
    /// Pixels drawn from the box: enough for a thin arc to be hit several times.
    int colours_tried = 200;
    /// Levels within which a pixel belongs to a colour's patch, which allows for shading and compression.
    /// The narrower ones are for where the world behind is nearly of the fill's colour.
    std::array<double, 3> same_colour{32, 18, 10};
    /// A colour within this share of that from one already tried would give the same patch.
    double distinct_colour_share = 1.0 / 3;
    /// A smaller patch has no shape to fit.
    size_t least_pixels = 12;
    /// The quantile of the pixels' distances from the centre line that gives the width, leaving out strays.
    double width_quantile = 0.9;
    /// Levels by which the fill must differ from both its sides.
    double least_contrast = 25;
    /// The quantile along it at which that is taken, so that it holds along most of it.
    double contrast_quantile = 0.3;
    /// A full meter is at least this share of its box's longer side.
    double least_share_of_box = 0.6;
    /// And at least this many times as long as it is wide.
    double least_slenderness = 4;
    /// The share of the fitted shape that the patch must fill. A patch of the world is ragged.
    double least_solidity = 0.7;
    /// Beyond the box, two pixels and one for each this many of its side are searched too, since it may be drawn
    /// tight.
    int box_per_margin = 20;
};

/// The long, thin thing of one colour in the box, unlike what is round it: once for each tolerance of colour that
/// finds one, the widest first.
[[nodiscard]] std::vector<MeterShape> find_filled_parts(const Picture& picture, cv::Rect box, double fill,
                                                        const MeterShapeOptions& options = {});

}  // namespace framewise
