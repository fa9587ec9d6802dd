#include "extract/video/frame_converter.h"

#include <string_view>

namespace framewise {
namespace {

const AVPixFmtDescriptor& format_of(const AVFrame& frame) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

/// Otherwise it is RGB, a palette or grey, to which swscale gives BT.601's matrix.
bool is_yuv(const AVFrame& frame) {
    const AVPixFmtDescriptor& format = format_of(frame);
    return (format.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) == 0 && format.nb_components >= 3;
}

bool is_full_range_yuv(const AVFrame& frame) {
    return is_yuv(frame) &&
           (frame.color_range == AVCOL_RANGE_JPEG || std::string_view(format_of(frame).name).starts_with("yuvj"));
}

Picture planes_of(const AVFrame& frame, Colours colours) {
    const auto plane = [&](int number, int shrink) {
        return cv::Mat((frame.height + shrink - 1) / shrink, (frame.width + shrink - 1) / shrink, CV_8U,
                       frame.data[number], static_cast<size_t>(frame.linesize[number]));
    };
    return {plane(0, 1), plane(1, 2), plane(2, 2), colours};
}

}  // namespace

Rows rows_to_use(const AVFrame& frame, const AVCodecParameters& stream) {
    // A PNG's interlacing is only an order of loading.
    if (stream.codec_id == AV_CODEC_ID_PNG || stream.codec_id == AV_CODEC_ID_APNG || frame.height < 4) return Rows::All;
#ifdef AV_FRAME_FLAG_INTERLACED
    const bool is_interlaced = (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
    const bool top_is_first = (frame.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0;
#else
    const bool is_interlaced = frame.interlaced_frame != 0;
    const bool top_is_first = frame.top_field_first != 0;
#endif
    if (is_interlaced) return top_is_first ? Rows::TopField : Rows::BottomField;
    // Some codecs have no flag of their own, and leave it to the container.
    if (stream.field_order == AV_FIELD_TT || stream.field_order == AV_FIELD_TB) return Rows::TopField;
    return stream.field_order == AV_FIELD_BB || stream.field_order == AV_FIELD_BT ? Rows::BottomField : Rows::All;
}

FrameConverter::FrameConverter(const AVFrame& first)
    : target_{first.width, first.height, AV_PIX_FMT_YUV420P, int{is_full_range_yuv(first)}} {}

Picture FrameConverter::convert(const AVFrame& frame, Rows rows) {
    const Colours colours{is_yuv(frame) ? frame.colorspace : AVCOL_SPC_UNSPECIFIED, target_.back() != 0};
    const Layout source{frame.width, rows == Rows::All ? frame.height : frame.height / 2,
                        frame.format == AV_PIX_FMT_YUVJ420P ? AV_PIX_FMT_YUV420P : frame.format,
                        int{is_full_range_yuv(frame)}};
    if (source == target_ && rows == Rows::All && frame.linesize[0] > 0) return planes_of(frame, colours);
    if (source != source_ && !make_scaler(source)) return {};

    std::array<const uint8_t*, 4> planes{};
    std::array<int, 4> strides{};
    for (size_t i = 0; i < planes.size(); ++i) {
        const bool is_palette = i > 0 && (format_of(frame).flags & AV_PIX_FMT_FLAG_PAL) != 0;
        planes[i] = frame.data[i] + (rows == Rows::BottomField && !is_palette ? frame.linesize[i] : 0);
        strides[i] = frame.linesize[i] * (rows == Rows::All ? 1 : 2);
    }
    sws_scale(scaler_.get(), planes.data(), strides.data(), 0, source[1], converted_->data, converted_->linesize);
    return planes_of(*converted_, colours);
}

bool FrameConverter::make_scaler(const Layout& source) {
    if (converted_->data[0] == nullptr) {
        converted_->width = target_[0];
        converted_->height = target_[1];
        converted_->format = target_[2];
        if (av_frame_get_buffer(converted_.get(), 0) < 0) throw std::bad_alloc();
    }
    // sws_getContext takes no ranges, and picks a plain copy before they could be set.
    scaler_.reset(sws_alloc_context());
    constexpr std::array kSourceKeys{"srcw", "srch", "src_format", "src_range"};
    constexpr std::array kTargetKeys{"dstw", "dsth", "dst_format", "dst_range"};
    for (size_t i = 0; i < source.size(); ++i) {
        av_opt_set_int(scaler_.get(), kSourceKeys[i], source[i], 0);
        av_opt_set_int(scaler_.get(), kTargetKeys[i], target_[i], 0);
    }
    av_opt_set_int(scaler_.get(), "sws_flags", SWS_BILINEAR, 0);
    source_ = sws_init_context(scaler_.get(), nullptr, nullptr) < 0 ? Layout{} : source;
    return source_ == source;
}

}  // namespace framewise
