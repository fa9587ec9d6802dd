#include "extract/subject/surroundings.h"

#include <algorithm>
#include <utility>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

constexpr size_t kFewestFramesKept = 3;  // A shake is seen against two frames ago, however slow the capture.
constexpr int kLongestFreeze = 127;      // Frames: longer than any hitlag.

cv::Rect window_round(const Detection& subject, const cv::Mat& plane, Extent extent) {
    return window_in(plane, subject.centre, extent.width * subject.height, extent.height * subject.height);
}

cv::Mat mask_over(const Detection& subject, cv::Rect area, const SurroundingsOptions& options) {
    cv::Mat own = cv::Mat::zeros(area.size(), CV_8U);
    if (const cv::Rect shared = area & subject.area; !shared.empty()) {
        cv::Mat part = own(shared - area.tl());
        cv::compare(subject.mask(shared - subject.area.tl()), options.surely_own, part, cv::CMP_GT);
    }
    return own;
}

float most_in_neighbouring_chroma(const ColourHistogram& counts, int bin) {
    float most = 0;
    for (const int row : {bin - kChromaBins, bin, bin + kChromaBins}) {
        for (int other = std::max(row - 1, 0); other <= std::min(row + 1, kColourBins - 1); ++other) {
            most = std::max(most, counts[static_cast<size_t>(other)]);
        }
    }
    return most;
}

/// How many pixels are in colours that the past had far less of.
double excess(const ColourHistogram& seen, const ColourHistogram& past, const SurroundingsOptions& options) {
    double area = 0;
    for (size_t bin = 0; bin < seen.size(); ++bin) {
        if (seen[bin] <= options.surge * past[bin] + 1) continue;
        const float expected =
            std::max(past[bin], options.drift * most_in_neighbouring_chroma(past, static_cast<int>(bin)));
        area += std::max(seen[bin] - options.surge * expected - 1, 0.0F);
    }
    return area;
}

}  // namespace

void Surroundings::watch(int index, double seconds, const WorkingFrame& frame, const cv::Mat& change,
                         const Detection& subject, SubjectChange& result) {
    const double height = subject.height;
    const auto share = [&](const cv::Mat& pixels) {
        return static_cast<float>(cv::countNonZero(pixels) / (height * height));
    };
    if (past_.empty()) {
        last_change_ = cv::Mat(change.size(), CV_32S, cv::Scalar(-kLongestFreeze - 1));
    } else {
        const cv::Mat changed = change > options_.least_change;
        const cv::Rect near = window_round(subject, change, options_.near);
        result.changed_near = share(changed(near));
        result.changed_own = share(changed(near) & mask_over(subject, near, options_));
        note_thaws(index, changed, near, height * height, result);

        const cv::Rect reach = window_round(subject, change, options_.reach);
        note_colours(seconds, frame, reach, subject, result);
        cv::Mat brightest;
        cv::dilate(past_.front().frame.y(reach), brightest,
                   cv::Mat::ones(options_.glare_window, options_.glare_window, CV_8U));
        result.glare =
            share((frame.y(reach) - brightest > options_.plain_change) & ~mask_over(subject, reach, options_));

        const cv::Rect wide = window_round(subject, change, options_.wide);
        const cv::Mat plainly = change(wide) > options_.plain_change;
        result.changed_wide = share(plainly);
        const WorkingFrame& earlier = past_[std::min<size_t>(1, past_.size() - 1)].frame;
        if (seconds - past_.front().seconds <= options_.slowest_shake) {
            result.shaken =
                share(plainly & (colour_change(frame, earlier, wide) * options_.shake_return_ratio < change(wide)));
        }
        // A repeated picture takes no place in the past, so that "two frames ago" means two of the game's.
        if (result.changed_wide == 0) return;
    }
    past_.push_front({seconds, frame});
    past_.front().frame.detail.release();
    while (past_.size() > options_.most_frames_kept ||
           (past_.size() > kFewestFramesKept && seconds - past_[past_.size() - 2].seconds > options_.long_look_back)) {
        past_.pop_back();
    }
}

const WorkingFrame& Surroundings::frame_at(double seconds) const {
    const auto then = std::ranges::find_if(past_, [&](const Past& past) { return past.seconds <= seconds; });
    return (then == past_.end() ? past_.back() : *then).frame;
}

void Surroundings::note_colours(double seconds, const WorkingFrame& frame, cv::Rect reach, const Detection& subject,
                                SubjectChange& result) {
    const double height = subject.height;
    const cv::Rect wider = window_round(subject, frame.y, options_.history);
    const ColourHistogram earlier = colour_histogram(frame_at(seconds - options_.long_look_back).colours(wider));
    ColourHistogram known = colour_histogram(frame_at(seconds - options_.short_look_back).colours(wider));
    if (usual_.empty()) usual_ = earlier;
    const auto rate =
        static_cast<float>(std::min((seconds - std::exchange(learned_at_, seconds)) / options_.usual_seconds, 1.0));
    for (size_t bin = 0; bin < known.size(); ++bin) {
        usual_[bin] += rate * (earlier[bin] - usual_[bin]);
        known[bin] = std::max(std::max(known[bin], earlier[bin]), usual_[bin]);
    }
    const ColourHistogram seen = colour_histogram(frame.colours(reach));
    const ColourHistogram just_before = colour_histogram(frame_at(seconds - options_.short_look_back).colours(reach));
    result.new_colour = static_cast<float>(excess(seen, known, options_) / (height * height));
    result.rare_colour = static_cast<float>(
        std::max(excess(seen, usual_, options_) - excess(just_before, usual_, options_), 0.0) / (height * height));
}

void Surroundings::note_thaws(int index, const cv::Mat& changed, cv::Rect near, double unit_area,
                              SubjectChange& result) {
    std::array<int, kLongestFreeze + 1> by_age{};
    for (int row = near.y; row < near.br().y; ++row) {
        const uchar* moved = changed.ptr(row);
        const int* last = last_change_.ptr<int>(row);
        for (int x = near.x; x < near.br().x; ++x) {
            if (moved[x] != 0 && index - last[x] <= kLongestFreeze) ++by_age[static_cast<size_t>(index - last[x])];
        }
    }
    std::transform(changed.datastart, changed.dataend, last_change_.ptr<int>(), last_change_.ptr<int>(),
                   [index](uchar moved, int last) { return moved != 0 ? index : last; });
    by_age[1] = 0;  // These never stood still.
    for (Thaw& thaw : result.thaws) {
        auto* const most = std::ranges::max_element(by_age);
        thaw = {index - static_cast<int>(most - by_age.begin()), static_cast<float>(*most / unit_area)};
        *most = 0;
    }
}

}  // namespace framewise
