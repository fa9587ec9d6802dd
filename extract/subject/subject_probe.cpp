#include "extract/subject/subject_probe.h"

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

namespace framewise {
namespace {

/// A tall subject is shrunk to the working height, and a very small one is enlarged.
double working_scale(cv::Size picture, double subject_height, const SubjectProbeOptions& options) {
    if (subject_height >= options.small_subject) return std::min(kWorkingHeight / subject_height, 1.0);
    return std::clamp(
        std::min(options.enlarged_height / subject_height, std::sqrt(options.most_pixels / picture.area())), 1.0,
        options.most_enlargement);
}

float own_area_changed(const cv::Mat& change, const Detection& subject, const SubjectProbeOptions& options) {
    const cv::Rect area = subject.area & cv::Rect({}, change.size());
    if (area.empty()) return 0;
    const int pixels = cv::countNonZero((change(area) > options.least_change) &
                                        (subject.mask(area - subject.area.tl()) > options.surely_own));
    return static_cast<float>(pixels / (subject.height * subject.height));
}

}  // namespace

SubjectProbe::SubjectProbe(VideoReader& video, const Mark& mark, SubjectMeasures measures, const Path& file,
                           const SubjectProbeOptions& options)
    : series{mark, {}},
      measures_(measures),
      box_(visible_part(mark.box, video.size(), kSmallestSubject, file)),
      size_(even_size(video.size(), working_scale(video.size(), box_.height, options))),
      scale_(size_.height / 2.0 / video.size().height),
      tracker_(WorkingFrame(video.rough_picture(size_)), working_box(box_), options.tracker),
      options_(options) {}

void SubjectProbe::watch(VideoReader& video) {
    const WorkingFrame frame(video.rough_picture(size_));
    const bool first = video.index() == 0;
    const cv::Mat change = colour_change(frame, first ? frame : before_, {{}, frame.y.size()});
    const Detection& subject = video.index() == series.mark.frame
                                   ? tracker_.reset(frame)
                                   : tracker_.follow(frame, change, video.seconds() - seconds_);
    SubjectChange result{.centre_x = static_cast<float>(subject.centre.x / scale_),
                         .centre_y = static_cast<float>(subject.centre.y / scale_),
                         .is_seen = subject.found};
    if (!first && measures_.pose) measure_pose_motion(frame, before_, subject, result, options_.pose_motion);
    if (!first && measures_.leaps)
        result.leap = area_far_from(frame, subject, before_, options_.pose_leap) +
                      area_far_from(before_, detected_before_, frame, options_.pose_leap);
    if (measures_.leaps) result.changed_own = own_area_changed(change, subject, options_);
    series.frames.push_back(result);
    const double width = std::min(options_.stage_width * subject.height / frame.y.cols, options_.most_stage_width);
    const double height = std::min(options_.stage_height * subject.height / frame.y.rows, options_.most_stage_height);
    stage = {1.0 * subject.centre.x / frame.y.cols - width / 2, 1.0 * subject.centre.y / frame.y.rows - height / 2,
             width, height};
    before_ = frame;
    detected_before_ = subject;
    seconds_ = video.seconds();
}

Box SubjectProbe::box() const {
    const SubjectChange& at = series.frames.back();
    return {at.centre_x - box_.width / 2, at.centre_y - box_.height / 2, box_.width, box_.height};
}

cv::Rect SubjectProbe::working_box(cv::Rect2d box) const {
    const cv::Point corner(cvFloor(box.x * scale_), cvFloor(box.y * scale_));
    const cv::Size whole = size_ / 2;
    return cv::Rect(std::min(corner.x, whole.width - 1), std::min(corner.y, whole.height - 1),
                    cvCeil(box.width * scale_), cvCeil(box.height * scale_)) &
           cv::Rect({}, whole);
}

}  // namespace framewise
