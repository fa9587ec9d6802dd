// Tracks an actor by histogram back-projection: each pixel is scored by how much more its colour belongs to the actor
// than to the background. Colour outlasts any change of pose, which a template does not. A motion history discounts
// things that never move, such as a HUD in the same colours.
#pragma once

#include <array>

#include "extract/subject/working_frame.h"

namespace framewise {

/// Where the subject is, in the half-size pixels of a `WorkingFrame`.
struct Detection {
    cv::Point centre;
    double width = 0;  ///< Of the space that its poses take up.
    double height = 0;
    bool found = false;
    cv::Rect area;  ///< What `mask` covers. It may reach outside the picture.
    cv::Mat mask;   ///< How surely each pixel is the subject's, from 0 to 255.
};

/// Pixels are a `WorkingFrame`'s half-size ones, and levels are of 255.
struct SubjectTrackerOptions {
    /// Levels by which a pixel must change to count as moving. Compression makes less.
    double least_change = 12;
    /// Pixels a side round such a change that count too, since a limb's inside moves with its edge.
    int motion_window = 5;
    /// The weight, of 255, of a place that has not moved lately. An idle actor must still be found.
    double still_weight = 64;
    /// Seconds in which the motion history fades by a factor of e: longer than any hitlag.
    double motion_history_seconds = 1.1;
    /// Seconds between updates of the background's histogram. Every frame would cost time.
    double learning_seconds = 0.06;
    /// The share of each update that is new, so that it follows a moving camera within half a second.
    float learning_rate = 0.15F;
    /// In the subject's heights: the area whose colours count in full as background.
    double background_width = 5;
    /// The same, up and down.
    double background_height = 3;
    /// The area that is left out as the subject's is wider by this share of its height, for limbs.
    double side_margin_share = 0.25;
    /// That area's height, in the subject's.
    double own_height = 7.0 / 6;
    /// The width that its poses take up, in its heights, however narrow its box.
    double least_pose_width = 0.75;
    /// In the marked box, a pixel's weight is this,
    double box_weight_peak = 1.6;
    /// less this towards each edge, since the corners are seldom the subject.
    double box_weight_fall = 1.4;
    /// Pixels of background that every colour is assumed to have, so that a rare one is not taken as sure.
    float histogram_prior = 2;
    /// A colour means nothing with under this share of the likelihood of the subject's typical colours,
    double least_colour_share = 0.2;
    /// and is sure with this much more.
    double colour_share_range = 0.7;
    /// No colour counts for more than this many times the subject's area of it. A wall in one of its colours is not
    /// it.
    float most_colour_excess = 1.5F;
    /// In its heights: one standard deviation of where it is looked for, about its last place.
    double reach = 0.4;
    /// How much that grows for each second that it is lost: about a run.
    double reach_per_second = 2.4;
    /// The side of the area that is searched, in those standard deviations.
    double search_span = 4;
    /// Two box blurs, as shares of the body's size, which make one smooth peak of its back-projection.
    std::array<double, 2> blur_shares{0.375, 0.25};
    /// Levels. A peak of the blurred back-projection that is lower is noise.
    float least_density = 2;
    /// Cells a side within which there is one peak.
    int peak_window = 5;
    /// The peaks whose whole histograms are compared, which is the slow part.
    size_t places_compared = 4;
    /// With under this share of its distinct colours in one place, the subject is lost.
    double least_intersection = 0.2;
    /// In its heights, either way from its centre: the area that its mask covers.
    double mask_reach = 0.66;
    /// The same in its widths, for a body that is wider than tall.
    double mask_side_reach = 0.6;
    /// The old mask counts for this, less the share of the subject's colours that shows. A flash hides them just when
    /// it matters.
    double mask_memory = 1.25;
};

class SubjectTracker {
public:
    /// Learns the subject from its box on one frame.
    SubjectTracker(const WorkingFrame& marked, cv::Rect box, const SubjectTrackerOptions& options = {});

    /// Finds it on the next frame. `change` is that frame's `colour_change` from the one before.
    const Detection& follow(const WorkingFrame& frame, const cv::Mat& change, double elapsed_seconds);

    /// Puts it back on its box, for the frame that was marked.
    const Detection& reset(const WorkingFrame& frame);

private:
    void learn_background(const WorkingFrame& frame, cv::Rect subject, float rate);
    void search(const WorkingFrame& frame, double elapsed_seconds);
    [[nodiscard]] double histogram_intersection(const WorkingFrame& frame, cv::Point centre) const;
    [[nodiscard]] cv::Mat back_projection(const cv::Mat& colours) const;
    void update_mask(const WorkingFrame& frame);

    cv::Rect box_;
    ColourHistogram foreground_;
    ColourHistogram background_;
    std::vector<uchar> colour_likelihood_;  ///< For each colour, how likely it is to be the subject's, from 0 to 255.
    std::vector<ushort> distinct_bins_;
    double distinct_area_ = 0;
    cv::Mat motion_history_;  ///< High where the picture changed lately.
    double lost_seconds_ = 0;
    double unlearned_seconds_ = 0;
    double unfaded_seconds_ = 0;
    Detection detection_;
    SubjectTrackerOptions options_;
};

}  // namespace framewise
