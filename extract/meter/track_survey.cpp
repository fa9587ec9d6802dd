#include "extract/meter/track_survey.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <opencv2/core.hpp>

namespace framewise {
namespace {

/// The survey reaches this many times the meter's supposed length.
constexpr double kReach = 3;
constexpr int kMostStations = 600;
/// Pixels either side of the fill's edge that are neither filled nor empty.
constexpr double kEdgeBlur = 3;
/// What shows on fewer frames than this may be a misreading.
constexpr int kLeastFrames = 5;
/// In levels of 255. A track that differs less from its sides is not drawn.
constexpr double kLeastContrast = 6;

}  // namespace

cv::Vec3f line_contrast(const cv::Vec3f& own, const cv::Vec3f& left, const cv::Vec3f& right) {
    const cv::Vec3f a = own - left;
    const cv::Vec3f b = own - right;
    if (a.dot(b) <= 0) return {};
    return a.dot(a) < b.dot(b) ? a : b;
}

bool TrackSurvey::Station::has_drained() const {
    return along > 0 && empty_frames >= kLeastFrames && filled_frames >= kLeastFrames;
}

TrackSurvey::TrackSurvey(const MeterShape& shape, bool is_fixed_at_from)
    : shape_(shape), is_fixed_at_from_(is_fixed_at_from) {
    // An arc must not come round to its own start.
    const double circle = 2 * std::numbers::pi / std::max(std::abs(shape.bend), 1e-9);
    const double reach = std::min(kReach * (shape.to - shape.from), circle - 4 * shape.half_width);
    const double spacing = std::max(reach / kMostStations, 1.0);
    for (int i = 0; i * spacing < reach; ++i) stations_.push_back({i * spacing});
}

void TrackSurvey::add(const Picture& picture, cv::Point2d shift, FilledSpan span) {
    const double beside = shape_.half_width + std::max(shape_.half_width, 3.0);
    const double filled = span.length;
    bool is_unbroken = true;
    for (Station& station : stations_) {
        const double along =
            is_fixed_at_from_ ? shape_.from + span.start + station.along : shape_.to - span.start - station.along;
        const cv::Point2d on = shape_.at(along) + shift;
        const cv::Point2d aside = shape_.at(along, beside) + shift - on;
        const cv::Vec3f contrast =
            line_contrast(colour_at(picture, on), colour_at(picture, on + aside), colour_at(picture, on - aside));
        if (station.along > filled + kEdgeBlur) {
            station.empty_sum += contrast;
            ++station.empty_frames;
        } else if (station.along < filled && is_unbroken) {
            // The fill's colour may run on into a world of the same colour, but that is no line.
            is_unbroken =
                station.along < filled / 2 || station.along > filled - kEdgeBlur || cv::norm(contrast) > kLeastContrast;
            station.filled_frames += int{is_unbroken};
        }
    }
}

double TrackSurvey::longest_fill() const {
    const auto last = std::find_if(stations_.rbegin(), stations_.rend(),
                                   [](const Station& station) { return station.filled_frames >= kLeastFrames; });
    return last == stations_.rend() ? 0 : last->along;
}

bool TrackSurvey::has_drained() const {
    return std::ranges::count_if(stations_, &Station::has_drained) > static_cast<int>(kEdgeBlur);
}

std::optional<cv::Vec3f> TrackSurvey::track_look() const {
    if (!has_drained()) return std::nullopt;
    cv::Vec3f look;
    int drained = 0;
    for (const Station& station : stations_) {
        if (station.has_drained()) look += station.empty_look();
        drained += int{station.has_drained()};
    }
    look /= drained;
    return cv::norm(look) < kLeastContrast ? std::nullopt : std::optional{look};
}

std::optional<double> TrackSurvey::track_length() const {
    constexpr float kLeastLikeness = 0.4F;  // To the look of the drained part.
    const std::optional<cv::Vec3f> look = track_look();
    if (!look) return std::nullopt;
    // The end that leaves the most of the track before it and the least after it. A wide gap ends the search, since
    // what lies beyond one is some other part of the HUD.
    double end = longest_fill();
    double gain = 0;
    double best = 0;
    for (const Station& station : stations_) {
        if (station.along <= longest_fill() + kEdgeBlur) continue;
        gain += station.empty_look().dot(*look) > kLeastLikeness * look->dot(*look) ? 1 : -1;
        if (gain > best) std::tie(best, end) = std::pair{gain, station.along};
        if (gain < best - kEdgeBlur - shape_.half_width) break;
    }
    return end;
}

}  // namespace framewise
