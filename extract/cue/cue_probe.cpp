#include "extract/cue/cue_probe.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// Bytes that a kept look costs beyond its pixels.
constexpr int kLookOverhead = 256;

/// How many times the usual step this one is. It also updates `usual`, which is a running mean.
double change_score(double step, double& usual, double noise, const CueProbeOptions& options) {
    const double times = step / (usual + noise);
    usual += (std::min(std::abs(step), options.most_usual_growth * usual + noise) - usual) / options.usual_step_frames;
    return times;
}

}  // namespace

CueProbe::CueProbe(CueMark cue, cv::Size picture, size_t most_bytes, const Path& file, const CueProbeOptions& options)
    : mark(std::move(cue)), options_(options) {
    const cv::Rect2d box = visible_part(mark.box, picture, options_.smallest_cue, file);
    const double shorter = std::min(box.width, box.height);
    int shrink = 1;
    while (box.area() > options_.most_box_pixels * shrink * shrink &&
           shorter >= options_.least_halved_side * options_.smallest_cue * shrink)
        shrink *= 2;
    const int margin = shrink * cvRound(std::clamp(options_.ring_share * shorter / shrink, options_.narrowest_ring,
                                                   options_.widest_ring));
    const cv::Rect wanted =
        (cv::Rect(box) - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) & cv::Rect({}, picture);
    // On the colour planes' own pixels, and a size that halves exactly.
    area_ = {wanted.tl() - cv::Point(wanted.x % 2, wanted.y % 2),
             cv::Size(wanted.width - wanted.width % (2 * shrink), wanted.height - wanted.height % (2 * shrink))};
    layout.patch = area_.size() / shrink;
    const cv::Point2d corner = (box.tl() - cv::Point2d(area_.tl())) / shrink;
    layout.box = cv::Rect(cv::Rect2d(corner, box.size() / static_cast<double>(shrink))) & cv::Rect({}, layout.patch);
    ring_ = layout.ring();
    most_looks_ = std::max(most_bytes / static_cast<size_t>(layout.length() + kLookOverhead), options_.least_looks);
}

void CueProbe::watch(VideoReader& video) {
    const cv::Mat look = look_of(video.part(area_, layout.patch), layout);
    const Change change = before_.empty() ? Change{} : colour_change(look, before_, layout, ring_);

    change_scores.push_back(static_cast<float>(
        std::max(change_score(change.box - change.ring, usual_colour_step_, options_.colour_noise, options_),
                 change_score(edge_step(look, video.index()), usual_edge_step_, options_.edge_noise, options_))));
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
    cv::accumulateWeighted(edges, lasting_edges_, 1.0 / std::min(frame + 1, options_.lasting_frames));
    edges_before_ = edges;
    return step;
}

void CueProbe::drop_the_quieter_half() {
    const int last = kept.back().frame;
    const auto interest = [&](const KeptLook& look) {
        if (look.frame == 0 || look.frame >= last - options_.frames_before_a_change || look.frame == mark.active_frame)
            return INFINITY;
        float most = 0;
        for (int frame = std::max(look.frame - 1, 0); frame <= look.frame + options_.frames_before_a_change; ++frame)
            most = std::max(most, change_scores[static_cast<size_t>(frame)]);
        return most;
    };
    std::ranges::stable_sort(kept, std::greater{}, interest);
    kept.resize(kept.size() / 2);
    std::ranges::sort(kept, {}, &KeptLook::frame);
}

}  // namespace framewise
