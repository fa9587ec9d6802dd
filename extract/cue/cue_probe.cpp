#include "extract/cue/cue_probe.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

constexpr double kSmallestCue = 4;  // Pixels a side.
/// A box is halved until it has no more pixels than this, which still shows the strokes of a name.
constexpr double kMostBoxPixels = 4000;
/// The ring round the box is this share of its shorter side, within these many of the patch's pixels.
constexpr double kRingShare = 0.3;
constexpr double kNarrowestRing = 4;
constexpr double kWidestRing = 8;
constexpr size_t kLeastLooks = 256;
constexpr int kLastingFrames = 60;

/// The step over the usual one, which it then moves a little. Under `noise` nothing is a surprise.
double surprise(double step, double& usual, double noise) {
    const double times = step / (usual + noise);
    usual += (std::min(std::abs(step), 2 * usual + noise) - usual) / 10;
    return times;
}

}  // namespace

CueProbe::CueProbe(CueMark cue, cv::Size picture, size_t most_bytes, const Path& file) : mark(std::move(cue)) {
    const cv::Rect2d box = visible_part(mark.box, picture, kSmallestCue, file);
    const double shorter = std::min(box.width, box.height);
    int shrink = 1;
    while (box.area() > kMostBoxPixels * shrink * shrink && shorter >= 4 * kSmallestCue * shrink) shrink *= 2;
    const int margin = shrink * cvRound(std::clamp(kRingShare * shorter / shrink, kNarrowestRing, kWidestRing));
    const cv::Rect wanted =
        (cv::Rect(box) - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) & cv::Rect({}, picture);
    // On the colour planes' own pixels, and a size that halves exactly.
    area_ = {wanted.tl() - cv::Point(wanted.x % 2, wanted.y % 2),
             cv::Size(wanted.width - wanted.width % (2 * shrink), wanted.height - wanted.height % (2 * shrink))};
    layout.patch = area_.size() / shrink;
    const cv::Point2d corner = (box.tl() - cv::Point2d(area_.tl())) / shrink;
    layout.box = cv::Rect(cv::Rect2d(corner, box.size() / static_cast<double>(shrink))) & cv::Rect({}, layout.patch);
    ring_ = layout.ring();
    most_looks_ = std::max(most_bytes / static_cast<size_t>(layout.length() + 256), kLeastLooks);
}

void CueProbe::watch(VideoReader& video) {
    const cv::Mat look = look_of(video.part(area_, layout.patch), layout);
    const Change change = before_.empty() ? Change{} : colour_change(look, before_, layout, ring_);

    surprises.push_back(static_cast<float>(std::max(surprise(change.box - change.ring, usual_colour_step_, 0.5),
                                                    surprise(edge_step(look, video.index()), usual_edge_step_, 0.01))));
    before_ = look;
    kept.push_back({video.index(), look});
    if (kept.size() >= most_looks_) drop_the_quieter_half();
}

/// The change in how strongly the lasting edges show, as a share of them.
double CueProbe::edge_step(const cv::Mat& look, int frame) {
    cv::Mat edges;
    layout.edges(look)(layout.box).convertTo(edges, CV_32F, 1, -kNoEdge);
    if (frame == 0) {
        edges_before_ = edges;
        lasting_edges_ = edges.clone();
    }
    const double step = std::abs(lasting_edges_.dot(edges) - lasting_edges_.dot(edges_before_)) /
                        (lasting_edges_.dot(lasting_edges_) + layout.box.area());
    cv::accumulateWeighted(edges, lasting_edges_, 1.0 / std::min(frame + 1, kLastingFrames));
    edges_before_ = edges;
    return step;
}

void CueProbe::drop_the_quieter_half() {
    constexpr int kAround = 3;  // Frames: a fade's faint first step lies just before its strong ones.
    const int last = kept.back().frame;
    const auto interest = [&](const KeptLook& look) {
        if (look.frame == 0 || look.frame >= last - kAround || look.frame == mark.active_frame) return INFINITY;
        float most = 0;
        for (int frame = std::max(look.frame - 1, 0); frame <= look.frame + kAround; ++frame)
            most = std::max(most, surprises[static_cast<size_t>(frame)]);
        return most;
    };
    std::ranges::stable_sort(kept, std::greater{}, interest);
    kept.resize(kept.size() / 2);
    std::ranges::sort(kept, {}, &KeptLook::frame);
}

}  // namespace framewise
