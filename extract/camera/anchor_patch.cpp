#include "extract/camera/anchor_patch.h"

#include <numeric>

namespace framewise {

bool AnchorPatch::sample(const cv::Mat& grey, cv::Point2f centre, const cv::Matx22f& warp, Samples& samples) {
    const float wide = kReach * (std::abs(warp(0, 0)) + std::abs(warp(0, 1)));
    const float tall = kReach * (std::abs(warp(1, 0)) + std::abs(warp(1, 1)));
    const bool is_inside = centre.x > wide && centre.y > tall && centre.x + wide + 2 < static_cast<float>(grey.cols) &&
                           centre.y + tall + 2 < static_cast<float>(grey.rows);
    if (!is_inside) return false;
    float sum = 0;
    for (size_t row = 0; row < kSide; ++row) {
        cv::Point2f place = centre + warp * cv::Point2f(-kReach, static_cast<float>(row) - kReach);
        for (size_t column = 0; column < kSide; ++column, place += cv::Point2f(warp(0, 0), warp(1, 0))) {
            const cv::Point whole(static_cast<int>(place.x), static_cast<int>(place.y));
            const cv::Point2f part = place - cv::Point2f(whole);
            const auto between = [&](const uchar* pixel) {
                return static_cast<float>(pixel[0]) + part.x * static_cast<float>(pixel[1] - pixel[0]);
            };
            const float upper = between(grey.ptr(whole.y) + whole.x);
            sum += samples[row * kSide + column] = upper + part.y * (between(grey.ptr(whole.y + 1) + whole.x) - upper);
        }
    }
    for (float& level : samples) level -= sum / (kSide * kSide);
    return true;
}

AnchorPatch::AnchorPatch(const cv::Mat& grey, cv::Point2f centre, const AnchorPatchOptions& options) {
    if (!sample(grey, centre, warp_, levels_)) return;
    cv::Matx66f hessian = cv::Matx66f::diag(cv::Vec6f(0, 0, 1, 1, 1, 1) * options.warp_damping);
    for (size_t row = 1; row + 1 < kSide; ++row) {
        for (size_t column = 1; column + 1 < kSide; ++column) {
            const size_t i = row * kSide + column;
            const float gx = across_[i] = (levels_[i + 1] - levels_[i - 1]) / 2;
            const float gy = down_[i] = (levels_[i + kSide] - levels_[i - kSide]) / 2;
            const float x = static_cast<float>(column) - kReach;
            const float y = static_cast<float>(row) - kReach;
            const cv::Vec6f slope(gx, gy, gx * x, gx * y, gy * x, gy * y);
            hessian += slope * slope.t();
        }
    }
    const float spread = std::hypot(hessian(0, 0) - hessian(1, 1), 2 * hessian(0, 1));
    contrast_ = std::sqrt(std::max(hessian(0, 0) + hessian(1, 1) - spread, 0.0F) / 2) / (kSide - 2);
    inverse_hessian_ = hessian.inv(cv::DECOMP_CHOLESKY);
}

/// Inverse compositional Lucas-Kanade, so that the Hessian is the patch's own and is inverted once.
std::optional<cv::Point2f> AnchorPatch::find(const cv::Mat& grey, cv::Point2f guess,
                                             const AnchorPatchOptions& options) {
    if (contrast_ == 0) return std::nullopt;
    cv::Point2f centre = guess;
    Samples seen;
    for (int iteration = 0; iteration < options.iterations; ++iteration) {
        if (!sample(grey, centre, warp_, seen)) return std::nullopt;
        cv::Vec6f sums;
        for (size_t row = 1; row + 1 < kSide; ++row) {
            const float y = static_cast<float>(row) - kReach;
            for (size_t column = 1; column + 1 < kSide; ++column) {
                const size_t i = row * kSide + column;
                const float gx = across_[i] * (seen[i] - levels_[i]);
                const float gy = down_[i] * (seen[i] - levels_[i]);
                const float x = static_cast<float>(column) - kReach;
                sums += cv::Vec6f(gx, gy, gx * x, gx * y, gy * x, gy * y);
            }
        }
        const cv::Vec6f step = inverse_hessian_ * sums;
        warp_ = warp_ * cv::Matx22f(1 + step[2], step[3], step[4], 1 + step[5]).inv();
        centre -= warp_ * cv::Point2f(step[0], step[1]);
        if (std::abs(step[0]) + std::abs(step[1]) < options.tolerance) break;
    }
    const auto product = [](const Samples& a, const Samples& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
    };
    const double growth = cv::determinant(warp_);
    const bool matches =
        product(seen, levels_) > options.least_correlation * std::sqrt(product(seen, seen) * product(levels_, levels_));
    if (matches && cv::norm(centre - guess) < options.most_correction && growth < options.most_growth &&
        growth * options.most_growth > 1)
        return centre;
    return std::nullopt;
}

}  // namespace framewise
