#include "extract/camera/feature_probe.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "core/statistics.h"
#include "extract/subject/outline.h"

namespace framewise {
namespace {

// Lengths here are in working pixels.
constexpr double kWorkingLines = 720;
constexpr int kWindow = 16;
constexpr int kBodyWindow = 8;
constexpr int kLevels = 4;
/// At most one corner a cell, so that they spread over the picture, and the HUD and a bush get no more than their
/// share.
constexpr int kCellSide = 48;
constexpr int kFramesBetweenSearches = 4;
constexpr float kMostRoundTrip = 0.5F;
/// A track drifts, so it is ended after about this many frames, and a fresh one takes its cell.
constexpr size_t kLongestTrack = 150;

cv::TermCriteria until_settled() {
    return {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 12, 0.01};
}

}  // namespace

FeatureProbe::FeatureProbe(cv::Size picture, std::vector<Landmark> landmarks, int first, int last)
    : landmarks_(std::move(landmarks)),
      first_(first),
      last_(last),
      size_(even_size(picture, std::min(kWorkingLines / std::min(picture.width, picture.height), 1.0))),
      scale_(1.0 * size_.height / picture.height) {
    tracks.centre = {(picture.width - 1) / 2.0, (picture.height - 1) / 2.0};
    tracks.unit = 1 / scale_;
}

cv::Point2f FeatureProbe::working(Pixel pixel) const {
    return cv::Point2d((pixel.x + 0.5) * scale_ - 0.5, (pixel.y + 0.5) * scale_ - 0.5);
}

Pixel FeatureProbe::shown(cv::Point2f point) const {
    return {(point.x + 0.5) / scale_ - 0.5, (point.y + 0.5) / scale_ - 0.5};
}

void FeatureProbe::watch(VideoReader& video, const SubjectProbe& subject) {
    const int frame = video.index();
    tracks.seconds.push_back(video.seconds());
    Outline& outline = outlines.emplace_back(outline_of(subject.sighting(), subject.scale()));
    if (frame < first_ || frame > last_) return;

    const cv::Mat grey = video.picture(size_).y;
    std::vector<cv::Mat> pyramid;
    cv::buildOpticalFlowPyramid(grey, pyramid, {kWindow, kWindow}, kLevels);
    // With room for limbs, a glider and the shadow.
    const double height = subject.series.mark.box.height;
    const Pixel centre{subject.series.frames.back().centre_x, subject.series.frames.back().centre_y};
    const cv::Rect body(working({centre.x - 0.5 * height, centre.y - 0.65 * height}),
                        working({centre.x + 0.5 * height, centre.y + 0.65 * height}));
    if (!before_.empty()) {
        follow(pyramid, body);
        outline.flow = body_flow(pyramid, subject, outline);
    }
    for (size_t i = 0; i < landmarks_.size(); ++i) {
        if (landmarks_[i].frame == frame) start(working(landmarks_[i].pixel), frame, static_cast<int>(i));
    }
    if ((frame - first_) % kFramesBetweenSearches == 0 && pyramid.size() > 2) add_corners(pyramid[2], body, frame);
    before_ = std::move(pyramid);
}

void FeatureProbe::start(cv::Point2f point, int frame, int landmark) {
    // It probably moves as its nearest neighbour does.
    const auto nearest =
        std::ranges::min_element(live_, {}, [&](const Live& other) { return cv::norm(other.point - point); });
    live_.push_back({tracks.all.size(), point, nearest == live_.end() ? cv::Point2f() : nearest->step});
    const Pixel place = shown(point);
    tracks.all.push_back({frame, {{static_cast<float>(place.x), static_cast<float>(place.y)}}, landmark});
}

void FeatureProbe::follow(const std::vector<cv::Mat>& pyramid, cv::Rect body) {
    if (live_.empty()) return;
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    for (const Live& point : live_) {
        from.push_back(point.point);
        to.push_back(point.point + point.step);
    }
    std::vector<uchar> found;
    std::vector<uchar> returned;
    std::vector<cv::Point2f> back = from;
    cv::calcOpticalFlowPyrLK(before_, pyramid, from, to, found, cv::noArray(), {kWindow, kWindow}, kLevels - 1,
                             until_settled(), cv::OPTFLOW_USE_INITIAL_FLOW);
    cv::calcOpticalFlowPyrLK(pyramid, before_, to, back, returned, cv::noArray(), {kWindow, kWindow}, 1,
                             until_settled(), cv::OPTFLOW_USE_INITIAL_FLOW);
    const cv::Rect inside(cv::Point(kWindow / 2, kWindow / 2), size_ - cv::Size(kWindow, kWindow));
    std::vector<Live> kept;
    for (size_t i = 0; i < live_.size(); ++i) {
        Track& track = tracks.all[live_[i].track];
        // Not all on one frame, or nothing would carry the camera over it.
        const bool is_old = track.places.size() > kLongestTrack + live_[i].track % kLongestTrack;
        if (found[i] == 0 || returned[i] == 0 || cv::norm(back[i] - from[i]) > kMostRoundTrip ||
            !inside.contains(to[i]) || body.contains(to[i]) || is_old)
            continue;
        const Pixel place = shown(to[i]);
        track.places.push_back({static_cast<float>(place.x), static_cast<float>(place.y)});
        kept.push_back({live_[i].track, to[i], to[i] - from[i]});
    }
    live_ = std::move(kept);
}

/// `half` is the picture at half the working size, where only corners that outlast compression show.
void FeatureProbe::add_corners(const cv::Mat& half, cv::Rect body, int frame) {
    constexpr double kFaintestCorner = 1e-4;
    constexpr int kSide = kCellSide / 2;
    constexpr int kMargin = kWindow / 4;
    cv::Mat taken = cv::Mat::zeros(half.rows / kSide + 1, half.cols / kSide + 1, CV_8U);
    for (const Live& point : live_)
        taken.at<uchar>(std::clamp(cvFloor(point.point.y / kCellSide), 0, taken.rows - 1),
                        std::clamp(cvFloor(point.point.x / kCellSide), 0, taken.cols - 1)) = 1;
    cv::Mat corners;
    cv::cornerMinEigenVal(half, corners, 5);
    const cv::Rect inside(kMargin + 1, kMargin + 1, half.cols - 2 * kMargin - 2, half.rows - 2 * kMargin - 2);
    for (int cell = 0; cell < taken.rows * taken.cols; ++cell) {
        const cv::Rect area =
            cv::Rect(cell % taken.cols * kSide + 2, cell / taken.cols * kSide + 2, kSide - 4, kSide - 4) & inside;
        if (taken.at<uchar>(cell) != 0 || area.empty()) continue;
        double strength = 0;
        cv::Point place;
        cv::minMaxLoc(corners(area), nullptr, &strength, nullptr, &place);
        place = (place + area.tl()) * 2;
        if (strength > kFaintestCorner && !body.contains(place)) start(place, frame, -1);
    }
}

std::optional<Pixel> FeatureProbe::body_flow(const std::vector<cv::Mat>& pyramid, const SubjectProbe& subject,
                                             const Outline& outline) const {
    constexpr size_t kLeastPoints = 5;
    std::vector<cv::Point2f> here;
    for (const Pixel& pixel : upper_body_points(subject.sighting(), subject.scale())) here.push_back(working(pixel));
    if (!outline.seen || here.size() < kLeastPoints) return std::nullopt;
    std::vector<cv::Point2f> there;
    std::vector<uchar> found;
    std::vector<float> mismatch;
    // The subject's own step is the start, because at a coarse level the world behind it would drag the points along.
    const Outline& before = outlines[outlines.size() - 2];
    const cv::Point2f step = before.seen ? working(before.chest) - working(outline.chest) : cv::Point2f();
    for (const cv::Point2f& point : here) there.push_back(point + step);
    cv::calcOpticalFlowPyrLK(pyramid, before_, here, there, found, mismatch, {kBodyWindow, kBodyWindow}, 1,
                             until_settled(), cv::OPTFLOW_USE_INITIAL_FLOW);
    const double usual = quantile({mismatch.begin(), mismatch.end()}, 0.7);
    std::vector<double> across;
    std::vector<double> down;
    for (size_t i = 0; i < here.size(); ++i) {
        if (found[i] == 0 || mismatch[i] > usual) continue;
        across.push_back((here[i].x - there[i].x) / scale_);
        down.push_back((here[i].y - there[i].y) / scale_);
    }
    if (across.size() < kLeastPoints) return std::nullopt;
    return Pixel{median(across), median(down)};
}

}  // namespace framewise
