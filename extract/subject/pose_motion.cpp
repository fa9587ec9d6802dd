#include "extract/subject/pose_motion.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace framewise {
namespace {

/// Scales a normalised patch into 8 bits, which holds 2.7 times its contrast either way.
constexpr double kLevelsPerContrast = 48;
/// Divides a corner's strength, so that it only breaks ties between those that are sharp enough.
constexpr float kTieBreak = 1000;

// Lengths here are in working pixels.
constexpr int kCellSide = 6;    // At most one point a cell, so that they spread over the body.
constexpr int kFlowWindow = 9;  // Lucas-Kanade's window: about a hand.
constexpr int kPatchReach = 2;  // Either way from a point, for the patch that checks its flow.

using Complex = std::complex<float>;

struct BodyPoint {
    cv::Point place;
    float weight = 0;
    Complex flow{};
    bool is_tracked = false;
};

float weighted_quantile(const std::vector<float>& values, const std::vector<BodyPoint>& points, float share) {
    std::vector<std::pair<float, float>> sorted;
    float total = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        sorted.emplace_back(values[i], points[i].weight);
        total += points[i].weight;
    }
    std::ranges::sort(sorted);
    float left = share * total;
    for (const auto& [value, weight] : sorted) {
        if ((left -= weight) <= 0) return value;
    }
    return sorted.back().first;
}

/// Three times faster than cv::blur, which sums floats in double precision.
cv::Mat local_mean(const cv::Mat& plane, int side) {
    const cv::Mat taps(side, 1, CV_32F, cv::Scalar(1.0 / side));
    cv::Mat mean;
    cv::sepFilter2D(plane, mean, CV_32F, taps, taps);
    return mean;
}

/// The area, given in half-size pixels, at working size.
cv::Mat smoothed(const WorkingFrame& frame, cv::Rect area) {
    const double wider = 1.0 * frame.detail.cols / frame.y.cols;
    const double taller = 1.0 * frame.detail.rows / frame.y.rows;
    const cv::Rect source = cv::Rect2d(area.x * wider, area.y * taller, area.width * wider, area.height * taller);
    cv::Mat patch;
    resized(padded_crop(frame.detail, source), area.size() * 2).convertTo(patch, CV_32F);
    cv::GaussianBlur(patch, patch, {3, 3}, 0);
    return patch;
}

/// Local brightness and contrast taken out, so that a flash or a translucent trail is not motion.
cv::Mat contrast_normalised(const cv::Mat& patch, const PoseMotionOptions& options) {
    cv::Mat detail = patch - local_mean(patch, kFlowWindow);
    cv::Mat contrast;
    cv::sqrt(local_mean(detail.mul(detail), kFlowWindow), contrast);
    cv::divide(detail, contrast + options.faint_contrast, detail);
    cv::Mat result;
    detail.convertTo(result, CV_8U, kLevelsPerContrast, 128);
    return result;
}

/// The mask, fading towards the edge of where a body can reach.
cv::Mat body_weights(const Detection& subject, const PoseMotionOptions& options) {
    cv::Mat weights;
    subject.mask.convertTo(weights, CV_32F, 1.0 / 255);
    weights = local_mean(weights, 3);
    const cv::Point centre = subject.centre - subject.area.tl();
    for (int row = 0; row < weights.rows; ++row) {
        const double y = (row - centre.y) / (options.body_half_height * subject.height);
        for (int column = 0; column < weights.cols; ++column) {
            const double x = (column - centre.x) / (options.body_half_width * subject.width);
            weights.at<float>(row, column) *=
                static_cast<float>(std::clamp(options.fade_start - options.fade_rate * (x * x + y * y), 0.0, 1.0));
        }
    }
    return weights;
}

/// The Shi-Tomasi corner response: the gradient in the direction where there is least of it.
cv::Mat corner_response(const cv::Mat& patch) {
    constexpr int kSide = 5;
    cv::Mat across;
    cv::Mat down;
    cv::Sobel(patch, across, CV_32F, 1, 0, 3, 0.25);
    cv::Sobel(patch, down, CV_32F, 0, 1, 3, 0.25);
    const cv::Mat xx = local_mean(across.mul(across), kSide);
    const cv::Mat yy = local_mean(down.mul(down), kSide);
    cv::Mat least;
    cv::magnitude((xx - yy) / 2, local_mean(across.mul(down), kSide), least);
    cv::sqrt(cv::max((xx + yy) / 2 - least, 0), least);
    return least;
}

std::vector<BodyPoint> pick_points(const cv::Mat& patch, const cv::Mat& weights, const PoseMotionOptions& options) {
    const cv::Mat corners = corner_response(patch);
    std::vector<BodyPoint> points;
    constexpr int kMargin = kPatchReach + 1;
    for (int top = kMargin; top + kCellSide + kMargin <= patch.rows; top += kCellSide) {
        for (int left = kMargin; left + kCellSide + kMargin <= patch.cols; left += kCellSide) {
            BodyPoint best;
            for (int y = top; y < top + kCellSide; ++y) {
                const auto* corner = corners.ptr<float>(y);
                const auto* weight = weights.ptr<float>(y);
                for (int x = left; x < left + kCellSide; ++x) {
                    const float score = weight[x] * (std::min(corner[x], options.sharp_enough) + corner[x] / kTieBreak);
                    if (score > best.weight) best = {{x, y}, score};
                }
            }
            if (best.weight > 0) points.push_back(best);
        }
    }
    std::ranges::stable_sort(points, std::greater{}, &BodyPoint::weight);
    points.resize(std::min(points.size(), options.most_points));
    const float faint = points.empty() ? 0 : options.faint_corner_share * points.front().weight;
    std::erase_if(points, [&](const BodyPoint& point) { return point.weight < faint; });
    return points;
}

void track_backwards(std::vector<BodyPoint>& points, const cv::Mat& now, const cv::Mat& before,
                     const PoseMotionOptions& options) {
    std::vector<cv::Point2f> from;
    std::ranges::transform(points, std::back_inserter(from), &BodyPoint::place);
    std::vector<cv::Point2f> to;
    std::vector<uchar> is_tracked;
    cv::calcOpticalFlowPyrLK(
        contrast_normalised(now, options), contrast_normalised(before, options), from, to, is_tracked, cv::noArray(),
        {kFlowWindow, kFlowWindow}, 2,
        {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, options.flow_iterations, options.flow_tolerance});
    for (size_t i = 0; i < points.size(); ++i) {
        points[i].flow = {to[i].x - from[i].x, to[i].y - from[i].y};
        points[i].is_tracked = is_tracked[i] != 0;
    }
}

/// A shift, and a small turn and zoom about a centre.
struct Similarity {
    Complex shift{};
    Complex centre{};
    Complex turn_and_zoom{};

    static Complex position(const BodyPoint& point) {
        return {static_cast<float>(point.place.x), static_cast<float>(point.place.y)};
    }
    [[nodiscard]] Complex at(const BodyPoint& point) const {
        return shift + turn_and_zoom * (position(point) - centre);
    }
    /// `if_lost` stands in for a point that could not be tracked.
    [[nodiscard]] float residual(const BodyPoint& point, float if_lost) const {
        return point.is_tracked ? std::sqrt(std::norm(point.flow - at(point))) : if_lost;
    }
};

/// Iteratively reweighted least squares from the median shift, so that points under an effect are outliers.
Similarity fit_similarity(const std::vector<BodyPoint>& points, const PoseMotionOptions& options) {
    std::vector<float> values(points.size());
    const auto quantile_of = [&](auto&& read, float share) {
        std::ranges::transform(points, values.begin(), read);
        return weighted_quantile(values, points, share);
    };
    Similarity motion{{quantile_of([](const BodyPoint& p) { return p.flow.real(); }, 0.5F),
                       quantile_of([](const BodyPoint& p) { return p.flow.imag(); }, 0.5F)}};
    for (int round = 0; round < options.fit_rounds; ++round) {
        const float spread =
            quantile_of([&](const BodyPoint& p) { return motion.residual(p, options.coarsest_motion); },
                        options.scale_quantile) +
            options.least_scale;
        float total = 0;
        motion = {};
        for (size_t i = 0; i < points.size(); ++i) {
            const float outlyingness = 1 + values[i] * values[i] / (spread * spread);
            values[i] = (points[i].is_tracked ? points[i].weight / (outlyingness * outlyingness) : 0) + 1e-9F;
            total += values[i];
            motion.shift += values[i] * points[i].flow;
            motion.centre += values[i] * Similarity::position(points[i]);
        }
        motion.shift /= total;
        motion.centre /= total;
        Complex turn{};
        float inertia = 1e-9F;
        for (size_t i = 0; i < points.size(); ++i) {
            const Complex arm = Similarity::position(points[i]) - motion.centre;
            turn += values[i] * std::conj(arm) * (points[i].flow - motion.shift);
            inertia += values[i] * std::norm(arm);
        }
        turn /= inertia;
        motion.turn_and_zoom = turn * std::min(1.0F, options.most_turn_or_zoom / (std::abs(turn) + 1e-9F));
    }
    return motion;
}

/// The shift that would explain how much a point's patch differs from the one that `flow` leads to. The patch is far
/// smaller than the flow's window, so it can tell that a point stood still beside an effect that drags the flow along.
float photometric_shift(const cv::Mat& now, const cv::Mat& before, cv::Point place, Complex flow,
                        const PoseMotionOptions& options) {
    const cv::Point whole(cvFloor(flow.real()), cvFloor(flow.imag()));
    const cv::Point there = place + whole;
    constexpr int kMargin = kPatchReach + 1;
    if (!cv::Rect(kMargin, kMargin, before.cols - 2 * kMargin, before.rows - 2 * kMargin).contains(there))
        return options.coarsest_motion;
    const float right = flow.real() - static_cast<float>(whole.x);
    const float down = flow.imag() - static_cast<float>(whole.y);
    float error = 0;
    float slope = 1e-3F;
    for (int dy = -kPatchReach; dy <= kPatchReach; ++dy) {
        const float* upper = before.ptr<float>(there.y + dy) + there.x;
        const float* lower = before.ptr<float>(there.y + dy + 1) + there.x;
        const float* seen = now.ptr<float>(place.y + dy) + place.x;
        const auto stride = static_cast<std::ptrdiff_t>(now.step1());
        for (int dx = -kPatchReach; dx <= kPatchReach; ++dx) {
            const float was = (1 - down) * (upper[dx] + right * (upper[dx + 1] - upper[dx])) +
                              down * (lower[dx] + right * (lower[dx + 1] - lower[dx]));
            const float across = (seen[dx + 1] - seen[dx - 1]) / 2;
            const float along = (seen[dx + stride] - seen[dx - stride]) / 2;
            error += (seen[dx] - was) * (seen[dx] - was);
            slope += (across * across + along * along) / 2;
        }
    }
    const float distance = std::sqrt(error / slope);
    return distance < options.linear_range ? distance : options.coarsest_motion;
}

float geometric_mean(const std::vector<float>& values, const std::vector<BodyPoint>& points) {
    float sum = 0;
    float total = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        sum += points[i].weight * std::log(values[i]);
        total += points[i].weight;
    }
    return std::exp(sum / total);
}

}  // namespace

void measure_pose_motion(const WorkingFrame& now, const WorkingFrame& before, const Detection& subject,
                         SubjectChange& change, const PoseMotionOptions& options) {
    cv::Mat weights = body_weights(subject, options);
    const cv::Rect body = box_round(weights > options.faint_weight);
    if (body.empty()) return;
    const cv::Rect part =
        (body - cv::Point(options.room, options.room) + cv::Size(2 * options.room, 2 * options.room)) &
        cv::Rect({}, weights.size());
    weights = resized(weights(part), part.size() * 2);

    const cv::Mat patch = smoothed(now, part + subject.area.tl());
    std::vector<BodyPoint> points = pick_points(patch, weights, options);
    if (points.size() < options.least_points) return;
    const cv::Mat patch_before = smoothed(before, part + subject.area.tl());
    track_backwards(points, patch, patch_before, options);

    // A smaller subject counts as this tall too: the noise that a picture leaves is in pixels, not in heights.
    const auto height = static_cast<float>(kWorkingHeight);
    change.pose_motion = INFINITY;
    // An effect over most of the body can capture the fit, so standing quite still is always tried too.
    for (const Similarity& motion : {fit_similarity(points, options), Similarity{}}) {
        std::vector<float> residuals;
        for (const BodyPoint& point : points) {
            const float residual =
                std::min(motion.residual(point, options.coarsest_motion),
                         photometric_shift(patch, patch_before, point.place, motion.at(point), options));
            residuals.push_back(std::clamp(residual, options.finest_motion, options.coarsest_motion) / height);
        }
        change.pose_motion = std::min(change.pose_motion, geometric_mean(residuals, points));
    }
}

}  // namespace framewise
