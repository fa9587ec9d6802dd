#include "extract/camera/feature_probe.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "core/statistics.h"
#include "extract/subject/outline.h"

namespace framewise {
namespace {

/// Pixels a side over which a corner's gradients are summed.
constexpr int kCornerBlock = 5;

/// Lucas-Kanade's windows for the world and for the body, in working pixels, and the levels of its pyramid.
constexpr int kWindow = 16;
constexpr int kBodyWindow = 8;
constexpr int kLevels = 4;
/// Working pixels. There is one corner a cell at most, so that they spread over the picture.
constexpr int kCellSide = 48;

cv::TermCriteria flow_criteria(const FeatureProbeOptions& options) {
    return {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, options.flow_iterations, options.flow_tolerance};
}

}  // namespace

FeatureProbe::FeatureProbe(cv::Size picture, std::vector<Landmark> landmarks, int first, int last,
                           const FeatureProbeOptions& options)
    : landmarks_(std::move(landmarks)),
      first_(first),
      last_(last),
      size_(even_size(picture, std::min(options.working_lines / std::min(picture.width, picture.height), 1.0))),
      scale_(1.0 * size_.height / picture.height),
      options_(options) {
    tracks.centre = {(picture.width - 1) / 2.0, (picture.height - 1) / 2.0};
    tracks.unit = 1 / scale_;
}

cv::Point2f FeatureProbe::working(Pixel pixel) const {
    return cv::Point2d((pixel.x + 0.5) * scale_ - 0.5, (pixel.y + 0.5) * scale_ - 0.5);
}

Pixel FeatureProbe::shown(cv::Point2f point) const {
    return {(point.x + 0.5) / scale_ - 0.5, (point.y + 0.5) / scale_ - 0.5};
}

void FeatureProbe::watch(VideoReader& video, const SubjectProbe* subject) {
    const int frame = video.index();
    const bool is_followed = frame >= first_ && frame <= last_;
    std::vector<cv::Mat> pyramid;
    if (is_followed) cv::buildOpticalFlowPyramid(video.picture(size_).y, pyramid, {kWindow, kWindow}, kLevels - 1);
    Outline outline;
    cv::Rect body;
    std::vector<cv::Point2f> body_points;
    if (subject != nullptr) {
        outline = outline_of(subject->detection(), subject->scale());
        const double height = subject->series.mark.box.height;
        const Pixel centre{subject->series.frames.back().centre_x, subject->series.frames.back().centre_y};
        body = {working({centre.x - options_.body_half_width * height, centre.y - options_.body_half_height * height}),
                working({centre.x + options_.body_half_width * height, centre.y + options_.body_half_height * height})};
    }
    if (is_followed && outline.seen) {
        for (const Pixel& pixel : upper_body_points(subject->detection(), subject->scale()))
            body_points.push_back(working(pixel));
    }
    finish();
    tracks.seconds.push_back(video.seconds());
    outlines.push_back(outline);
    if (is_followed)
        tracking_ = std::async(std::launch::async, &FeatureProbe::track, this, frame, std::move(pyramid), body,
                               std::move(body_points));
}

void FeatureProbe::finish() {
    if (tracking_.valid()) tracking_.get();
}

void FeatureProbe::track(int frame, std::vector<cv::Mat> pyramid, cv::Rect body,
                         const std::vector<cv::Point2f>& body_points) {
    if (!before_.empty()) {
        follow(pyramid, body);
        outlines.back().flow = body_flow(pyramid, body_points);
    }
    for (size_t i = 0; i < landmarks_.size(); ++i) {
        if (landmarks_[i].frame == frame) start(pyramid[0], working(landmarks_[i].pixel), frame, static_cast<int>(i));
    }
    if ((frame - first_) % options_.frames_between_searches == 0 && pyramid.size() > 2)
        add_corners(pyramid, body, frame);
    before_ = std::move(pyramid);
}

/// Each level costs as much as the finest, and the coarse ones matter only when the camera's motion changes.
int FeatureProbe::levels_needed(const std::vector<cv::Mat>& pyramid) const {
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> foretold;
    for (size_t i = 0; i < active_.size(); i += options_.corners_per_scout) {
        from.push_back(active_[i].point);
        foretold.push_back(active_[i].point + active_[i].step);
    }
    std::vector<cv::Point2f> to = foretold;
    std::vector<uchar> found;
    cv::calcOpticalFlowPyrLK(before_, pyramid, from, to, found, cv::noArray(), {kWindow, kWindow}, kLevels - 1,
                             flow_criteria(options_), cv::OPTFLOW_USE_INITIAL_FLOW);
    std::vector<double> misses;
    for (size_t i = 0; i < to.size(); ++i) misses.push_back(cv::norm(to[i] - foretold[i]));
    return quantile(misses, 0.9) < options_.foretold_pixels ? 1 : kLevels;
}

void FeatureProbe::start(const cv::Mat& grey, cv::Point2f point, int frame, int landmark) {
    // It probably moves as its nearest neighbour does.
    const auto nearest =
        std::ranges::min_element(active_, {}, [&](const ActiveTrack& other) { return cv::norm(other.point - point); });
    active_.push_back({tracks.all.size(), point, nearest == active_.end() ? cv::Point2f() : nearest->step,
                       std::make_unique<AnchorPatch>(grey, point, options_.anchor)});
    const Pixel place = shown(point);
    tracks.all.push_back({frame,
                          {{static_cast<float>(place.x), static_cast<float>(place.y)}},
                          landmark,
                          active_.back().anchor->contrast()});
}

/// The drift is spread back over the frames since the last match. A patch that no longer matches is taken afresh.
void FeatureProbe::correct_drift(const cv::Mat& grey, ActiveTrack& point) {
    const std::optional<cv::Point2f> found = point.anchor->find(grey, point.point, options_.anchor);
    if (!found) {
        *point.anchor = AnchorPatch(grey, point.point, options_.anchor);
        return;
    }
    auto place = tracks.all[point.track].places.rbegin();
    for (size_t left = options_.frames_between_anchors; left > 0; --left, ++place) {
        const cv::Point2f drift =
            (*found - point.point) *
            (static_cast<double>(left) / static_cast<double>(options_.frames_between_anchors) / scale_);
        *place = {(*place)[0] + drift.x, (*place)[1] + drift.y};
    }
    point.point = *found;
}

void FeatureProbe::follow(const std::vector<cv::Mat>& pyramid, cv::Rect body) {
    if (active_.empty()) return;
    // Where frames were dropped, the step is longer.
    if (const auto time = tracks.seconds.rbegin(); tracks.seconds.size() > 2) {
        const double ratio = std::min((time[0] - time[1]) / (time[1] - time[2]), options_.most_step_ratio);
        for (ActiveTrack& point : active_) point.step *= ratio;
    }
    // A new corner's step is only its neighbour's, so it is always looked for through the whole pyramid.
    const auto has_a_step = [&](const ActiveTrack& point) { return tracks.all[point.track].places.size() > 1; };
    const auto known = levels_needed(pyramid) == 1 ? static_cast<int>(std::ranges::count_if(active_, has_a_step)) : 0;
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    for (const ActiveTrack& point : active_) {
        from.push_back(point.point);
        to.push_back(point.point + point.step);
    }
    std::vector<uchar> found(from.size());
    std::vector<uchar> returned(from.size());
    std::vector<cv::Point2f> back = from;
    const auto flow = [&](cv::Range part, int levels) {
        if (part.empty()) return;
        const auto of = [&](auto& all) { return cv::Mat(all).rowRange(part); };
        cv::calcOpticalFlowPyrLK(before_, pyramid, of(from), of(to), of(found), cv::noArray(), {kWindow, kWindow},
                                 levels - 1, flow_criteria(options_), cv::OPTFLOW_USE_INITIAL_FLOW);
        cv::calcOpticalFlowPyrLK(pyramid, before_, of(to), of(back), of(returned), cv::noArray(), {kWindow, kWindow},
                                 std::min(levels - 1, 1), flow_criteria(options_), cv::OPTFLOW_USE_INITIAL_FLOW);
    };
    flow({0, known}, 1);
    flow({known, static_cast<int>(from.size())}, kLevels);
    const cv::Rect inside(cv::Point(kWindow / 2, kWindow / 2), size_ - cv::Size(kWindow, kWindow));
    std::vector<ActiveTrack> kept;
    for (size_t i = 0; i < active_.size(); ++i) {
        Track& track = tracks.all[active_[i].track];
        // Tracks end at different ages, or a frame could lose them all at once.
        const bool is_old = track.places.size() > options_.longest_track + active_[i].track % options_.longest_track;
        if (found[i] == 0 || returned[i] == 0 || cv::norm(back[i] - from[i]) > options_.most_round_trip ||
            !inside.contains(to[i]) || body.contains(to[i]) || is_old) {
            track.places.shrink_to_fit();
            continue;
        }
        const Pixel place = shown(to[i]);
        track.places.push_back({static_cast<float>(place.x), static_cast<float>(place.y)});
        kept.push_back({active_[i].track, to[i], to[i] - from[i], std::move(active_[i].anchor)});
        if (track.places.size() % options_.frames_between_anchors == 1) correct_drift(pyramid[0], kept.back());
    }
    active_ = std::move(kept);
}

void FeatureProbe::add_corners(const std::vector<cv::Mat>& pyramid, cv::Rect body, int frame) {
    // At half the working size, only corners that outlast compression show.
    const cv::Mat& half = pyramid[2];
    constexpr int kSide = kCellSide / 2;
    constexpr int kMargin = kWindow / 4;
    constexpr int kInset = 2;  // So that two cells do not both take a corner on their border.
    cv::Mat taken = cv::Mat::zeros(half.rows / kSide + 1, half.cols / kSide + 1, CV_8U);
    for (const ActiveTrack& point : active_)
        taken.at<uchar>(std::clamp(cvFloor(point.point.y / kCellSide), 0, taken.rows - 1),
                        std::clamp(cvFloor(point.point.x / kCellSide), 0, taken.cols - 1)) = 1;
    cv::Mat corners;
    cv::cornerMinEigenVal(half, corners, kCornerBlock);
    const cv::Rect inside(kMargin + 1, kMargin + 1, half.cols - 2 * kMargin - 2, half.rows - 2 * kMargin - 2);
    for (int cell = 0; cell < taken.rows * taken.cols; ++cell) {
        const cv::Rect area = cv::Rect(cell % taken.cols * kSide + kInset, cell / taken.cols * kSide + kInset,
                                       kSide - 2 * kInset, kSide - 2 * kInset) &
                              inside;
        if (taken.at<uchar>(cell) != 0 || area.empty()) continue;
        double strength = 0;
        cv::Point place;
        cv::minMaxLoc(corners(area), nullptr, &strength, nullptr, &place);
        place = (place + area.tl()) * 2;
        if (strength > options_.faintest_corner && !body.contains(place)) start(pyramid[0], place, frame, -1);
    }
}

std::optional<Pixel> FeatureProbe::body_flow(const std::vector<cv::Mat>& pyramid,
                                             const std::vector<cv::Point2f>& here) const {
    if (here.size() < options_.least_body_points) return std::nullopt;
    const Outline& outline = outlines.back();
    std::vector<cv::Point2f> there;
    std::vector<uchar> found;
    std::vector<float> mismatch;
    // The subject's own step is the start, because at a coarse level the world behind it would drag the points along.
    const Outline& before = outlines[outlines.size() - 2];
    const cv::Point2f step = before.seen ? working(before.chest) - working(outline.chest) : cv::Point2f();
    for (const cv::Point2f& point : here) there.push_back(point + step);
    cv::calcOpticalFlowPyrLK(pyramid, before_, here, there, found, mismatch, {kBodyWindow, kBodyWindow}, 1,
                             flow_criteria(options_), cv::OPTFLOW_USE_INITIAL_FLOW);
    const double usual = quantile({mismatch.begin(), mismatch.end()}, options_.body_inlier_quantile);
    std::vector<double> across;
    std::vector<double> down;
    for (size_t i = 0; i < here.size(); ++i) {
        if (found[i] == 0 || mismatch[i] > usual) continue;
        across.push_back((here[i].x - there[i].x) / scale_);
        down.push_back((here[i].y - there[i].y) / scale_);
    }
    if (across.size() < options_.least_body_points) return std::nullopt;
    return Pixel{median(across), median(down)};
}

}  // namespace framewise
