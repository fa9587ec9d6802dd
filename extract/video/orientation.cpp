#include "extract/video/orientation.h"

#include <opencv2/core.hpp>

#include "extract/video/libav.h"
#include "extract/video/picture.h"

namespace framewise {
namespace {

#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
FRAMEWISE_DEFERS(av_packet_side_data_get)

const int32_t* display_matrix(const AVStream& stream) {
    const AVPacketSideData* side = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side == nullptr ? nullptr : reinterpret_cast<const int32_t*>(side->data);
}
#else
FRAMEWISE_DEFERS(av_stream_get_side_data)

const int32_t* display_matrix(const AVStream& stream) {
    return reinterpret_cast<const int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
}
#endif

}  // namespace

Orientation Orientation::of(const AVStream& stream) {
    const int32_t* m = display_matrix(stream);
    if (m == nullptr) return {};
    if (std::abs(double(m[1])) > std::abs(double(m[0]))) return {true, m[3] < 0, m[1] < 0};
    return {false, m[0] < 0, m[4] < 0};
}

cv::Rect Orientation::stored_area(cv::Rect2d shares, cv::Size plane) const {
    if (flip_x) shares.x = 1 - shares.br().x;
    if (flip_y) shares.y = 1 - shares.br().y;
    if (transpose) shares = {shares.y, shares.x, shares.height, shares.width};
    const cv::Point corner(std::min(cvRound(shares.x * plane.width), plane.width - 1),
                           std::min(cvRound(shares.y * plane.height), plane.height - 1));
    const cv::Size size(std::max(cvRound(shares.width * plane.width), 1),
                        std::max(cvRound(shares.height * plane.height), 1));
    return cv::Rect(corner, size) & cv::Rect({}, plane);
}

cv::Mat Orientation::shown(const cv::Mat& stored, cv::Size size, bool exact) const {
    if (transpose) std::swap(size.width, size.height);
    cv::Mat plane = exact ? resized(stored, size) : halved_towards(stored, size);
    if (plane.data == stored.data) plane = plane.clone();  // The decoder reuses its planes.
    if (transpose) plane = plane.t();
    if (flip_x) cv::flip(plane, plane, 1);
    if (flip_y) cv::flip(plane, plane, 0);
    return plane;
}

}  // namespace framewise
