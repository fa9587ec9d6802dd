#include "extract/meter/track_survey.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <opencv2/core.hpp>

namespace framewise {

cv::Vec3f ridge_contrast(const cv::Vec3f& own, const cv::Vec3f& left, const cv::Vec3f& right) {
    const cv::Vec3f a = own - left;
    const cv::Vec3f b = own - right;
    if (a.dot(b) <= 0) return {};
    return a.dot(a) < b.dot(b) ? a : b;
}

bool TrackSurvey::has_drained_at(const Section& section) const {
    return section.along > 0 && std::min(section.empty_frames, section.filled_frames) >= options_.least_frames;
}

TrackSurvey::TrackSurvey(const MeterShape& shape, bool is_fixed_at_from, const TrackSurveyOptions& options)
    : shape_(shape), is_fixed_at_from_(is_fixed_at_from), options_(options) {
    const double circle = 2 * std::numbers::pi / std::max(std::abs(shape.curvature), 1e-9);
    const double reach =
        std::min(options_.reach * (shape.to - shape.from), circle - options_.arc_gap * shape.half_width);
    const double spacing = std::max(reach / options_.most_samples, 1.0);
    for (int i = 0; i * spacing < reach; ++i) sections_.push_back({i * spacing});
}

void TrackSurvey::add(const Picture& picture, cv::Point2d shift, FilledSpan span) {
    const double beside = shape_.beside();
    const double filled = span.length;
    bool is_unbroken = true;
    for (Section& section : sections_) {
        const double along =
            is_fixed_at_from_ ? shape_.from + span.start + section.along : shape_.to - span.start - section.along;
        const cv::Point2d on = shape_.at(along) + shift;
        const cv::Point2d aside = shape_.at(along, beside) + shift - on;
        const cv::Vec3f contrast =
            ridge_contrast(colour_at(picture, on), colour_at(picture, on + aside), colour_at(picture, on - aside));
        if (section.along > filled + options_.edge_blur) {
            // A tree that stays behind the tip while the body stands is one sighting, and not one for each frame.
            const cv::Vec3f behind = colour_at(picture, on + aside) + colour_at(picture, on - aside);
            if (section.sightings == 0 || cv::norm(behind - section.behind) > 2 * options_.new_background) {
                section.empty_sum += contrast;
                section.behind = behind;
                ++section.sightings;
            }
            ++section.empty_frames;
        } else if (section.along < filled && is_unbroken) {
            // The fill's colour may run on into a world of the same colour, but that is no line.
            is_unbroken = section.along < filled / 2 || section.along > filled - options_.edge_blur ||
                          cv::norm(contrast) > options_.least_contrast;
            section.filled_frames += int{is_unbroken};
        }
    }
}

double TrackSurvey::longest_fill() const {
    const auto last = std::find_if(sections_.rbegin(), sections_.rend(), [&](const Section& section) {
        return section.filled_frames >= options_.least_frames;
    });
    return last == sections_.rend() ? 0 : last->along;
}

bool TrackSurvey::has_drained() const {
    return std::ranges::count_if(sections_, [&](const Section& section) { return has_drained_at(section); }) >
           static_cast<int>(options_.edge_blur);
}

std::optional<cv::Vec3f> TrackSurvey::track_look() const {
    if (!has_drained()) return std::nullopt;
    cv::Vec3f look;
    int drained = 0;
    for (const Section& section : sections_) {
        if (has_drained_at(section)) look += section.empty_look();
        drained += int{has_drained_at(section)};
    }
    look /= drained;
    return cv::norm(look) < options_.least_contrast ? std::nullopt : std::optional{look};
}

std::optional<double> TrackSurvey::track_length() const {
    const std::optional<cv::Vec3f> look = track_look();
    if (!look) return std::nullopt;
    // The end that leaves the most of the track before it and the least after it. A wide gap ends the search, since
    // what lies beyond one is some other part of the HUD.
    double end = longest_fill();
    double gain = 0;
    double best = 0;
    for (const Section& section : sections_) {
        if (section.along <= longest_fill() + options_.edge_blur) continue;
        gain += section.empty_look().dot(*look) > options_.least_track_share * look->dot(*look) ? 1 : -1;
        if (gain > best) std::tie(best, end) = std::pair{gain, section.along};
        if (gain < best - options_.edge_blur - shape_.half_width) break;
    }
    return end;
}

}  // namespace framewise
