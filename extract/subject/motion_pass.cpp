#include "extract/subject/motion_pass.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "core/error.h"
#include "extract/subject/pose_motion.h"
#include "extract/subject/surroundings.h"
#include "extract/video/video_reader.h"

namespace framewise {
namespace {

/// Less of a subject than this, in the video's pixels, has no pose to read.
constexpr double kSmallestSubject = 8;

/// A tall subject is shrunk. A very small one is enlarged, as far as that stays quick, or the half-size planes would
/// average its one-pixel shakes away.
double working_scale(cv::Size picture, double subject_height) {
    constexpr double kSmall = 80;
    constexpr double kEnlarged = 96;
    constexpr double kMostPixels = 1.2e6;
    if (subject_height >= kSmall) return std::min(kWorkingHeight / subject_height, 1.0);
    return std::clamp(std::min(kEnlarged / subject_height, std::sqrt(kMostPixels / picture.area())), 1.0, 2.0);
}

class WorldProbe {
public:
    /// `stage` is the part of the picture where the action is, in shares of its width and height.
    WorldChange watch(const cv::Mat& brightness, cv::Rect2d stage, double seconds) {
        constexpr int kCellSide = 16;
        constexpr double kBeyondNoise = 20;
        const cv::Mat small = resized(brightness, cv::Size(kWorldColumns, kWorldRows) * kCellSide);
        WorldChange result{.seconds = seconds};
        if (!before_.empty()) {
            cv::Mat change;
            cv::absdiff(small, before_, change);
            cv::Mat spots = change > kBeyondNoise;
            result.changed_spots = cv::countNonZero(spots);
            const cv::Rect2d scaled(stage.x * spots.cols, stage.y * spots.rows, stage.width * spots.cols,
                                    stage.height * spots.rows);
            cv::rectangle(spots, scaled, 0, cv::FILLED);
            result.changed_backdrop_spots = cv::countNonZero(spots);
            for (int cell = 0; cell < kWorldColumns * kWorldRows; ++cell) {
                const cv::Rect area(cell % kWorldColumns * kCellSide, cell / kWorldColumns * kCellSide, kCellSide,
                                    kCellSide);
                int sum = 0;
                for (int row = area.y; row < area.br().y; ++row)
                    sum = std::accumulate(change.ptr(row, area.x), change.ptr(row, area.x) + kCellSide, sum);
                result.cells[static_cast<size_t>(cell)] = cv::saturate_cast<uchar>(16.0 * sum / area.area());
            }
        }
        before_ = small;
        return result;
    }

private:
    cv::Mat before_;
};

class SubjectProbe {
public:
    /// `video` is on the marked frame.
    SubjectProbe(VideoReader& video, const Mark& mark, const Path& file)
        : series{mark, {}},
          size_(even_size(video.size(), working_scale(video.size(), visible_box(video, mark, file).height))),
          scale_(size_.height / 2.0 / video.size().height),
          tracker_(WorkingFrame(video.rough_picture(size_)), working_box(visible_box(video, mark, file))) {}

    void watch(VideoReader& video) {
        const WorkingFrame frame(video.rough_picture(size_));
        const bool first = video.index() == 0;
        const cv::Mat change = colour_change(frame, first ? frame : before_, {{}, frame.y.size()});
        const Sighting& subject = video.index() == series.mark.frame
                                      ? tracker_.reset(frame)
                                      : tracker_.follow(frame, change, video.seconds() - seconds_);
        SubjectChange result{.centre_x = static_cast<float>(subject.centre.x / scale_),
                             .centre_y = static_cast<float>(subject.centre.y / scale_)};
        if (!first) measure_pose_motion(frame, before_, subject, result);
        surroundings_.watch(video.index(), video.seconds(), frame, change, subject, result);
        series.frames.push_back(result);
        const double width = std::min(4 * subject.height / frame.y.cols, 0.6);
        const double height = std::min(1.8 * subject.height / frame.y.rows, 0.8);
        stage = {1.0 * subject.centre.x / frame.y.cols - width / 2, 1.0 * subject.centre.y / frame.y.rows - height / 2,
                 width, height};
        before_ = frame;
        seconds_ = video.seconds();
    }

    [[nodiscard]] const cv::Mat& brightness() const { return before_.y; }

    SubjectSeries series;
    cv::Rect2d stage;

private:
    static cv::Rect2d visible_box(const VideoReader& video, const Mark& mark, const Path& file) {
        const auto [x, y, width, height] = mark.box;
        const cv::Rect2d visible = cv::Rect2d(x, y, width, height) & cv::Rect2d({}, cv::Size2d(video.size()));
        if (std::min(visible.width, visible.height) < kSmallestSubject) {
            throw Error(
                file.string(),
                fmt::format("the box {:g},{:g},{:g},{:g} has less than {} pixels a side inside the {}x{} picture", x, y,
                            width, height, kSmallestSubject, video.size().width, video.size().height));
        }
        return visible;
    }

    [[nodiscard]] cv::Rect working_box(cv::Rect2d box) const {
        const cv::Point corner(cvFloor(box.x * scale_), cvFloor(box.y * scale_));
        const cv::Size whole = size_ / 2;
        return cv::Rect(std::min(corner.x, whole.width - 1), std::min(corner.y, whole.height - 1),
                        cvCeil(box.width * scale_), cvCeil(box.height * scale_)) &
               cv::Rect({}, whole);
    }

    cv::Size size_;
    double scale_;  ///< From the video's pixels to a working frame's half-size ones.
    SubjectTracker tracker_;
    Surroundings surroundings_;
    WorkingFrame before_;
    double seconds_ = 0;
};

/// A subject that is marked on a later frame is learned there first, so that it can be followed from the start.
SubjectProbe probe_for(VideoReader& at_start, const Mark& mark, const Path& file) {
    if (mark.frame == 0) return {at_start, mark, file};
    VideoReader ahead(file);
    while (ahead.index() < mark.frame) {
        if (!ahead.next()) {
            throw Error(file.string(), fmt::format("an actor is marked on frame {}, but the last frame is {}",
                                                   mark.frame, ahead.index()));
        }
    }
    return {ahead, mark, file};
}

}  // namespace

MotionSeries read_motion(const Path& video, const std::vector<Mark>& marks) {
    cv::setNumThreads(0);  // The patches are too small to share out, and the decoder has the other cores.
    VideoReader reader(video);
    reader.next();
    std::vector<SubjectProbe> probes;
    probes.reserve(marks.size());
    for (const Mark& mark : marks) probes.push_back(probe_for(reader, mark, video));

    MotionSeries series;
    WorldProbe world;
    do {
        for (SubjectProbe& probe : probes) probe.watch(reader);
        series.world.push_back(world.watch(probes.at(0).brightness(), probes.at(0).stage, reader.seconds()));
    } while (reader.next());
    for (SubjectProbe& probe : probes) series.subjects.push_back(std::move(probe.series));
    series.warnings = reader.warnings();
    series.truncation = reader.truncation();
    return series;
}

}  // namespace framewise
