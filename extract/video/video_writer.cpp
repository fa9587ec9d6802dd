#include "extract/video/video_writer.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/error.h"
#include "extract/video/libav.h"

namespace framewise {
namespace {

/// Divisible by 24, 25, 30, 50, 60 and 1000, and within what MPEG-4 allows.
constexpr int kClockRate = 60'000;

void require(int status, const Path& file) {
    if (status < 0) throw Error(file.generic_string(), "cannot be written: " + libav_error(status));
}

class Encoder {
public:
    Encoder(const AVCodec* codec, cv::Size size, AVPixelFormat format, Path file, int coarseness = 0)
        : file_(std::move(file)), context_(avcodec_alloc_context3(codec)) {
        if (codec == nullptr)
            throw Error(file_.generic_string(), "cannot be written: this build of FFmpeg has no encoder for it");
        context_->width = frame_->width = size.width;
        context_->height = frame_->height = size.height;
        frame_->format = context_->pix_fmt = format;
        context_->time_base = {1, kClockRate};
        if (codec->id == AV_CODEC_ID_MJPEG) {
            context_->flags |= AV_CODEC_FLAG_QSCALE | AV_CODEC_FLAG_BITEXACT;
            context_->global_quality = frame_->quality = coarseness * FF_QP2LAMBDA;
            context_->color_range = frame_->color_range = AVCOL_RANGE_JPEG;
            context_->qmin = 1;
        } else if (codec->id != AV_CODEC_ID_PNG) {
            tune_for_video();
        }
        require(avcodec_open2(context_.get(), codec, nullptr), file_);
        require(av_frame_get_buffer(frame_.get(), 0), file_);
        scaler_.reset(sws_getContext(size.width, size.height, AV_PIX_FMT_BGR24, size.width, size.height, format,
                                     SWS_BILINEAR, nullptr, nullptr, nullptr));
    }

    /// An empty picture ends the stream.
    void encode(const cv::Mat& picture, int64_t time, const std::function<void(AVPacket&)>& take) {
        if (!picture.empty()) {
            require(av_frame_make_writable(frame_.get()), file_);
            const std::array<const uint8_t*, 4> planes{picture.data};
            const std::array<int, 4> strides{static_cast<int>(picture.step)};
            sws_scale(scaler_.get(), planes.data(), strides.data(), 0, picture.rows, frame_->data, frame_->linesize);
            frame_->pts = time;
        }
        require(avcodec_send_frame(context_.get(), picture.empty() ? nullptr : frame_.get()), file_);
        while (avcodec_receive_packet(context_.get(), packet_.get()) == 0) take(*packet_);
    }

    [[nodiscard]] const AVCodecContext& context() const { return *context_; }

private:
    void tune_for_video() {
        context_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        context_->framerate = {60, 1};  // Only a hint for rate control: each frame has its own time.
        context_->thread_count = 4;     // Fixed, because the bytes depend on it.
        // What swscale converts to. Left unsaid, players would take a large picture to be BT.709.
        context_->colorspace = frame_->colorspace = AVCOL_SPC_SMPTE170M;
        context_->color_range = frame_->color_range = AVCOL_RANGE_MPEG;
        context_->max_b_frames = 0;
        context_->gop_size = 30;  // Players step backwards by decoding from the last key frame.
        if (av_opt_set(context_->priv_data, "crf", "18", 0) < 0)
            context_->bit_rate = int64_t{context_->width} * context_->height * 10;
        av_opt_set(context_->priv_data, "preset", "veryfast", 0);
    }

    Path file_;
    Libav<AVCodecContext> context_;
    Libav<AVFrame> frame_{av_frame_alloc()};
    Libav<AVPacket> packet_{av_packet_alloc()};
    Libav<SwsContext> scaler_;
};

struct CloseOutput {
    void operator()(AVFormatContext* container) const {
        avio_closep(&container->pb);
        avformat_free_context(container);
    }
};

const AVCodec* video_codec() {
    const AVCodec* h264 = avcodec_find_encoder_by_name("libx264");
    return h264 != nullptr ? h264 : avcodec_find_encoder(AV_CODEC_ID_MPEG4);
}

std::string still_of(const cv::Mat& picture, AVCodecID codec, AVPixelFormat format, int coarseness) {
    Encoder encoder(avcodec_find_encoder(codec), picture.size(), format, "a picture", coarseness);
    std::string bytes;
    for (const cv::Mat& input : {picture, cv::Mat()}) {
        encoder.encode(input, 0, [&](const AVPacket& packet) { bytes.append(packet.data, packet.data + packet.size); });
    }
    return bytes;
}

}  // namespace

std::string png_of(const cv::Mat& picture) {
    return still_of(picture, AV_CODEC_ID_PNG, AV_PIX_FMT_RGB24, 0);
}

std::string jpeg_of(const cv::Mat& picture, int coarseness) {
    return still_of(picture, AV_CODEC_ID_MJPEG, AV_PIX_FMT_YUVJ420P, coarseness);
}

struct VideoWriter::State {
    Path name;
    Encoder encoder;
    std::unique_ptr<AVFormatContext, CloseOutput> container{};
    int64_t time = -1;
    int64_t step = kClockRate / 60;

    void encode(const cv::Mat& picture) {
        encoder.encode(picture, time, [&](AVPacket& packet) {
            packet.duration = step;  // A last frame of no length would be dropped by players.
            av_packet_rescale_ts(&packet, encoder.context().time_base, container->streams[0]->time_base);
            require(av_interleaved_write_frame(container.get(), &packet), name);
        });
    }
};

VideoWriter::VideoWriter(const Path& file, const Path& shown_name, cv::Size size)
    : state_(std::make_unique<State>(State{shown_name, Encoder(video_codec(), size, AV_PIX_FMT_YUV420P, shown_name)})) {
    AVFormatContext* container = nullptr;
    require(avformat_alloc_output_context2(&container, nullptr, "mp4", nullptr), shown_name);
    state_->container.reset(container);
    AVStream* stream = avformat_new_stream(container, nullptr);
    require(avcodec_parameters_from_context(stream->codecpar, &state_->encoder.context()), shown_name);
    stream->time_base = {1, kClockRate};
    require(avio_open(&container->pb, ("file:" + file.generic_string()).c_str(), AVIO_FLAG_WRITE), shown_name);
    require(avformat_write_header(container, nullptr), shown_name);
}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const cv::Mat& picture, double seconds) {
    const int64_t time = std::max<int64_t>(std::llround(seconds * kClockRate), state_->time + 1);
    if (state_->time >= 0) state_->step = time - state_->time;
    state_->time = time;
    state_->encode(picture);
}

void VideoWriter::finish() {
    state_->encode({});
    require(av_write_trailer(state_->container.get()), state_->name);
    require(avio_closep(&state_->container->pb), state_->name);
}

}  // namespace framewise
