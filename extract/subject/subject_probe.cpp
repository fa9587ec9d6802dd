#include "extract/subject/subject_probe.h"

#include <algorithm>
#include <cmath>

#include "extract/subject/pose_leap.h"
#include "extract/subject/pose_motion.h"

namespace framewise {
namespace {

/// A tall subject is shrunk. A very small one is enlarged, as far as that stays quick, or the half-size planes would
/// average its one-pixel shakes away.
double working_scale(cv::Size picture, double subject_height) {
    constexpr double kSmall = 80;
    constexpr double kEnlarged = 96;
    constexpr double kMostPixels = 1.2e6;
    if (subject_height >= kSmall) return std::min(kWorkingHeight / subject_height, 1.0);
    return std::clamp(std::min(kEnlarged / subject_height, std::sqrt(kMostPixels / picture.area())), 1.0, 2.0);
}

}  // namespace

SubjectProbe::SubjectProbe(VideoReader& video, const Mark& mark, SubjectMeasures measures, const Path& file)
    : series{mark, {}},
      measures_(measures),
      box_(visible_part(mark.box, video.size(), kSmallestSubject, file)),
      size_(even_size(video.size(), working_scale(video.size(), box_.height))),
      scale_(size_.height / 2.0 / video.size().height),
      tracker_(WorkingFrame(video.rough_picture(size_)), working_box(box_)) {}

void SubjectProbe::watch(VideoReader& video) {
    const WorkingFrame frame(video.rough_picture(size_));
    const bool first = video.index() == 0;
    const cv::Mat change = colour_change(frame, first ? frame : before_, {{}, frame.y.size()});
    const Sighting& subject = video.index() == series.mark.frame
                                  ? tracker_.reset(frame)
                                  : tracker_.follow(frame, change, video.seconds() - seconds_);
    SubjectChange result{.centre_x = static_cast<float>(subject.centre.x / scale_),
                         .centre_y = static_cast<float>(subject.centre.y / scale_)};
    if (!first && measures_.pose) measure_pose_motion(frame, before_, subject, result);
    if (!first && measures_.leaps)
        result.leap = area_far_from(frame, subject, before_) + area_far_from(before_, sighted_before_, frame);
    if (measures_.pose) surroundings_.watch(video.index(), video.seconds(), frame, change, subject, result);
    series.frames.push_back(result);
    const double width = std::min(4 * subject.height / frame.y.cols, 0.6);
    const double height = std::min(1.8 * subject.height / frame.y.rows, 0.8);
    stage = {1.0 * subject.centre.x / frame.y.cols - width / 2, 1.0 * subject.centre.y / frame.y.rows - height / 2,
             width, height};
    before_ = frame;
    sighted_before_ = subject;
    seconds_ = video.seconds();
}

cv::Rect SubjectProbe::working_box(cv::Rect2d box) const {
    const cv::Point corner(cvFloor(box.x * scale_), cvFloor(box.y * scale_));
    const cv::Size whole = size_ / 2;
    return cv::Rect(std::min(corner.x, whole.width - 1), std::min(corner.y, whole.height - 1),
                    cvCeil(box.width * scale_), cvCeil(box.height * scale_)) &
           cv::Rect({}, whole);
}

}  // namespace framewise
