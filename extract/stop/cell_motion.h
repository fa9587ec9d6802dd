// How each cell of a picture moved since the picture before: block matching to the pixel, then one Lucas-Kanade step
// that also allows for a change of light. A body that is held while it or the camera shakes leaves nothing over.
#pragma once

#include <vector>

#include <opencv2/core/mat.hpp>

namespace framewise {

/// A picture's brightness, made ready for matching. Both planes are views with a margin round them.
struct MatchedPicture {
    MatchedPicture() = default;
    /// The plane's sides are multiples of two cells.
    explicit MatchedPicture(const cv::Mat& brightness);

    cv::Mat smooth;
    cv::Mat half;
};

/// In pixels, and levels of 255.
struct CellMotion {
    cv::Point2f shift;      ///< To where the cell was.
    cv::Point2f sharpness;  ///< The mean square of its slope each way, which says how well that is known.
    float residual = 0;     ///< The root mean square of the change that is left.
};

/// Row by row.
[[nodiscard]] std::vector<CellMotion> cell_motions(const MatchedPicture& now, const MatchedPicture& before);

/// The median shift of the cells whose shift can be told.
[[nodiscard]] cv::Point2f camera_shift(const std::vector<CellMotion>& cells);

/// `picture.smooth` as it would be after that shift.
[[nodiscard]] cv::Mat shifted(const MatchedPicture& picture, cv::Point2f shift);

}  // namespace framewise
