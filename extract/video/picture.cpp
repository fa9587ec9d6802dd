#include "extract/video/picture.h"

#include <algorithm>
#include <span>

#include <opencv2/imgproc.hpp>

#include "extract/video/libav_calls.h"

namespace framewise {

cv::Mat to_bgr(const Picture& picture) {
    // swscale's factors are for the limited range, in 65,536ths: V's for red, U's for blue, and theirs against green.
    const int* factors = sws_getCoefficients(picture.colours.matrix);
    const bool is_full = picture.colours.full_range;
    const double luma = is_full ? 1 : 255.0 / 219;
    const double chroma = (is_full ? 224.0 / 255 : 1) / 65'536;
    const cv::Matx33d matrix(luma, factors[1] * chroma, 0,                      //
                             luma, -factors[2] * chroma, -factors[3] * chroma,  //
                             luma, 0, factors[0] * chroma);
    cv::Mat affine;
    cv::hconcat(matrix, matrix * -cv::Vec3d(is_full ? 0 : 16, 128, 128), affine);

    cv::Mat yuv;
    cv::merge(std::vector{picture.y, resized(picture.u, picture.y.size()), resized(picture.v, picture.y.size())}, yuv);
    cv::Mat bgr;
    cv::transform(yuv, bgr, affine);
    return bgr;
}

cv::Mat halved_towards(const cv::Mat& plane, cv::Size size) {
    cv::Mat result = plane;
    while (result.cols >= 2 * size.width && result.rows >= 2 * size.height) {
        const cv::Size half(result.cols / 2, result.rows / 2);
        cv::Mat halved;
        cv::resize(result(cv::Rect({}, half * 2)), halved, half, 0, 0, cv::INTER_AREA);
        result = halved;
    }
    return result;
}

cv::Mat resized(const cv::Mat& plane, cv::Size size) {
    // Exact halving is several times faster than one resize by area, and what is left is near enough for bilinear.
    const cv::Mat near = halved_towards(plane, size);
    if (near.size() == size) return near.data == plane.data ? plane.clone() : near;
    cv::Mat fitted;
    cv::resize(near, fitted, size, 0, 0, cv::INTER_LINEAR);
    return fitted;
}

cv::Mat padded_crop(const cv::Mat& plane, cv::Rect area) {
    const cv::Rect inside = area & cv::Rect({}, plane.size());
    if (inside.empty()) return cv::Mat::zeros(area.size(), plane.type());
    cv::Mat result;
    cv::copyMakeBorder(plane(inside), result, inside.y - area.y, area.br().y - inside.br().y, inside.x - area.x,
                       area.br().x - inside.br().x, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return result;
}

cv::Rect box_round(const cv::Mat& mask) {
    const auto is_set = [](uchar value) { return value != 0; };
    cv::Rect box;
    for (int row = 0; row < mask.rows; ++row) {
        const std::span line(mask.ptr(row), static_cast<size_t>(mask.cols));
        const auto first = std::ranges::find_if(line, is_set);
        const auto after = std::find_if(line.rbegin(), line.rend(), is_set).base();
        if (first < after)
            box |= cv::Rect(static_cast<int>(first - line.begin()), row, static_cast<int>(after - first), 1);
    }
    return box;
}

cv::Rect window_in(const cv::Mat& plane, cv::Point centre, double width, double height) {
    const cv::Point reach(cvRound(width / 2), cvRound(height / 2));
    return cv::Rect(centre - reach, centre + reach + cv::Point(1, 1)) & cv::Rect({}, plane.size());
}

}  // namespace framewise
