#include "extract/subject/surroundings.h"

#include <algorithm>
#include <utility>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// In levels of 255: more than compression changes a still pixel, and a plain change of what it shows.
constexpr double kChanged = 14;
constexpr double kPlainlyChanged = 20;
/// Colours are compared with these moments of the past, in seconds. Not the last frame: an effect takes two to bloom.
constexpr std::array kLookBack{0.03, 0.1};
/// The usual colours are an average over about this long.
constexpr double kUsualSeconds = 2;
constexpr size_t kMostFramesKept = 36;
/// A colour is new once there is this many times more of it than there was.
constexpr float kSurge = 2.5F;
/// A colour's drift into the next bin is not new, up to this share of that bin.
constexpr float kDrift = 0.15F;
/// Seconds from one side of a shake to the other. Anything slower is an animation's loop.
constexpr double kSlowestShake = 0.045;
constexpr int kLongestFreeze = 127;  // Frames.

cv::Mat mask_over(const Sighting& subject, cv::Rect area) {
    constexpr double kSurelyOwn = 100;
    cv::Mat own = cv::Mat::zeros(area.size(), CV_8U);
    if (const cv::Rect shared = area & subject.area; !shared.empty()) {
        cv::Mat part = own(shared - area.tl());
        cv::compare(subject.mask(shared - subject.area.tl()), kSurelyOwn, part, cv::CMP_GT);
    }
    return own;
}

float most_in_neighbouring_chroma(const ColourCounts& counts, int bin) {
    float most = 0;
    for (const int row : {bin - kChromaBins, bin, bin + kChromaBins}) {
        for (int other = std::max(row - 1, 0); other <= std::min(row + 1, kColourBins - 1); ++other) {
            most = std::max(most, counts[static_cast<size_t>(other)]);
        }
    }
    return most;
}

/// How many pixels are in colours that the past had far less of.
double excess(const ColourCounts& seen, const ColourCounts& past) {
    double area = 0;
    for (size_t bin = 0; bin < seen.size(); ++bin) {
        if (seen[bin] <= kSurge * past[bin] + 1) continue;
        const float expected = std::max(past[bin], kDrift * most_in_neighbouring_chroma(past, static_cast<int>(bin)));
        area += std::max(seen[bin] - kSurge * expected - 1, 0.0F);
    }
    return area;
}

}  // namespace

void Surroundings::watch(int index, double seconds, const WorkingFrame& frame, const cv::Mat& change,
                         const Sighting& subject, SubjectChange& result) {
    const double height = subject.height;
    const auto share = [&](const cv::Mat& pixels) {
        return static_cast<float>(cv::countNonZero(pixels) / (height * height));
    };
    if (past_.empty()) {
        last_change_ = cv::Mat(change.size(), CV_32S, cv::Scalar(-kLongestFreeze - 1));
    } else {
        const cv::Mat changed = change > kChanged;
        const cv::Rect near = window_in(change, subject.centre, 2.2 * height, 1.4 * height);
        result.changed_near = share(changed(near));
        result.changed_own = share(changed(near) & mask_over(subject, near));
        note_thaws(index, changed, near, height * height, result);

        const cv::Rect reach = window_in(change, subject.centre, 3 * height, 1.6 * height);
        note_colours(seconds, frame, reach, subject, result);
        cv::Mat brightest;
        cv::dilate(past_.front().frame.y(reach), brightest, cv::Mat::ones(7, 7, CV_8U));
        result.glare = share((frame.y(reach) - brightest > kPlainlyChanged) & ~mask_over(subject, reach));

        const cv::Rect wide = window_in(change, subject.centre, 6 * height, 1.6 * height);
        const cv::Mat plainly = change(wide) > kPlainlyChanged;
        result.changed_wide = share(plainly);
        const WorkingFrame& earlier = past_[std::min<size_t>(1, past_.size() - 1)].frame;
        if (seconds - past_.front().seconds <= kSlowestShake) {
            result.shaken = share(plainly & (colour_change(frame, earlier, wide) * 4 < change(wide)));
        }
        // A repeated picture takes no place in the past, so that "two frames ago" means two of the game's.
        if (result.changed_wide == 0) return;
    }
    past_.push_front({seconds, frame});
    past_.front().frame.detail.release();
    while (past_.size() > kMostFramesKept ||
           (past_.size() > 3 && seconds - past_[past_.size() - 2].seconds > kLookBack.back())) {
        past_.pop_back();
    }
}

const WorkingFrame& Surroundings::frame_at(double seconds) const {
    const auto then = std::ranges::find_if(past_, [&](const Past& past) { return past.seconds <= seconds; });
    return (then == past_.end() ? past_.back() : *then).frame;
}

void Surroundings::note_colours(double seconds, const WorkingFrame& frame, cv::Rect reach, const Sighting& subject,
                                SubjectChange& result) {
    const double height = subject.height;
    // The past is taken from a wider window, so that what merely comes into view is not new.
    const cv::Rect wider = window_in(frame.y, subject.centre, 3.6 * height, 2.2 * height);
    const ColourCounts earlier = count_colours(frame_at(seconds - kLookBack.back()).colours(wider));
    ColourCounts known = count_colours(frame_at(seconds - kLookBack.front()).colours(wider));
    if (usual_.empty()) usual_ = earlier;
    const auto rate =
        static_cast<float>(std::min((seconds - std::exchange(learned_at_, seconds)) / kUsualSeconds, 1.0));
    for (size_t bin = 0; bin < known.size(); ++bin) {
        usual_[bin] += rate * (earlier[bin] - usual_[bin]);
        known[bin] = std::max(std::max(known[bin], earlier[bin]), usual_[bin]);
    }
    const ColourCounts seen = count_colours(frame.colours(reach));
    const ColourCounts just_before = count_colours(frame_at(seconds - kLookBack.front()).colours(reach));
    result.new_colour = static_cast<float>(excess(seen, known) / (height * height));
    result.rare_colour =
        static_cast<float>(std::max(excess(seen, usual_) - excess(just_before, usual_), 0.0) / (height * height));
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
