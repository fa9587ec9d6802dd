#include "extract/subject/pose_motion.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace framewise {
namespace {

// Lengths here are in working pixels.
constexpr int kCellSide = 6;  // At most one point a cell, so that they spread over the body.
constexpr size_t kMostPoints = 80;
constexpr size_t kLeastPoints = 4;
constexpr int kFlowWindow = 9;
constexpr int kPatchReach = 2;
constexpr float kFinestMotion = 0.03F;     // Below this, compression noise is all there is.
constexpr float kCoarsestMotion = 6;       // Beyond this, a point is simply somewhere else.
constexpr float kMostTurnOrZoom = 0.012F;  // In a frame. A camera stays under it; a swinging body does not.

using Complex = std::complex<float>;

struct BodyPoint {
    cv::Point place;
    float weight = 0;
    Complex flow{};
    bool followed = false;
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
cv::Mat flattened(const cv::Mat& patch) {
    constexpr float kFaintContrast = 4;
    cv::Mat detail = patch - local_mean(patch, kFlowWindow);
    cv::Mat contrast;
    cv::sqrt(local_mean(detail.mul(detail), kFlowWindow), contrast);
    cv::divide(detail, contrast + kFaintContrast, detail);
    cv::Mat result;
    detail.convertTo(result, CV_8U, 48, 128);
    return result;
}

/// The mask, fading towards the edge of where a body can reach.
cv::Mat body_weights(const Sighting& subject) {
    cv::Mat weights;
    subject.mask.convertTo(weights, CV_32F, 1.0 / 255);
    weights = local_mean(weights, 3);
    const cv::Point centre = subject.centre - subject.area.tl();
    for (int row = 0; row < weights.rows; ++row) {
        const double y = (row - centre.y) / (0.58 * subject.height);
        for (int column = 0; column < weights.cols; ++column) {
            const double x = (column - centre.x) / (0.6 * subject.width);
            weights.at<float>(row, column) *= static_cast<float>(std::clamp(2 - 1.5 * (x * x + y * y), 0.0, 1.0));
        }
    }
    return weights;
}

/// The slope in the direction where there is least of it, which is large only at a corner.
cv::Mat cornerness(const cv::Mat& patch) {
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

std::vector<BodyPoint> pick_points(const cv::Mat& patch, const cv::Mat& weights) {
    constexpr float kSharpEnough = 6;  // A sharper corner is no surer, and would crowd out the rest.
    const cv::Mat corners = cornerness(patch);
    std::vector<BodyPoint> points;
    constexpr int kMargin = kPatchReach + 1;
    for (int top = kMargin; top + kCellSide + kMargin <= patch.rows; top += kCellSide) {
        for (int left = kMargin; left + kCellSide + kMargin <= patch.cols; left += kCellSide) {
            BodyPoint best;
            for (int y = top; y < top + kCellSide; ++y) {
                const auto* corner = corners.ptr<float>(y);
                const auto* weight = weights.ptr<float>(y);
                for (int x = left; x < left + kCellSide; ++x) {
                    const float merit = weight[x] * (std::min(corner[x], kSharpEnough) + corner[x] / 1000);
                    if (merit > best.weight) best = {{x, y}, merit};
                }
            }
            if (best.weight > 0) points.push_back(best);
        }
    }
    std::ranges::stable_sort(points, std::greater{}, &BodyPoint::weight);
    points.resize(std::min(points.size(), kMostPoints));
    const float faint = points.empty() ? 0 : 0.15F * points.front().weight;
    std::erase_if(points, [&](const BodyPoint& point) { return point.weight < faint; });
    return points;
}

void follow_back(std::vector<BodyPoint>& points, const cv::Mat& now, const cv::Mat& before) {
    std::vector<cv::Point2f> from;
    std::ranges::transform(points, std::back_inserter(from), &BodyPoint::place);
    std::vector<cv::Point2f> to;
    std::vector<uchar> followed;
    cv::calcOpticalFlowPyrLK(flattened(now), flattened(before), from, to, followed, cv::noArray(),
                             {kFlowWindow, kFlowWindow}, 2,
                             {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 10, 0.01});
    for (size_t i = 0; i < points.size(); ++i) {
        points[i].flow = {to[i].x - from[i].x, to[i].y - from[i].y};
        points[i].followed = followed[i] != 0;
    }
}

/// A shift, and a small turn and zoom about a centre.
struct RigidMotion {
    Complex shift{};
    Complex centre{};
    Complex turn_and_zoom{};

    static Complex position(const BodyPoint& point) {
        return {static_cast<float>(point.place.x), static_cast<float>(point.place.y)};
    }
    [[nodiscard]] Complex at(const BodyPoint& point) const {
        return shift + turn_and_zoom * (position(point) - centre);
    }
    [[nodiscard]] float stray(const BodyPoint& point) const {
        return point.followed ? std::sqrt(std::norm(point.flow - at(point))) : kCoarsestMotion;
    }
};

/// Reweighted least squares from the median shift, so that the points under an effect have no say.
RigidMotion fit_rigid_motion(const std::vector<BodyPoint>& points) {
    std::vector<float> values(points.size());
    const auto quantile_of = [&](auto&& read, float share) {
        std::ranges::transform(points, values.begin(), read);
        return weighted_quantile(values, points, share);
    };
    RigidMotion motion{{quantile_of([](const BodyPoint& p) { return p.flow.real(); }, 0.5F),
                        quantile_of([](const BodyPoint& p) { return p.flow.imag(); }, 0.5F)}};
    for (int round = 0; round < 3; ++round) {
        const float spread = quantile_of([&](const BodyPoint& p) { return motion.stray(p); }, 0.4F) + 0.02F;
        float total = 0;
        motion = {};
        for (size_t i = 0; i < points.size(); ++i) {
            const float doubt = 1 + values[i] * values[i] / (spread * spread);
            values[i] = (points[i].followed ? points[i].weight / (doubt * doubt) : 0) + 1e-9F;
            total += values[i];
            motion.shift += values[i] * points[i].flow;
            motion.centre += values[i] * RigidMotion::position(points[i]);
        }
        motion.shift /= total;
        motion.centre /= total;
        Complex turn{};
        float inertia = 1e-9F;
        for (size_t i = 0; i < points.size(); ++i) {
            const Complex arm = RigidMotion::position(points[i]) - motion.centre;
            turn += values[i] * std::conj(arm) * (points[i].flow - motion.shift);
            inertia += values[i] * std::norm(arm);
        }
        turn /= inertia;
        motion.turn_and_zoom = turn * std::min(1.0F, kMostTurnOrZoom / (std::abs(turn) + 1e-9F));
    }
    return motion;
}

/// How far a point must have moved to differ this much from where `flow` puts it. Its patch is far smaller than the
/// flow's window, so it can tell that a point stood still right beside an effect that drags the flow along.
float mismatch(const cv::Mat& now, const cv::Mat& before, cv::Point place, Complex flow) {
    const cv::Point whole(cvFloor(flow.real()), cvFloor(flow.imag()));
    const cv::Point there = place + whole;
    constexpr int kMargin = kPatchReach + 1;
    if (!cv::Rect(kMargin, kMargin, before.cols - 2 * kMargin, before.rows - 2 * kMargin).contains(there))
        return kCoarsestMotion;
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
    // A difference stops growing once the patch has moved off itself, so only a small one is a distance.
    constexpr float kLinearRange = 0.5F;
    return distance < kLinearRange ? distance : kCoarsestMotion;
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

void measure_pose_motion(const WorkingFrame& now, const WorkingFrame& before, const Sighting& subject,
                         SubjectChange& change) {
    // Only as much of the picture as holds the body, with room for a limb to have come from somewhere.
    constexpr int kRoom = 7;
    constexpr double kFaintWeight = 0.15;
    cv::Mat weights = body_weights(subject);
    const cv::Rect body = box_round(weights > kFaintWeight);
    if (body.empty()) return;
    const cv::Rect part =
        (body - cv::Point(kRoom, kRoom) + cv::Size(2 * kRoom, 2 * kRoom)) & cv::Rect({}, weights.size());
    weights = resized(weights(part), part.size() * 2);

    const cv::Mat patch = smoothed(now, part + subject.area.tl());
    std::vector<BodyPoint> points = pick_points(patch, weights);
    if (points.size() < kLeastPoints) return;
    const cv::Mat patch_before = smoothed(before, part + subject.area.tl());
    follow_back(points, patch, patch_before);

    // A smaller subject counts as this tall too: the noise that a picture leaves is in pixels, not in heights.
    const auto height = static_cast<float>(kWorkingHeight);
    change.pose_motion = INFINITY;
    // An effect over most of the body can capture the fit, so standing quite still is always tried too.
    for (const RigidMotion& motion : {fit_rigid_motion(points), RigidMotion{}}) {
        std::vector<float> strays;
        for (const BodyPoint& point : points) {
            const float stray =
                std::min(motion.stray(point), mismatch(patch, patch_before, point.place, motion.at(point)));
            strays.push_back(std::clamp(stray, kFinestMotion, kCoarsestMotion) / height);
        }
        if (const float mean = geometric_mean(strays, points); mean < change.pose_motion) {
            change.pose_motion = mean;
            change.stillest_motion = weighted_quantile(strays, points, 0.25F);
        }
    }
}

}  // namespace framewise
