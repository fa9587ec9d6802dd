#pragma once

#include <vector>

#include "core/signals/body_series.h"
#include "extract/camera/tracks.h"
#include "extract/subject/subject_probe.h"

namespace framewise {

/// Follows corners of the world from frame to frame, and the head and chest of the subject.
class FeatureProbe {
public:
    /// Works from frame `first` to frame `last`. Each landmark is followed too, from the frame that it is marked on.
    FeatureProbe(cv::Size picture, std::vector<Landmark> landmarks, int first, int last);

    /// `subject` has watched this frame.
    void watch(VideoReader& video, const SubjectProbe& subject);

    Tracks tracks;
    std::vector<Outline> outlines;

private:
    void follow(const std::vector<cv::Mat>& pyramid, cv::Rect body);
    void add_corners(const cv::Mat& half, cv::Rect body, int frame);
    [[nodiscard]] std::optional<Pixel> body_flow(const std::vector<cv::Mat>& pyramid, const SubjectProbe& subject,
                                                 const Outline& outline) const;
    void start(cv::Point2f point, int frame, int landmark);
    [[nodiscard]] cv::Point2f working(Pixel pixel) const;
    [[nodiscard]] Pixel shown(cv::Point2f point) const;

    struct Live {
        size_t track = 0;
        cv::Point2f point;
        cv::Point2f step;
    };
    std::vector<Landmark> landmarks_;
    int first_;
    int last_;
    cv::Size size_;
    double scale_;
    std::vector<cv::Mat> before_;
    std::vector<Live> live_;
};

}  // namespace framewise
