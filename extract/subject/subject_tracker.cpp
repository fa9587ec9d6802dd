#include "extract/subject/subject_tracker.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// 255 in the middle of a box and 0 in its corners, which are seldom the subject.
cv::Mat centre_weights(cv::Size size, const SubjectTrackerOptions& options) {
    cv::Mat weights(size, CV_8U);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const double x = (2.0 * column + 1) / size.width - 1;
            const double y = (2.0 * row + 1) / size.height - 1;
            weights.at<uchar>(row, column) = cv::saturate_cast<uchar>(
                255 * (options.box_weight_peak - options.box_weight_fall * (x * x + y * y * y * y)));
        }
    }
    return weights;
}

cv::Size odd_size(double width, double height) {
    return {cvRound(width) | 1, cvRound(height) | 1};
}

}  // namespace

SubjectTracker::SubjectTracker(const WorkingFrame& marked, cv::Rect box, const SubjectTrackerOptions& options)
    : box_(box),
      foreground_(colour_histogram(marked.colours(box), centre_weights(box.size(), options))),
      background_(kColourBins),
      colour_likelihood_(kColourBins),
      motion_history_(marked.y.size(), CV_8U, cv::Scalar(options.still_weight)),
      options_(options) {
    detection_.height = box.height;
    detection_.width = std::max<double>(box.width, options_.least_pose_width * box.height);
    detection_.centre = (box.tl() + box.br()) / 2;
    motion_history_(box) = 255;
    learn_background(marked, box, 1);
}

const Detection& SubjectTracker::reset(const WorkingFrame& frame) {
    detection_.centre = (box_.tl() + box_.br()) / 2;
    detection_.found = true;
    lost_seconds_ = 0;
    motion_history_(box_) = 255;
    update_mask(frame);
    return detection_;
}

const Detection& SubjectTracker::follow(const WorkingFrame& frame, const cv::Mat& change, double elapsed_seconds) {
    // An 8-bit plane cannot fade by less than a level, so it fades in occasional larger steps.
    if ((unfaded_seconds_ += elapsed_seconds) >= options_.learning_seconds) {
        const double kept = std::exp(-std::exchange(unfaded_seconds_, 0) / options_.motion_history_seconds);
        motion_history_.convertTo(motion_history_, CV_8U, kept, options_.still_weight * (1 - kept));
    }
    cv::Mat moved = change > options_.least_change;
    cv::dilate(moved, moved, cv::Mat::ones(options_.motion_window, options_.motion_window, CV_8U));
    cv::max(motion_history_, moved, motion_history_);

    search(frame, elapsed_seconds);
    if ((unlearned_seconds_ += elapsed_seconds) >= options_.learning_seconds && detection_.found) {
        unlearned_seconds_ = 0;
        const double height = detection_.height;
        learn_background(frame,
                         window_in(frame.y, detection_.centre, detection_.width + height * options_.side_margin_share,
                                   height * options_.own_height),
                         options_.learning_rate);
    }
    update_mask(frame);
    return detection_;
}

void SubjectTracker::learn_background(const WorkingFrame& frame, cv::Rect subject, float rate) {
    const cv::Rect around = window_in(frame.y, detection_.centre, options_.background_width * detection_.height,
                                      options_.background_height * detection_.height) |
                            subject;
    const ColourHistogram inside = colour_histogram(frame.colours(subject));
    const ColourHistogram near = colour_histogram(frame.colours(around));
    const ColourHistogram everywhere = colour_histogram(frame.colours);
    std::vector<float> share(kColourBins);
    double mass = 0;
    double weighted = 0;
    for (size_t bin = 0; bin < share.size(); ++bin) {
        // Far pixels count for half: they can mislead only once the subject gets near them.
        background_[bin] += rate * ((near[bin] + everywhere[bin]) / 2 - inside[bin] - background_[bin]);
        share[bin] = foreground_[bin] / (foreground_[bin] + background_[bin] / 2 + options_.histogram_prior);
        mass += share[bin] * foreground_[bin];
        weighted += share[bin] * share[bin] * foreground_[bin];
    }
    // Relative to the subject's own best colours, so that one who blends in is still followed by what little differs.
    const double typical = weighted / std::max(mass, 1e-9);
    distinct_bins_.clear();
    distinct_area_ = 1e-9;
    for (size_t bin = 0; bin < share.size(); ++bin) {
        colour_likelihood_[bin] =
            share[bin] > 0 ? cv::saturate_cast<uchar>(255 * (share[bin] / typical - options_.least_colour_share) /
                                                      options_.colour_share_range)
                           : uchar{0};
        if (colour_likelihood_[bin] == 0) continue;
        distinct_bins_.push_back(static_cast<ushort>(bin));
        distinct_area_ += colour_likelihood_[bin] / 255.0 * foreground_[bin];
    }
}

cv::Mat SubjectTracker::back_projection(const cv::Mat& colours) const {
    cv::Mat result(colours.size(), CV_8U);
    for (int row = 0; row < colours.rows; ++row) {
        const auto* bins = colours.ptr<ushort>(row);
        std::transform(bins, bins + colours.cols, result.ptr(row),
                       [table = colour_likelihood_.data()](ushort bin) { return table[bin]; });
    }
    return result;
}

double SubjectTracker::histogram_intersection(const WorkingFrame& frame, cv::Point centre) const {
    const cv::Rect area = window_in(frame.y, centre, detection_.width, detection_.height);
    const ColourHistogram seen = colour_histogram(frame.colours(area), motion_history_(area));
    double matched = 0;
    for (const ushort bin : distinct_bins_)
        matched +=
            colour_likelihood_[bin] / 255.0 * std::min(seen[bin], options_.most_colour_excess * foreground_[bin]);
    return matched / distinct_area_;
}

void SubjectTracker::search(const WorkingFrame& frame, double elapsed_seconds) {
    const double reach = detection_.height * (options_.reach + options_.reach_per_second * lost_seconds_);
    const double span =
        std::min(options_.search_span * reach + detection_.height, 2.0 * std::max(frame.y.cols, frame.y.rows));
    const cv::Rect area = window_in(frame.y, detection_.centre, span, span);
    cv::Mat density;
    cv::multiply(back_projection(frame.colours(area)), motion_history_(area), density, 1.0 / 255);
    resized(density, {std::max(area.width / 2, 1), std::max(area.height / 2, 1)}).convertTo(density, CV_32F);
    const cv::Size2d body = box_.size();
    for (const double share : options_.blur_shares)
        cv::blur(density, density, odd_size(body.width * share, body.height * share), {-1, -1}, cv::BORDER_CONSTANT);
    cv::Mat peaks;
    cv::dilate(density, peaks, cv::Mat::ones(options_.peak_window, options_.peak_window, CV_8U));

    struct Peak {
        double score = 0;
        double proximity = 0;
        cv::Point centre;
    };
    std::vector<Peak> places;
    for (int row = 0; row < density.rows; ++row) {
        for (int column = 0; column < density.cols; ++column) {
            const float here = density.at<float>(row, column);
            if (here < options_.least_density || here < peaks.at<float>(row, column)) continue;
            const cv::Point centre =
                area.tl() + cv::Point(std::min(2 * column + 1, area.width - 1), std::min(2 * row + 1, area.height - 1));
            const double proximity = std::exp(-std::pow(cv::norm(centre - detection_.centre) / reach, 2) / 2);
            places.push_back({here * proximity, proximity, centre});
        }
    }
    std::ranges::stable_sort(places, std::greater{}, &Peak::score);
    places.resize(std::min(places.size(), options_.places_compared));

    double best = options_.least_intersection;
    detection_.found = false;
    for (const Peak& place : places) {
        if (const double score = histogram_intersection(frame, place.centre) * place.proximity; score > best) {
            best = score;
            detection_.centre = place.centre;
            detection_.found = true;
        }
    }
    lost_seconds_ = detection_.found ? 0 : lost_seconds_ + elapsed_seconds;
}

void SubjectTracker::update_mask(const WorkingFrame& frame) {
    const cv::Point reach(
        cvCeil(std::max(options_.mask_reach * detection_.height, options_.mask_side_reach * detection_.width)),
        cvCeil(options_.mask_reach * detection_.height));
    const cv::Rect area(detection_.centre - reach, detection_.centre + reach + cv::Point(1, 1));
    const cv::Rect inside = area & cv::Rect({}, frame.y.size());
    cv::Mat mask = cv::Mat::zeros(area.size(), CV_8U);
    back_projection(frame.colours(inside)).copyTo(mask(inside - area.tl()));

    const double kept = std::clamp(options_.mask_memory - cv::sum(mask)[0] / 255 / distinct_area_, 0.0, 1.0);
    if (const cv::Rect shared = area & detection_.area; !shared.empty()) {
        cv::Mat carried;
        detection_.mask(shared - detection_.area.tl()).convertTo(carried, CV_8U, kept);
        cv::Mat overlap = mask(shared - area.tl());
        cv::max(overlap, carried, overlap);
    }
    detection_.area = area;
    detection_.mask = mask;
}

}  // namespace framewise
