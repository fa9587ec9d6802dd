#include "extract/stop/cell_motion.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <opencv2/core/hal/intrin.hpp>
#include <opencv2/imgproc.hpp>

#include "core/signals/stop_series.h"

namespace framewise {
namespace {

constexpr int kCellArea = kCellPixels * kCellPixels;
/// Pixels of the half-size plane that are searched each way. A shake is within it, and a blow need not be.
constexpr int kHalfReach = 4;
/// Pixels: that, a pixel of refinement, one for slopes and one for interpolation.
constexpr int kMatchMargin = 2 * kHalfReach + 4;

cv::Mat with_margin(const cv::Mat& plane) {
    cv::Mat padded;
    cv::copyMakeBorder(plane, padded, kMatchMargin, kMatchMargin, kMatchMargin, kMatchMargin,
                       cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return padded(cv::Rect({kMatchMargin, kMatchMargin}, plane.size()));
}

/// The point may be in the margin.
const uchar* pixel_at(const cv::Mat& plane, cv::Point point) {
    return plane.data + point.y * static_cast<std::ptrdiff_t>(plane.step) + point.x;
}

/// Of the shifts within `reach` of `about`, and of none, the one with the least sum of absolute differences.
cv::Point best_shift(const cv::Mat& now, const cv::Mat& before, cv::Point corner, cv::Point about, int reach) {
    constexpr unsigned kNoise = kCellArea / 2;  // Half a level a pixel.
    constexpr unsigned kCostAPixel = 6;         // Of shift, so that a flat cell or a straight edge stays put.
    const auto step = static_cast<std::ptrdiff_t>(now.step);
    const auto two_rows = [step](const uchar* first, size_t pair) {
        const uchar* row = first + static_cast<std::ptrdiff_t>(2 * pair) * step;
        return cv::v_load_halves(row, row + step);
    };
    std::array<cv::v_uint8x16, kCellPixels / 2> cell;
    for (size_t pair = 0; pair < cell.size(); ++pair) cell[pair] = two_rows(pixel_at(now, corner), pair);
    const auto cost_of = [&](cv::Point shift) {
        const uchar* first = pixel_at(before, corner + shift);
        auto cost = kCostAPixel * static_cast<unsigned>(std::abs(shift.x) + std::abs(shift.y));
        for (size_t pair = 0; pair < cell.size(); ++pair) cost += cv::v_reduce_sad(cell[pair], two_rows(first, pair));
        return cost;
    };
    cv::Point best;
    unsigned least = cost_of(best);
    for (int y = about.y - reach; y <= about.y + reach && least > kNoise; ++y) {
        for (int x = about.x - reach; x <= about.x + reach; ++x) {
            const unsigned cost = cost_of({x, y});
            if (cost >= least) continue;
            least = cost;
            best = {x, y};
        }
    }
    return best;
}

using CellValues = std::array<std::int16_t, kCellArea>;

float dot(const CellValues& a, const CellValues& b) {
    int sum = 0;
    for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return static_cast<float>(sum);
}

/// Fits the change as a shift along the slopes, a change of contrast and a change of brightness.
CellMotion refine(const cv::Mat& now, const cv::Mat& before, cv::Point corner, cv::Point shift) {
    constexpr float kSlopeUnit = 4;         // A slope below is over two pixels, and of two pictures.
    constexpr float kFlatSlopes = 1500;     // Added to the squared slopes, so that noise gives no shift.
    constexpr float kContrastCost = 1.15F;  // Or anything that covers a cell would pass for a loss of contrast.
    enum : std::uint8_t { kAcross, kDown, kLevel, kDifference };
    alignas(16) std::array<CellValues, 4> terms;
    const auto step = static_cast<std::ptrdiff_t>(now.step);
    const uchar* a = pixel_at(now, corner);
    const uchar* b = pixel_at(before, corner + shift);
    const auto load = [](const uchar* row) { return cv::v_reinterpret_as_s16(cv::v_load_expand(row)); };
    const auto both = [&](std::ptrdiff_t offset) { return cv::v_add_wrap(load(a + offset), load(b + offset)); };
    for (size_t i = 0; i < kCellArea; i += kCellPixels, a += step, b += step) {
        cv::v_store(&terms[kAcross][i], cv::v_sub_wrap(both(1), both(-1)));
        cv::v_store(&terms[kDown][i], cv::v_sub_wrap(both(step), both(-step)));
        cv::v_store(&terms[kLevel][i], both(0));
        cv::v_store(&terms[kDifference][i], cv::v_sub_wrap(load(a), load(b)));
    }
    std::array<float, 4> sums{};
    for (size_t i = 0; i < terms.size(); ++i) {
        std::int16_t sum = 0;  // Slopes cancel along a line, so every sum fits.
        for (const std::int16_t value : terms[i]) sum = static_cast<std::int16_t>(sum + value);
        sums[i] = sum;
    }
    const auto cross = [&](size_t i, size_t j) { return dot(terms[i], terms[j]) - sums[i] * sums[j] / kCellArea; };
    const float xx = cross(kAcross, kAcross);
    const float yy = cross(kDown, kDown);
    CellMotion motion{shift, cv::Point2f(xx, yy) / (kSlopeUnit * kSlopeUnit * kCellArea)};
    const float change = cross(kDifference, kDifference);
    if (change <= 0) return motion;

    const float xy = cross(kAcross, kDown);
    const float xl = cross(kAcross, kLevel);
    const float yl = cross(kDown, kLevel);
    const cv::Matx33f normal(xx + kFlatSlopes, xy, xl, xy, yy + kFlatSlopes, yl, xl, yl,
                             kContrastCost * cross(kLevel, kLevel) + kFlatSlopes);
    const cv::Vec3f right(cross(kAcross, kDifference), cross(kDown, kDifference), cross(kLevel, kDifference));
    const cv::Vec3f fitted = normal.solve(right, cv::DECOMP_LU);
    const auto within_a_pixel = [](float part) { return std::clamp(part * kSlopeUnit, -1.0F, 1.0F); };
    motion.shift += cv::Point2f(within_a_pixel(fitted[0]), within_a_pixel(fitted[1]));
    motion.residual = std::sqrt(std::max(change - fitted.dot(right), 0.0F) / kCellArea);
    return motion;
}

float median_shift(const std::vector<CellMotion>& cells, float cv::Point2f::* axis) {
    constexpr int kBinsAPixel = 16;
    constexpr int kMiddle = (2 * kHalfReach + 2) * kBinsAPixel;
    constexpr float kStillShare = 0.02F;  // Of the cells, as votes for none: before a blank wall only fighters vote.
    std::array<float, 2 * kMiddle + 1> votes{};
    votes[kMiddle] = kStillShare * static_cast<float>(cells.size());
    for (const CellMotion& cell : cells) {
        const float sharpness = cell.sharpness.*axis;
        const int bin = kMiddle + cvRound(cell.shift.*axis * kBinsAPixel);
        votes[static_cast<size_t>(bin)] += sharpness / (sharpness + 2 + 8 * cell.residual * cell.residual);
    }
    std::partial_sum(votes.begin(), votes.end(), votes.begin());
    return static_cast<float>(std::ranges::lower_bound(votes, votes.back() / 2) - votes.begin() - kMiddle) /
           kBinsAPixel;
}

}  // namespace

MatchedPicture::MatchedPicture(const cv::Mat& brightness) {
    cv::Mat plane;
    cv::GaussianBlur(brightness, plane, {3, 3}, 0, 0, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    smooth = with_margin(plane);
    cv::resize(smooth, plane, smooth.size() / 2, 0, 0, cv::INTER_AREA);
    half = with_margin(plane);
}

std::vector<CellMotion> cell_motions(const MatchedPicture& now, const MatchedPicture& before) {
    const cv::Size cells = now.smooth.size() / kCellPixels;
    std::vector<CellMotion> motions(static_cast<size_t>(cells.area()));
    for (int row = 0; row < cells.height; row += 2) {
        for (int column = 0; column < cells.width; column += 2) {
            const cv::Point first(column, row);
            const cv::Point rough = 2 * best_shift(now.half, before.half, first * kCellPixels / 2, {}, kHalfReach);
            for (const cv::Point cell : {first, {column + 1, row}, {column, row + 1}, {column + 1, row + 1}}) {
                const cv::Point corner = cell * kCellPixels;
                const int number = cell.y * cells.width + cell.x;
                motions[static_cast<size_t>(number)] =
                    refine(now.smooth, before.smooth, corner, best_shift(now.smooth, before.smooth, corner, rough, 1));
            }
        }
    }
    return motions;
}

cv::Point2f camera_shift(const std::vector<CellMotion>& cells) {
    return {median_shift(cells, &cv::Point2f::x), median_shift(cells, &cv::Point2f::y)};
}

cv::Mat shifted(const MatchedPicture& picture, cv::Point2f shift) {
    if (shift == cv::Point2f()) return picture.smooth;
    const cv::Point whole(cvFloor(shift.x), cvFloor(shift.y));
    const cv::Point part = (shift - cv::Point2f(whole)) * 16;
    const auto share = [](int across, int down) { return static_cast<std::uint16_t>(across * down); };
    const std::array shares{share(16 - part.x, 16 - part.y), share(part.x, 16 - part.y), share(16 - part.x, part.y),
                            share(part.x, part.y)};
    cv::Mat moved(picture.smooth.size(), CV_8U);
    for (int y = 0; y < moved.rows; ++y) {
        const uchar* upper = pixel_at(picture.smooth, whole + cv::Point(0, y));
        const uchar* lower = pixel_at(picture.smooth, whole + cv::Point(0, y + 1));
        uchar* to = moved.ptr(y);
        for (int x = 0, columns = moved.cols; x < columns; ++x) {
            const auto sum = static_cast<std::uint16_t>(upper[x] * shares[0] + upper[x + 1] * shares[1] +
                                                        lower[x] * shares[2] + lower[x + 1] * shares[3] + 128);
            to[x] = static_cast<uchar>(sum >> 8);
        }
    }
    return moved;
}

}  // namespace framewise
