// Converts decoded frames, whatever their pixel format, to the one layout that the probes read.
#pragma once

#include <array>

#include "extract/video/libav.h"
#include "extract/video/picture.h"

namespace framewise {

/// Which of a frame's rows are used. An interlaced frame weaves two pictures, its fields, from different moments.
enum class Rows { All, TopField, BottomField };

/// All the rows of a progressive frame, or the earlier field of an interlaced one.
[[nodiscard]] Rows rows_to_use(const AVFrame& frame, const AVCodecParameters& stream);

/// Brings every frame to 8-bit YUV 4:2:0 at the first one's size and range of levels, so that a change of format part
/// way through is no change in the picture.
class FrameConverter {
public:
    explicit FrameConverter(const AVFrame& first);

    /// The planes are the frame's own if it needs no conversion, and otherwise last until the next call. They are empty
    /// for a format that cannot be converted.
    [[nodiscard]] Picture convert(const AVFrame& frame, Rows rows);

private:
    /// Width, height, pixel format and whether the range is full.
    using Layout = std::array<int, 4>;

    bool make_scaler(const Layout& source);

    Layout target_;
    Layout source_{};  ///< What `scaler_` is for.
    Libav<SwsContext> scaler_;
    Libav<AVFrame> converted_{av_frame_alloc()};
};

}  // namespace framewise
