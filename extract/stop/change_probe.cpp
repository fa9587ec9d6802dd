#include "extract/stop/change_probe.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace framewise {
namespace {

using Pixels = ChangeProbe::Pixels;
using CellPast = ChangeProbe::CellPast;

/// A quarter of a level of mean change is the first octave.
constexpr float kChangeGain = 4;

/// About 16 log2(1 + |value|), with its sign: a float's own bits are that, and are the same on every processor.
std::int8_t octaves(float value) {
    const int steps = std::min((std::bit_cast<int>(1 + std::abs(value)) - std::bit_cast<int>(1.0F)) >> 19, 127);
    return static_cast<std::int8_t>(value < 0 ? -steps : steps);
}

template <int Side>
void copy_square(const cv::Mat& plane, cv::Point cell, uchar* to) {
    for (int y = 0; y < Side; ++y, to += Side) std::memcpy(to, plane.ptr(cell.y * Side + y, cell.x * Side), Side);
}

Pixels pixels_of(const cv::Mat& plane, cv::Point cell) {
    Pixels pixels;
    copy_square<kCellPixels>(plane, cell, pixels.data());
    return pixels;
}

uchar excess(uchar a, uchar b) {
    return static_cast<uchar>(std::max(a, b) - b);
}

uchar apart(uchar a, uchar b) {
    return static_cast<uchar>(std::max(a, b) - std::min(a, b));
}

/// What is left of `a` above twice `b`, and above noise.
uchar clear_excess(uchar a, uchar b) {
    return excess(excess(excess(a, b), b), 2);
}

template <size_t Count = sizeof(Pixels), typename Value>
float mean_of(Value value) {
    std::uint16_t sum = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < Count; ++i) sum = static_cast<std::uint16_t>(sum + value(i));
    return static_cast<float>(sum) / Count;
}

struct CellNow {
    Pixels sharp;
    Pixels smooth;
    Pixels diagonal;  ///< `smooth`, a pixel down and across.
    Pixels steadied;  ///< The picture before, after the camera's motion.
    decltype(CellPast::colour) colour;
};

void measure_pixels(const CellNow& now, CellPast& past, std::int8_t* signals) {
    constexpr uchar kBright = 170;
    constexpr size_t kColours = sizeof(now.colour);
    Pixels change;
    for (size_t i = 0; i < change.size(); ++i) change[i] = apart(now.smooth[i], now.steadied[i]);
    const auto put = [&](CellSignal signal, auto value) { signals[signal] = octaves(kChangeGain * mean_of(value)); };
    put(kChange, [&](size_t i) { return apart(now.sharp[i], past.sharp[i]); });
    put(kSteadiedChange, [&](size_t i) { return change[i]; });
    put(kChangeOverTwo, [&](size_t i) { return apart(now.smooth[i], past.older[i]); });
    put(kFroze, [&](size_t i) { return clear_excess(past.change[i], change[i]); });
    put(kThawed, [&](size_t i) { return clear_excess(change[i], past.change[i]); });
    put(kHeldEdges, [&](size_t i) {
        return clear_excess(std::min(apart(now.smooth[i], now.diagonal[i]), past.lately[i]), change[i]);
    });
    put(kReturned, [&](size_t i) {
        return clear_excess(apart(now.smooth[i], past.before[i]), apart(now.smooth[i], past.older[i]));
    });
    put(kGlare, [&](size_t i) {
        return std::min(excess(now.smooth[i], std::max(now.steadied[i], past.older[i])),
                        excess(now.smooth[i], kBright));
    });
    const float brightness = mean_of([&](size_t i) { return now.smooth[i]; });
    signals[kBrightening] = octaves((brightness - mean_of([&](size_t i) { return now.steadied[i]; })) / 2);
    signals[kBrightness] = static_cast<std::int8_t>((brightness - 128) / 4);
    signals[kSaturation] = octaves(mean_of<kColours>([&](size_t i) { return apart(now.colour[i], 128); }) / 8);
    signals[kColourChange] =
        octaves(kChangeGain * mean_of<kColours>([&](size_t i) { return apart(now.colour[i], past.colour[i]); }));

    for (size_t i = 0; i < change.size(); ++i)
        past.lately[i] = std::max(change[i], excess(past.lately[i], static_cast<uchar>(past.lately[i] / 16 + 1)));
    past.older = past.before;
    past.before = now.smooth;
    past.sharp = now.sharp;
    past.change = change;
    past.colour = now.colour;
}

void put_motion(const CellMotion& motion, cv::Point2f camera, std::int8_t* signals) {
    constexpr float kShiftGain = 6;
    // Where a cell is flat its shift is unknown, which is not the same as moving against the camera.
    const auto own = [](float shift, float sharpness) {
        return octaves(kShiftGain * shift * sharpness / (sharpness + 1));
    };
    signals[kDeformation] = octaves(kChangeGain * motion.residual);
    signals[kOwnMotionX] = own(motion.shift.x - camera.x, motion.sharpness.x);
    signals[kOwnMotionY] = own(motion.shift.y - camera.y, motion.sharpness.y);
    signals[kCameraX] = octaves(kShiftGain * camera.x);
    signals[kCameraY] = octaves(kShiftGain * camera.y);
    signals[kTexture] = octaves(std::sqrt(std::max(motion.sharpness.x + motion.sharpness.y, 0.0F)));
}

}  // namespace

cv::Size grid_picture_size(cv::Size picture, double enlargement) {
    constexpr double kArea = 432 * 240;
    constexpr int kStep = 2 * kCellPixels;
    constexpr int kLeastSteps = 4;  // The network halves the grid three times.
    const double scale = enlargement * std::sqrt(kArea / picture.area()) / kStep;
    return cv::Size(std::max(cvRound(picture.width * scale), kLeastSteps),
                    std::max(cvRound(picture.height * scale), kLeastSteps)) *
           kStep;
}

ChangeGrid ChangeProbe::watch(const Picture& picture) {
    const MatchedPicture matched(picture.y);
    const cv::Size size = picture.y.size() / kCellPixels;
    const bool is_first = cells_.empty();
    if (is_first) {
        before_ = matched;
        cells_.resize(static_cast<size_t>(size.area()));
    }
    const std::vector<CellMotion> motions = cell_motions(matched, before_);
    const cv::Point2f camera = camera_shift(motions);
    const cv::Mat steadied = shifted(before_, camera);
    const cv::Mat diagonal = cv::Mat(matched.smooth).adjustROI(-1, 1, -1, 1);
    ChangeGrid grid{size.height, size.width, std::vector<std::int8_t>(cells_.size() * kCellSignals)};
    for (size_t i = 0; i < cells_.size(); ++i) {
        const cv::Point cell(static_cast<int>(i) % size.width, static_cast<int>(i) / size.width);
        CellNow now{pixels_of(picture.y, cell),
                    pixels_of(matched.smooth, cell),
                    pixels_of(diagonal, cell),
                    pixels_of(steadied, cell),
                    {}};
        copy_square<kCellPixels / 2>(picture.u, cell, now.colour.data());
        copy_square<kCellPixels / 2>(picture.v, cell, now.colour.data() + now.colour.size() / 2);
        if (is_first) cells_[i] = {now.sharp, now.smooth, now.smooth, {}, {}, now.colour};
        measure_pixels(now, cells_[i], &grid.signals[i * kCellSignals]);
        put_motion(motions[i], camera, &grid.signals[i * kCellSignals]);
    }
    before_ = matched;
    return grid;
}

float levels_of_change(std::int8_t signal) {
    return (std::bit_cast<float>(std::bit_cast<int>(1.0F) + signal * (1 << 19)) - 1) / kChangeGain;
}

}  // namespace framewise
