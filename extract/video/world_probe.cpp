#include "extract/video/world_probe.h"

#include <algorithm>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"
#include "extract/video/picture.h"

namespace framewise {
namespace {

/// Each block is matched nearby in the picture before by normalised cross-correlation, so that a pan or a flash
/// changes little. The median block decides, which ignores a HUD that outlasts a cut. A mostly blank picture gives 0.
float unlikeness_of(const cv::Mat& now, const cv::Mat& before, const WorldProbeOptions& options) {
    constexpr int kColumns = 4;
    constexpr int kRows = 3;
    const cv::Size block(now.cols / kColumns, now.rows / kRows);
    const auto is_blank = [&](const cv::Mat& part) {
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(part, mean, deviation);
        return deviation[0] < options.blank;
    };
    std::vector<double> likenesses;
    for (int number = 0; number < kColumns * kRows; ++number) {
        const cv::Rect area({number % kColumns * block.width, number / kColumns * block.height}, block);
        if (is_blank(now(area)) || is_blank(before(area))) continue;
        const cv::Rect nearby = (area - cv::Point(block / 4) + block / 2) & cv::Rect({}, before.size());
        cv::Mat matches;
        cv::matchTemplate(before(nearby), now(area), matches, cv::TM_CCOEFF_NORMED);
        cv::minMaxLoc(matches, nullptr, &likenesses.emplace_back());
    }
    return likenesses.size() < kRows ? 0 : static_cast<float>(std::clamp(1 - median(likenesses), 0.0, 1.0));
}

}  // namespace

WorldProbe::WorldProbe(bool measures_unlikeness, const WorldProbeOptions& options)
    : measures_unlikeness_(measures_unlikeness), options_(options) {}

WorldChange WorldProbe::watch(const cv::Mat& brightness, cv::Rect2d stage, double seconds) {
    const cv::Mat small = resized(brightness, size());
    const cv::Mat shapes = measures_unlikeness_ ? resized(small, size() / 4) : cv::Mat();
    WorldChange result{.seconds = seconds};
    if (!before_.empty()) {
        cv::Mat change;
        cv::absdiff(small, before_, change);
        cv::Mat spots = change > options_.least_change;
        result.changed_spots = cv::countNonZero(spots);
        const cv::Rect2d scaled(stage.x * spots.cols, stage.y * spots.rows, stage.width * spots.cols,
                                stage.height * spots.rows);
        cv::rectangle(spots, scaled, 0, cv::FILLED);
        result.changed_backdrop_spots = cv::countNonZero(spots);
        for (int cell = 0; cell < kWorldColumns * kWorldRows; ++cell) {
            const cv::Rect area(cell % kWorldColumns * kCellSide, cell / kWorldColumns * kCellSide, kCellSide,
                                kCellSide);
            int sum = 0;
            for (int row = area.y; row < area.br().y; ++row)
                sum = std::accumulate(change.ptr(row, area.x), change.ptr(row, area.x) + kCellSide, sum);
            result.cells[static_cast<size_t>(cell)] = cv::saturate_cast<uchar>(16.0 * sum / area.area());
        }

        if (measures_unlikeness_) result.unlikeness = unlikeness_of(shapes, shapes_before_, options_);
    }
    before_ = small;
    shapes_before_ = shapes;
    return result;
}

}  // namespace framewise
