// Reads a meter's fill on every frame. The meter may move, so it is found again by its shape, as a ridge that shows
// whether it is full or empty. Its fill is the length that has the colour of its fixed end, whatever that colour is
// now.
#pragma once

#include <array>

#include "core/signals/body_series.h"
#include "extract/meter/meter_shape.h"
#include "extract/meter/track_survey.h"
#include "extract/video/video_reader.h"

namespace framewise {

/// Levels are of 255. A ridge is a line that differs from both its sides in the same way.
struct MeterProbeOptions {
    /// Pixels a side. A thinner box has no sides to compare it with.
    double smallest_meter = 3;
    /// Levels. More contrast is no surer a sign of the meter, since its empty part has about this much.
    double plain_contrast = 35;
    /// Under this share of its ridge score on the marked frame, the meter is hidden.
    double least_ridge_share = 0.55;
    /// Under this share, what was found may be something else.
    double sure_ridge_share = 0.7;
    /// It is looked for within this share of its length, and as much more for each frame that it has been lost.
    double reach = 0.06;
    /// But within this share at most, beyond which other parts of the HUD lie.
    double most_reach = 0.6;
    /// Frames between those wider searches, which are slow.
    int frames_between_wide_searches = 4;
    /// The ridge score that a match pays at full reach, so that it does not jump to a like bar nearby.
    double cost_of_reach = 0.1;
    /// Pixels between the places first tried, however thin the meter.
    double least_search_step = 1.5;
    /// Pixels down to which that step is halved. Centring does the rest.
    double finest_search_step = 0.2;
    /// Squared levels that hold it in place along a straight bar, where centring has nothing to go by.
    double centring_damping = 100;
    /// Levels. A cross-section with more contrast gets no more weight in centring, or the fill would outvote the track.
    double most_centring_contrast = 70;
    /// The fill must keep this share of its vividness on the marked frame. With less, the meter is empty.
    double least_vividness = 0.65;
    /// How many levels of brightness a level of colour counts for in vividness. A track is grey as well as dark.
    double chroma_weight = 1.5;
    /// Levels by which a place further in must be more vivid to give the fill's colour, so that noise does not.
    double vividness_margin = 10;
    /// Pixels beyond each end that are read, to see the edge,
    double end_margin = 6;
    /// and one more for each this many of its length.
    double length_per_margin = 20;
    /// Colours are averaged across this share of its half width either way, well inside its outline.
    double side_sample_share = 0.35;
    /// Levels from the fill's colour at which the fill has ended. Its own shading is less.
    double other_colour = 45;
    /// The share of its length by which the meter as seen may differ from its mark.
    double most_length_error = 0.03;
    /// Pixels more, for a blurred end or an outline.
    double edge_error = 1.5;
    /// With no track drawn, a meter that fills less of its box than this may be part drained.
    double least_share_of_box = 0.85;
    /// What was marked is the empty track if its contrast is within this share of the track's.
    double track_colour_share = 0.7;
    /// Pixels: one standard deviation of the marked length, from its two blurred ends.
    double length_sigma = 0.6;
    /// A fill over this share of the length has run on into the world, and is not read.
    double overfull = 1.03;
    MeterShapeOptions shape{};
    TrackSurveyOptions survey{};
};

class MeterProbe {
public:
    /// `video` is on the marked frame. Throws an `Error` about `file` for a box that is not in the picture.
    MeterProbe(VideoReader& video, const MeterMark& mark, const Path& file, const MeterProbeOptions& options = {});

    void watch(VideoReader& video);

    /// Call it after the last frame: which end stays filled is known only once the meter has been seen to drain.
    [[nodiscard]] MeterSeries finish() const;

private:
    /// Sets the shape, if there is one, and gives its fill on the marked frame.
    std::optional<FilledSpan> choose_shape(const Picture& picture, cv::Rect box, double fill);
    [[nodiscard]] double ridge_score(const Picture& picture, cv::Point2d shift) const;
    [[nodiscard]] std::optional<cv::Point2d> find(const Picture& picture, cv::Point2d expected, double reach) const;
    [[nodiscard]] std::optional<cv::Point2d> follow(const Picture& picture, int frame) const;
    [[nodiscard]] cv::Point2d centred(const Picture& picture, cv::Point2d shift) const;
    [[nodiscard]] std::optional<FilledSpan> filled_span(const Picture& picture, cv::Point2d shift, int end) const;
    /// How the meter, as it was seen, contradicts its mark; or nothing.
    [[nodiscard]] std::string contradiction(const TrackSurvey& survey) const;

    struct Seen {
        cv::Point2d shift;
        std::array<std::optional<double>, 2> lengths{};  ///< Of the fill, if it starts from each end.
    };
    std::optional<MeterShape> shape_;
    std::vector<std::array<cv::Point2d, 3>> sections_;  ///< Points on it, each with one to either side.
    std::vector<TrackSurvey> surveys_;                  ///< If the fill starts from each end.
    MeterMark mark_;
    double length_ = 0;
    double marked_ridge_score_ = 0;
    cv::Vec3f marked_colour_;
    cv::Vec3f marked_contrast_;  ///< Of what was taken for the fill, with its sides.
    bool is_in_its_box_ = false;
    int lost_frames_ = 0;
    cv::Point2d shift_;
    cv::Point2d speed_;
    std::vector<Seen> seen_;
    MeterProbeOptions options_;
};

}  // namespace framewise
