#include "extract/stop/odds_reader.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "extract/stop/change_probe.h"

namespace framewise {
namespace {

float chance_of(float odds) {
    return 1 / (1 + std::exp(-odds));
}

/// The rectangle round the peak, grown for as long as the row or column beside it has a value of that share of the
/// peak.
cv::Rect extent_of_peak(const cv::Mat1f& map, float share) {
    double peak = 0;
    cv::Point at;
    cv::minMaxLoc(map, nullptr, &peak, nullptr, &at);
    cv::Rect extent(at, cv::Size(1, 1));
    for (cv::Rect before; before != extent;) {
        before = extent;
        const cv::Rect round = (extent - cv::Point(1, 1) + cv::Size(2, 2)) & cv::Rect({}, map.size());
        for (int y = round.y; y < round.br().y; ++y) {
            for (int x = round.x; x < round.br().x; ++x) {
                if (map(y, x) >= share * peak) extent |= cv::Rect(x, y, 1, 1);
            }
        }
    }
    return extent;
}

float mean_change(const ChangeGrid& grid, cv::Rect cells) {
    float change = 0;
    for (int row = cells.y; row < cells.br().y; ++row) {
        for (int cell = row * grid.columns + cells.x; cell < row * grid.columns + cells.br().x; ++cell)
            change += levels_of_change(grid.signals[static_cast<size_t>(cell) * kCellSignals + kSteadiedChange]);
    }
    return change / static_cast<float>(cells.area());
}

}  // namespace

OddsReader::OddsReader(const HitlagModel& model, size_t actors, std::optional<Freeze> freeze)
    : model_(&model), series_{{}, std::vector<std::vector<StopOdds>>(actors + 1), model.calibration, freeze} {}

void OddsReader::push(int frame, const ChangeGrid& grid, std::vector<Box> boxes) {
    if (series_.samples.empty()) run_.start(model_->weights, {grid.rows, grid.columns, boxes.size(), series_.freeze});
    series_.samples.push_back({frame});
    waiting_.push_back(grid);
    run_.push(grid, std::move(boxes));
    take_results();
}

StopSeries OddsReader::finish() {
    while (run_.drain()) take_results();
    return std::move(series_);
}

void OddsReader::take_results() {
    if (run_.trunk_frame() >= 0) place_fight(run_.trunk_frame());
    for (size_t view = 0; run_.head_frame() >= 0 && view < series_.odds.size(); ++view)
        series_.odds[view].push_back(run_.odds(view, run_.head_frame()));
}

/// For each 2 x 2 cells, the most that they deformed lately, fading.
void OddsReader::note_activity(const ChangeGrid& grid) {
    constexpr float kMemory = 0.93F;
    if (activity_.empty()) activity_ = cv::Mat1f(grid.rows / 2, grid.columns / 2, 0.0F);
    const std::int8_t* signal = &grid.signals[kDeformation];
    cv::Mat1f now(activity_.size(), 0);
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column, signal += kCellSignals)
            now(row / 2, column / 2) += *signal;
    }
    activity_ = cv::max(now, cv::Mat1f(activity_ * kMemory));
}

/// The fight is where the trunk sees a body that has just moved, and most of all one that is held.
void OddsReader::place_fight(int sample) {
    constexpr float kLeastChance = 0.02F;  // So that where the trunk sees nothing, what moves still counts.
    constexpr float kLikelyHeld = 0.2F;
    constexpr float kEdgeShare = 0.3F;
    constexpr int kBodyCellsAPlace = 4;
    const auto chances = [&](size_t layer, size_t channel) {
        const Planes& planes = run_.trunk.outputs[layer];
        cv::Mat1f map(planes.rows, planes.columns);
        for (int row = 0; row < map.rows; ++row) {
            for (int column = 0; column < map.cols; ++column)
                map(row, column) = kLeastChance + chance_of(planes.at(sample, row, column)[channel]);
        }
        return map;
    };
    const ChangeGrid& grid = waiting_.front();
    note_activity(grid);
    cv::Mat1f held;
    cv::resize(chances(hitlag_network().places, kHeld), held, {}, kBodyCellsAPlace, kBodyCellsAPlace);
    const cv::Mat map =
        chances(hitlag_network().bodies, kBodyIsHere).mul(held(cv::Rect({}, activity_.size()))).mul(activity_ + 1);
    const cv::Rect extent = extent_of_peak(map, kEdgeShare);
    const bool is_held = cv::norm(held, cv::NORM_INF) > kLikelyHeld;
    // It stays where a stop was until something moves there, which is the only sign of a long stop's end.
    const cv::Rect cells = is_held || held_cells_.empty() ? cv::Rect(extent.tl() * 2, extent.size() * 2) : held_cells_;
    StopSample& known = series_.samples[static_cast<size_t>(sample)];
    known.fight = {1.0 * cells.x, 1.0 * cells.y, 1.0 * cells.width, 1.0 * cells.height};
    known.change = mean_change(grid, cells);
    if (is_held || known.change > kStillChange) held_cells_ = is_held ? cells : cv::Rect();
    waiting_.pop_front();
}

}  // namespace framewise
