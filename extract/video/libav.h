// Owning handles for libav's C objects.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "extract/video/libav_calls.h"

namespace framewise {

struct LibavFree {
    void operator()(AVFormatContext* handle) const { avformat_close_input(&handle); }
    void operator()(AVCodecContext* handle) const { avcodec_free_context(&handle); }
    void operator()(AVFrame* handle) const { av_frame_free(&handle); }
    void operator()(AVPacket* handle) const { av_packet_free(&handle); }
    void operator()(SwsContext* handle) const { sws_freeContext(handle); }
};

template <typename Handle>
using Libav = std::unique_ptr<Handle, LibavFree>;

inline std::string libav_error(int code) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(code, text.data(), text.size());
    return text.data();
}

}  // namespace framewise
