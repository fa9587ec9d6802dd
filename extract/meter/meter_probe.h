// Reads a meter's fill on every frame. It is found by its shape, full or empty, and its fill is the length of the part
// that has the colour of its fixed end, whatever that colour is by now.
#pragma once

#include <array>

#include "core/signals/body_series.h"
#include "extract/meter/meter_shape.h"
#include "extract/meter/track_survey.h"
#include "extract/video/video_reader.h"

namespace framewise {

class MeterProbe {
public:
    /// `video` is on the marked frame. Throws an `Error` about `file` for a box that is not in the picture.
    MeterProbe(VideoReader& video, const MeterMark& mark, const Path& file);

    void watch(VideoReader& video);

    /// Which end stays filled is known only once the meter has been seen to drain.
    [[nodiscard]] MeterSeries finish() const;

private:
    [[nodiscard]] double likeness(const Picture& picture, cv::Point2d shift) const;
    [[nodiscard]] std::optional<cv::Point2d> find(const Picture& picture, double reach) const;
    [[nodiscard]] cv::Point2d centred(const Picture& picture, cv::Point2d shift) const;
    [[nodiscard]] std::optional<FilledSpan> filled_span(const Picture& picture, cv::Point2d shift, int end) const;
    /// How the meter, as it was seen, contradicts its mark; or nothing.
    [[nodiscard]] std::string contradiction(const TrackSurvey& survey) const;

    struct Seen {
        cv::Point2d shift;
        std::array<std::optional<double>, 2> lengths{};  ///< Of the fill, if it starts from each end.
    };
    std::optional<MeterShape> shape_;
    std::vector<std::array<cv::Point2d, 3>> stations_;  ///< Points on it, each with one to either side.
    std::vector<TrackSurvey> surveys_;                  ///< If the fill starts from each end.
    MeterMark mark_;
    double length_ = 0;
    double marked_likeness_ = 0;
    cv::Vec3f marked_colour_;
    cv::Vec3f marked_contrast_;  ///< Of what was taken for the fill, with its sides.
    int lost_frames_ = 0;
    cv::Point2d shift_;
    cv::Point2d speed_;
    std::vector<Seen> seen_;
};

}  // namespace framewise
