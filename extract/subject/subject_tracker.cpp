#include "extract/subject/subject_tracker.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// A change of this many levels is more than compression makes.
constexpr double kLivelyChange = 12;
/// What has not moved for a second or two counts for a quarter of what has.
constexpr double kLifeless = 64;
constexpr double kLivelinessSeconds = 1.1;
/// The background's colours are learned afresh this often, at this rate.
constexpr double kLearningSeconds = 0.06;
constexpr float kLearningRate = 0.15F;
/// The subject is looked for within this many of its heights, and further by so many a second while it is lost.
constexpr double kReach = 0.4;
constexpr double kReachPerSecond = 2.4;
/// With less than this share of its distinct colours in one place, the subject is lost.
constexpr double kLeastResemblance = 0.2;
constexpr size_t kPlacesCompared = 4;

/// 255 in the middle of a box and 0 in its corners, which are seldom the subject.
cv::Mat centre_weights(cv::Size size) {
    cv::Mat weights(size, CV_8U);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const double x = (2.0 * column + 1) / size.width - 1;
            const double y = (2.0 * row + 1) / size.height - 1;
            weights.at<uchar>(row, column) = cv::saturate_cast<uchar>(255 * (1.6 - 1.4 * (x * x + y * y * y * y)));
        }
    }
    return weights;
}

cv::Size odd_size(double width, double height) {
    return {cvRound(width) | 1, cvRound(height) | 1};
}

}  // namespace

SubjectTracker::SubjectTracker(const WorkingFrame& marked, cv::Rect box)
    : box_(box),
      own_(count_colours(marked.colours(box), centre_weights(box.size()))),
      background_(kColourBins),
      distinctness_(kColourBins),
      liveliness_(marked.y.size(), CV_8U, cv::Scalar(kLifeless)) {
    sighting_.height = box.height;
    sighting_.width = std::max<double>(box.width, 0.75 * box.height);
    sighting_.centre = (box.tl() + box.br()) / 2;
    liveliness_(box) = 255;
    learn_background(marked, box, 1);
}

const Sighting& SubjectTracker::reset(const WorkingFrame& frame) {
    sighting_.centre = (box_.tl() + box_.br()) / 2;
    sighting_.found = true;
    lost_seconds_ = 0;
    liveliness_(box_) = 255;
    update_mask(frame);
    return sighting_;
}

const Sighting& SubjectTracker::follow(const WorkingFrame& frame, const cv::Mat& change, double elapsed_seconds) {
    // Eight bits cannot fade by less than a level, so the fading is saved up.
    if ((unfaded_seconds_ += elapsed_seconds) >= kLearningSeconds) {
        const double kept = std::exp(-std::exchange(unfaded_seconds_, 0) / kLivelinessSeconds);
        liveliness_.convertTo(liveliness_, CV_8U, kept, kLifeless * (1 - kept));
    }
    cv::Mat moved = change > kLivelyChange;
    cv::dilate(moved, moved, cv::Mat::ones(5, 5, CV_8U));
    cv::max(liveliness_, moved, liveliness_);

    search(frame, elapsed_seconds);
    if ((unlearned_seconds_ += elapsed_seconds) >= kLearningSeconds && sighting_.found) {
        unlearned_seconds_ = 0;
        const double height = sighting_.height;
        learn_background(frame, window_in(frame.y, sighting_.centre, sighting_.width + height / 4, height * 7 / 6),
                         kLearningRate);
    }
    update_mask(frame);
    return sighting_;
}

void SubjectTracker::learn_background(const WorkingFrame& frame, cv::Rect subject, float rate) {
    const cv::Rect around = window_in(frame.y, sighting_.centre, 5 * sighting_.height, 3 * sighting_.height) | subject;
    const ColourCounts inside = count_colours(frame.colours(subject));
    const ColourCounts near = count_colours(frame.colours(around));
    const ColourCounts everywhere = count_colours(frame.colours);
    std::vector<float> share(kColourBins);
    double mass = 0;
    double weighted = 0;
    for (size_t bin = 0; bin < share.size(); ++bin) {
        // Far pixels count for half: they can mislead only once the subject gets near them.
        background_[bin] += rate * ((near[bin] + everywhere[bin]) / 2 - inside[bin] - background_[bin]);
        share[bin] = own_[bin] / (own_[bin] + background_[bin] / 2 + 2);
        mass += share[bin] * own_[bin];
        weighted += share[bin] * share[bin] * own_[bin];
    }
    // Relative to the subject's own best colours, so that one who blends in is still followed by what little differs.
    const double typical = weighted / std::max(mass, 1e-9);
    distinct_bins_.clear();
    distinct_area_ = 1e-9;
    for (size_t bin = 0; bin < share.size(); ++bin) {
        distinctness_[bin] =
            share[bin] > 0 ? cv::saturate_cast<uchar>(255 * (share[bin] / typical - 0.2) / 0.7) : uchar{0};
        if (distinctness_[bin] == 0) continue;
        distinct_bins_.push_back(static_cast<ushort>(bin));
        distinct_area_ += distinctness_[bin] / 255.0 * own_[bin];
    }
}

cv::Mat SubjectTracker::likelihood(const cv::Mat& colours) const {
    cv::Mat result(colours.size(), CV_8U);
    for (int row = 0; row < colours.rows; ++row) {
        const auto* bins = colours.ptr<ushort>(row);
        std::transform(bins, bins + colours.cols, result.ptr(row),
                       [table = distinctness_.data()](ushort bin) { return table[bin]; });
    }
    return result;
}

double SubjectTracker::resemblance(const WorkingFrame& frame, cv::Point centre) const {
    const cv::Rect area = window_in(frame.y, centre, sighting_.width, sighting_.height);
    const ColourCounts seen = count_colours(frame.colours(area), liveliness_(area));
    double matched = 0;
    // No colour counts for much more of itself than the subject has: a wall in one of its colours is not it.
    for (const ushort bin : distinct_bins_)
        matched += distinctness_[bin] / 255.0 * std::min(seen[bin], 1.5F * own_[bin]);
    return matched / distinct_area_;
}

void SubjectTracker::search(const WorkingFrame& frame, double elapsed_seconds) {
    const double reach = sighting_.height * (kReach + kReachPerSecond * lost_seconds_);
    const double span = std::min(4 * reach + sighting_.height, 2.0 * std::max(frame.y.cols, frame.y.rows));
    const cv::Rect area = window_in(frame.y, sighting_.centre, span, span);
    cv::Mat density;
    cv::multiply(likelihood(frame.colours(area)), liveliness_(area), density, 1.0 / 255);
    resized(density, {std::max(area.width / 2, 1), std::max(area.height / 2, 1)}).convertTo(density, CV_32F);
    const cv::Size2d body = box_.size();
    cv::blur(density, density, odd_size(body.width * 3 / 8, body.height * 3 / 8), {-1, -1}, cv::BORDER_CONSTANT);
    cv::blur(density, density, odd_size(body.width / 4, body.height / 4), {-1, -1}, cv::BORDER_CONSTANT);
    cv::Mat peaks;
    cv::dilate(density, peaks, cv::Mat::ones(5, 5, CV_8U));

    struct Place {
        double promise = 0;
        double nearness = 0;
        cv::Point centre;
    };
    std::vector<Place> places;
    for (int row = 0; row < density.rows; ++row) {
        for (int column = 0; column < density.cols; ++column) {
            const float here = density.at<float>(row, column);
            if (here < 2 || here < peaks.at<float>(row, column)) continue;
            const cv::Point centre =
                area.tl() + cv::Point(std::min(2 * column + 1, area.width - 1), std::min(2 * row + 1, area.height - 1));
            const double nearness = std::exp(-std::pow(cv::norm(centre - sighting_.centre) / reach, 2) / 2);
            places.push_back({here * nearness, nearness, centre});
        }
    }
    std::ranges::stable_sort(places, std::greater{}, &Place::promise);
    places.resize(std::min(places.size(), kPlacesCompared));

    double best = kLeastResemblance;
    sighting_.found = false;
    for (const Place& place : places) {
        if (const double score = resemblance(frame, place.centre) * place.nearness; score > best) {
            best = score;
            sighting_.centre = place.centre;
            sighting_.found = true;
        }
    }
    lost_seconds_ = sighting_.found ? 0 : lost_seconds_ + elapsed_seconds;
}

void SubjectTracker::update_mask(const WorkingFrame& frame) {
    const cv::Point reach(cvCeil(std::max(0.66 * sighting_.height, 0.6 * sighting_.width)),
                          cvCeil(0.66 * sighting_.height));
    const cv::Rect area(sighting_.centre - reach, sighting_.centre + reach + cv::Point(1, 1));
    const cv::Rect inside = area & cv::Rect({}, frame.y.size());
    cv::Mat mask = cv::Mat::zeros(area.size(), CV_8U);
    likelihood(frame.colours(inside)).copyTo(mask(inside - area.tl()));

    // A flash hides the subject's colours just when it matters. The less of them is left, the more the old mask counts.
    const double kept = std::clamp(1.25 - cv::sum(mask)[0] / 255 / distinct_area_, 0.0, 1.0);
    if (const cv::Rect shared = area & sighting_.area; !shared.empty()) {
        cv::Mat carried;
        sighting_.mask(shared - sighting_.area.tl()).convertTo(carried, CV_8U, kept);
        cv::Mat overlap = mask(shared - area.tl());
        cv::max(overlap, carried, overlap);
    }
    sighting_.area = area;
    sighting_.mask = mask;
}

}  // namespace framewise
