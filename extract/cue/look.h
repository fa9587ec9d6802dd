// What a HUD element looks like on one frame. It is see-through and the world moves behind it, so it is known by its
// fine, strong edges, and by how its colours differ from those round it. Its mean brightness says little.
#pragma once

#include <algorithm>

#include <opencv2/core/mat.hpp>

#include "extract/video/picture.h"

namespace framewise {

/// Where the element lies in the patch that is cut round it. A look is one row of numbers: the patch's edges, then its
/// three colour planes at half size.
struct LookLayout {
    cv::Size patch;
    cv::Rect box;

    [[nodiscard]] int length() const { return patch.area() + 3 * (patch / 2).area(); }
    [[nodiscard]] cv::Mat edges(const cv::Mat& look) const;
    [[nodiscard]] cv::Mat colour(const cv::Mat& look, int plane) const;
    /// Where a look holds the brightness round one of its edges.
    [[nodiscard]] int brightness_at(int edge) const {
        return patch.area() + edge / patch.width / 2 * (patch.width / 2) + edge % patch.width / 2;
    }
    [[nodiscard]] cv::Rect colour_box() const { return {box.tl() / 2, box.br() / 2}; }
    /// 255 on the rim of a colour plane, which an element that is a little larger than its box does not reach.
    [[nodiscard]] cv::Mat ring() const;
    /// 255 for each number of a look that is inside the box: of its edges, or of its colours.
    [[nodiscard]] cv::Mat inside(bool of_edges) const;
};

/// Edges are stored round this value.
constexpr int kNoEdge = 128;

/// A white stroke's contrast is what its backdrop leaves to white, so edges are stored divided by this.
[[nodiscard]] constexpr int room_to_white(int brightness) {
    return std::max(250 - brightness, 30);
}

/// In 8 bits. The functions below also take a mean of looks, in floats.
[[nodiscard]] cv::Mat look_of(const Picture& patch, const LookLayout& layout);

struct Change {
    double box = 0;
    double ring = 0;
};

/// The mean change of colour, summed over the planes, in levels of 255.
[[nodiscard]] Change colour_change(const cv::Mat& a, const cv::Mat& b, const LookLayout& layout, const cv::Mat& ring);

/// The share of one look's strongest edges that the other has too, nearly as strong, give or take a small shift.
[[nodiscard]] double surviving_share(const cv::Mat& look, const cv::Mat& other, const LookLayout& layout);

/// The mean energy of the edges that one look has and the other lacks, in squared levels.
[[nodiscard]] Change lost_edges(const cv::Mat& look, const cv::Mat& other, const LookLayout& layout);

/// How much the element stands out from what is round it: more when lit or shown, less when greyed out or gone.
[[nodiscard]] double prominence(const cv::Mat& look, const LookLayout& layout);

}  // namespace framewise
