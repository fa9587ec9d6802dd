// A corner's look when it was first seen. Optical flow from frame to frame drifts, most where compression smears the
// texture; matching this patch again, through an affine warp, takes the drift out (Shi and Tomasi, 1994).
#pragma once

#include <array>
#include <optional>

#include <opencv2/core.hpp>

namespace framewise {

struct AnchorPatchOptions {
    /// Gauss-Newton iterations. Optical flow has put the patch within about a pixel.
    int iterations = 5;
    /// Pixels of change at which those stop.
    float tolerance = 0.03F;
    /// Squared levels that hold the warp's linear part, for a patch whose texture does not fix it.
    float warp_damping = 4000;
    /// The correlation under which the patch is no longer what it was.
    float least_correlation = 0.8F;
    /// Pixels. A match that is further from the optical flow's place is another corner.
    float most_correction = 2;
    /// A patch that has grown or shrunk by this factor in area has lost its detail.
    float most_growth = 2.2F;
};

class AnchorPatch {
public:
    AnchorPatch() = default;
    AnchorPatch(const cv::Mat& grey, cv::Point2f centre, const AnchorPatchOptions& options);

    /// Where the patch is, near `guess`. Empty if it no longer matches, or is at the picture's edge.
    [[nodiscard]] std::optional<cv::Point2f> find(const cv::Mat& grey, cv::Point2f guess,
                                                  const AnchorPatchOptions& options);

    /// Levels a pixel: the root mean square gradient in the direction in which it is least.
    [[nodiscard]] float contrast() const { return contrast_; }

private:
    static constexpr int kReach = 7;
    static constexpr size_t kSide = 2 * kReach + 1;
    using Samples = std::array<float, kSide * kSide>;

    /// Less their mean. False if any is outside the picture.
    static bool sample(const cv::Mat& grey, cv::Point2f centre, const cv::Matx22f& warp, Samples& samples);

    Samples levels_{};
    Samples across_{};  ///< The gradients.
    Samples down_{};
    cv::Matx66f inverse_hessian_;
    cv::Matx22f warp_ = cv::Matx22f::eye();
    float contrast_ = 0;
};

}  // namespace framewise
