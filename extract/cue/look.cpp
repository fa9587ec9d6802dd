#include "extract/cue/look.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

constexpr int kColourPlanes = 3;
/// In the patch's pixels. Some games shake their HUD a little, and screenshots are not always aligned.
constexpr int kMostShift = 3;

struct Edge {
    cv::Point place;
    float strength = 0;
    float weight = 0;
};

cv::Mat signed_edges(const cv::Mat& look, const LookLayout& layout) {
    cv::Mat edges;
    layout.edges(look).convertTo(edges, CV_32F, 1, -kNoEdge);
    return edges;
}

/// A HUD's strokes are sharper than the world's, and lie in the middle of the box, so those get nearly all the weight.
std::vector<Edge> strongest_edges(const cv::Mat& edges, cv::Rect box, const LookOptions& options) {
    std::vector<Edge> found;
    for (int row = 0; row < box.height; ++row) {
        for (int column = 0; column < box.width; ++column) {
            const cv::Point place = box.tl() + cv::Point(column, row);
            const float strength = edges.at<float>(place);
            const double x = (2.0 * column + 1) / box.width - 1;
            const double y = (2.0 * row + 1) / box.height - 1;
            const auto central =
                static_cast<float>(std::max(1 - options.centre_bias * (x * x + y * y), options.least_centre_weight));
            if (std::abs(strength) >= 1)
                found.push_back({place, strength, strength * strength * strength * strength * central});
        }
    }
    const auto kept = found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), options.most_edges));
    std::ranges::nth_element(found, kept, std::greater{}, &Edge::weight);
    found.erase(kept, found.end());
    return found;
}

}  // namespace

cv::Mat LookLayout::edges(const cv::Mat& look) const {
    return look.colRange(0, patch.area()).reshape(1, patch.height);
}

cv::Mat LookLayout::colour(const cv::Mat& look, int plane) const {
    const int area = (patch / 2).area();
    const int first = patch.area() + plane * area;
    return look.colRange(first, first + area).reshape(1, patch.height / 2);
}

cv::Mat LookLayout::ring() const {
    cv::Mat mask(patch / 2, CV_8U, cv::Scalar(255));
    mask((cv::Rect(cv::Point(1, 1), mask.size() - cv::Size(2, 2)) | colour_box()) & cv::Rect({}, mask.size())) = 0;
    return mask;
}

cv::Mat LookLayout::inside(bool of_edges) const {
    cv::Mat mask = cv::Mat::zeros(1, length(), CV_8U);
    if (of_edges) edges(mask)(box) = 255;
    for (int plane = 0; plane < kColourPlanes && !of_edges; ++plane) colour(mask, plane)(colour_box()) = 255;
    return mask;
}

cv::Mat look_of(const Picture& patch, const LookLayout& layout) {
    cv::Mat look(1, layout.length(), CV_8U);
    cv::Mat sharp;
    cv::Mat soft;
    cv::GaussianBlur(patch.y, sharp, {3, 3}, 0);
    cv::blur(patch.y, soft, {5, 5});

    constexpr float kUsualRoom = 130;  // That of mid grey, over which edges are stored as they are.
    std::transform(sharp.datastart, sharp.dataend, soft.datastart, look.data, [](int fine, int coarse) {
        const auto edge = static_cast<int>(kUsualRoom * static_cast<float>(fine - coarse) /
                                           static_cast<float>(room_to_white(coarse)));
        return static_cast<uchar>(std::min(std::max(kNoEdge + edge, 0), 255));
    });
    cv::resize(soft, layout.colour(look, 0), patch.u.size(), 0, 0, cv::INTER_AREA);
    patch.u.copyTo(layout.colour(look, 1));
    patch.v.copyTo(layout.colour(look, 2));
    return look;
}

Change colour_change(const cv::Mat& a, const cv::Mat& b, const LookLayout& layout, const cv::Mat& ring) {
    cv::Mat difference;
    cv::absdiff(a, b, difference);
    const cv::Mat sum = layout.colour(difference, 0) + layout.colour(difference, 1) + layout.colour(difference, 2);
    return {cv::mean(sum(layout.colour_box()))[0], cv::mean(sum, ring)[0]};
}

double surviving_share(const cv::Mat& look, const cv::Mat& other, const LookLayout& layout,
                       const LookOptions& options) {
    const std::vector<Edge> edges = strongest_edges(signed_edges(look, layout), layout.box, options);
    if (edges.empty()) return 1;
    cv::Mat there;
    cv::copyMakeBorder(signed_edges(other, layout), there, kMostShift, kMostShift + 1, kMostShift, kMostShift + 1,
                       cv::BORDER_REPLICATE);
    double total = 0;
    for (const Edge& edge : edges) total += edge.weight;
    double best = 0;
    // In half pixels. A HUD is wider than tall, so a picture's small change of size shifts it most along its width.
    for (int down = 2 * kMostShift - 2; down <= 2 * kMostShift + 2; ++down) {
        for (int right = 0; right <= 4 * kMostShift; ++right) {
            double kept = 0;
            for (const Edge& edge : edges) {
                const float* upper = there.ptr<float>(edge.place.y + down / 2) + edge.place.x + right / 2;
                const float* lower = there.ptr<float>(edge.place.y + (down + 1) / 2) + edge.place.x + right / 2;
                const float strength = (upper[0] + upper[right % 2] + lower[0] + lower[right % 2]) / 4;
                kept += edge.weight * std::clamp((strength / edge.strength - options.gone_share) /
                                                     (options.kept_share - options.gone_share),
                                                 0.0F, 1.0F);
            }
            best = std::max(best, kept / total);
        }
    }
    return best;
}

Change lost_edges(const cv::Mat& look, const cv::Mat& other, const LookLayout& layout) {
    const cv::Mat edges = signed_edges(look, layout);
    const cv::Mat lost = cv::max(edges.mul(edges - signed_edges(other, layout)), 0);
    cv::Mat ring(layout.patch, CV_8U, cv::Scalar(255));
    ring(cv::Rect(layout.box.tl() / 2, (layout.box.br() + cv::Point(layout.patch)) / 2)) = 0;
    return {cv::mean(lost(layout.box))[0], cv::mean(lost, ring)[0]};
}

double prominence(const cv::Mat& look, const LookLayout& layout, const LookOptions& options) {
    const cv::Mat ring = layout.ring();
    const cv::Mat edges = signed_edges(look, layout)(layout.box);
    double sum = options.edge_weight * cv::norm(edges) / std::sqrt(layout.box.area()) +
                 options.brightness_weight * cv::mean(layout.colour(look, 0)(layout.colour_box()))[0];
    for (int plane = 0; plane < kColourPlanes; ++plane) {
        const cv::Mat colour = layout.colour(look, plane);
        cv::Mat apart;
        cv::absdiff(colour(layout.colour_box()), cv::mean(colour, ring), apart);
        sum += cv::mean(apart)[0];
    }
    return sum;
}

}  // namespace framewise
