// Makes the feature tracks that the camera is solved from. Corners are detected on a grid (Shi-Tomasi), and followed
// by pyramidal Lucas-Kanade optical flow with a forward-backward check.
#pragma once

#include <future>
#include <memory>
#include <vector>

#include "core/signals/body_series.h"
#include "extract/camera/anchor_patch.h"
#include "extract/camera/tracks.h"
#include "extract/subject/subject_probe.h"

namespace framewise {

/// Lengths are in pixels of the working picture.
struct FeatureProbeOptions {
    /// Lines that a larger picture is shrunk to. More costs time, and tracks no better.
    double working_lines = 720;
    /// Frames between searches for new corners. Few tracks are lost in that time.
    int frames_between_searches = 4;
    /// Pixels by which a corner tracked forwards and back may miss its start. More means that it slipped.
    float most_round_trip = 0.5F;
    /// A corner's last step is stretched by at most this many times across a gap in the timestamps.
    double most_step_ratio = 10;
    /// One corner in this many is looked for through the whole pyramid, to see how well the last steps foretell these.
    size_t corners_per_scout = 8;
    /// Pixels by which nine in ten of those may miss for the finest level alone to do: well inside its window.
    double foretold_pixels = 1.5;
    /// Frames. A track drifts, so it is ended after one to two times this, and a fresh one takes its cell.
    size_t longest_track = 150;
    /// Lucas-Kanade iterations at each level. It starts from the last step, so it needs few.
    int flow_iterations = 12;
    /// Pixels of change at which those stop: well under a corner's noise.
    double flow_tolerance = 0.01;
    /// The least eigenvalue of a corner, as cv::cornerMinEigenVal gives it. Less is flat colour.
    double faintest_corner = 1e-4;
    /// In the subject's heights: the area round it with no corners, which has room for limbs and a glider.
    double body_half_width = 0.5;
    /// The same up and down, with room for its shadow.
    double body_half_height = 0.65;
    /// Points on the body that its flow needs, so that their median means something.
    size_t least_body_points = 5;
    /// The share of those points that is kept, best matched first. The rest are on limbs or the background.
    double body_inlier_quantile = 0.7;
    /// Frames between matches of a corner with its anchor patch.
    size_t frames_between_anchors = 6;
    AnchorPatchOptions anchor{};
};

/// Follows corners of the world from frame to frame, and the head and chest of the subject. It works on a thread of its
/// own, one frame behind the decode.
class FeatureProbe {
public:
    /// Works from frame `first` to frame `last`. Each landmark is followed too, from the frame that it is marked on.
    FeatureProbe(cv::Size picture, std::vector<Landmark> landmarks, int first, int last,
                 const FeatureProbeOptions& options = {});

    /// `subject`, if there is one, has watched this frame.
    void watch(VideoReader& video, const SubjectProbe* subject);
    /// Call it after the last frame, before `tracks` and `outlines` are read.
    void finish();

    Tracks tracks;
    std::vector<Outline> outlines;

private:
    void track(int frame, std::vector<cv::Mat> pyramid, cv::Rect body, const std::vector<cv::Point2f>& body_points);
    [[nodiscard]] int levels_needed(const std::vector<cv::Mat>& pyramid) const;
    void follow(const std::vector<cv::Mat>& pyramid, cv::Rect body);
    void add_corners(const std::vector<cv::Mat>& pyramid, cv::Rect body, int frame);
    [[nodiscard]] std::optional<Pixel> body_flow(const std::vector<cv::Mat>& pyramid,
                                                 const std::vector<cv::Point2f>& here) const;
    void start(const cv::Mat& grey, cv::Point2f point, int frame, int landmark);
    [[nodiscard]] cv::Point2f working(Pixel pixel) const;
    [[nodiscard]] Pixel shown(cv::Point2f point) const;

    struct ActiveTrack {
        size_t track = 0;
        cv::Point2f point;
        cv::Point2f step;
        std::unique_ptr<AnchorPatch> anchor;
    };
    void correct_drift(const cv::Mat& grey, ActiveTrack& point);

    std::vector<Landmark> landmarks_;
    int first_;
    int last_;
    cv::Size size_;
    double scale_;
    std::vector<cv::Mat> before_;
    std::vector<ActiveTrack> active_;
    FeatureProbeOptions options_;
    std::future<void> tracking_;  ///< Last, so that it is waited for before the rest is destroyed.
};

}  // namespace framewise
