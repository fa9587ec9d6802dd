// Follows an actor by the colours that set it apart from the rest of the picture. Colour outlasts any change of pose,
// which a template does not. Things that never move, such as a HUD in the same colours, are discounted.
#pragma once

#include "extract/subject/working_frame.h"

namespace framewise {

/// Where the subject is, in the half-size pixels of a `WorkingFrame`.
struct Sighting {
    cv::Point centre;
    double width = 0;  ///< Of the space that its poses take up.
    double height = 0;
    bool found = false;
    cv::Rect area;  ///< What `mask` covers. It may reach outside the picture.
    cv::Mat mask;   ///< How surely each pixel is the subject's, from 0 to 255.
};

class SubjectTracker {
public:
    /// Learns the subject from its box on one frame.
    SubjectTracker(const WorkingFrame& marked, cv::Rect box);

    /// Finds it on the next frame. `change` is that frame's `colour_change` from the one before.
    const Sighting& follow(const WorkingFrame& frame, const cv::Mat& change, double elapsed_seconds);

    /// Puts it back on its box, for the frame that was marked.
    const Sighting& reset(const WorkingFrame& frame);

private:
    void learn_background(const WorkingFrame& frame, cv::Rect subject, float rate);
    void search(const WorkingFrame& frame, double elapsed_seconds);
    [[nodiscard]] double resemblance(const WorkingFrame& frame, cv::Point centre) const;
    [[nodiscard]] cv::Mat likelihood(const cv::Mat& colours) const;
    void update_mask(const WorkingFrame& frame);

    cv::Rect box_;
    ColourCounts own_;
    ColourCounts background_;
    std::vector<uchar> distinctness_;  ///< For each colour, how surely it means the subject.
    std::vector<ushort> distinct_bins_;
    double distinct_area_ = 0;
    cv::Mat liveliness_;  ///< High where the picture changed lately.
    double lost_seconds_ = 0;
    double unlearned_seconds_ = 0;
    double unfaded_seconds_ = 0;
    Sighting sighting_;
};

}  // namespace framewise
