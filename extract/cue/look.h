// A look is the descriptor of a HUD element on one frame. The element is see-through and the world moves behind it, so
// its mean brightness says little. It is described by its fine edges (a difference of blurs) and its coarse colours.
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

/// A white stroke's contrast is the gap from its backdrop to white. Edges are stored divided by that gap, so that they
/// are the same over any backdrop.
[[nodiscard]] constexpr int room_to_white(int brightness) {
    constexpr int kWhite = 250;
    constexpr int kLeastRoom = 30;  // So that noise on a white backdrop is not magnified.
    return std::max(kWhite - brightness, kLeastRoom);
}

/// In 8 bits. The functions below also take a mean of looks, in floats.
[[nodiscard]] cv::Mat look_of(const Picture& patch, const LookLayout& layout);

struct Change {
    double box = 0;
    double ring = 0;
};

/// The mean change of colour, summed over the planes, in levels of 255.
[[nodiscard]] Change colour_change(const cv::Mat& a, const cv::Mat& b, const LookLayout& layout, const cv::Mat& ring);

/// Levels are of 255.
struct LookOptions {
    /// The strongest edges that two looks are compared by. The rest are mostly the world's.
    size_t most_edges = 300;
    /// How much less an edge counts at the side of the box than in its middle, where the element is.
    double centre_bias = 0.7;
    /// What it still counts for in a corner.
    double least_centre_weight = 0.1;
    /// An edge with under this share of its strength is gone.
    float gone_share = 0.3F;
    /// One with over this share is still there. Its backdrop accounts for the rest.
    float kept_share = 0.8F;
    /// In prominence, a level of edge counts for this many levels of colour, since edges are the element's own.
    double edge_weight = 8;
    /// And a level of brightness for this many: only enough to settle a box that lies wholly inside a flat key.
    double brightness_weight = 0.1;
};

/// The share of one look's strongest edges that the other has too, nearly as strong, give or take a small shift.
[[nodiscard]] double surviving_share(const cv::Mat& look, const cv::Mat& other, const LookLayout& layout,
                                     const LookOptions& options = {});

/// The mean energy of the edges that one look has and the other lacks, in squared levels.
[[nodiscard]] Change lost_edges(const cv::Mat& look, const cv::Mat& other, const LookLayout& layout);

/// How much the element stands out from what is round it: more when lit or shown, less when greyed out or gone.
[[nodiscard]] double prominence(const cv::Mat& look, const LookLayout& layout, const LookOptions& options = {});

}  // namespace framewise
