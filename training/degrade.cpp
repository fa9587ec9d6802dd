#include "training/degrade.h"

#include <stdexcept>
#include <string>

#include <opencv2/imgproc.hpp>

#include "extract/video/libav.h"

namespace framewise::training {
namespace {

void require_success(int status) {
    if (status < 0) throw std::runtime_error("cannot compress with libx264: " + libav_error(status));
}

Picture planes_of(const AVFrame& frame) {
    const auto plane = [&](int number, int step) {
        return cv::Mat(frame.height / step, frame.width / step, CV_8U, frame.data[number],
                       static_cast<size_t>(frame.linesize[number]));
    };
    return {plane(0, 1), plane(1, 2), plane(2, 2)};
}

Libav<AVCodecContext> random_encoder(cv::Size size, Dice& dice) {
    const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
    if (codec == nullptr) throw std::runtime_error("training needs an FFmpeg with libx264");
    Libav<AVCodecContext> encoder(avcodec_alloc_context3(codec));
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->time_base = {1, 60};
    encoder->thread_count = 1;
    encoder->gop_size = dice.pick({15, 30, 60, 250, 250});
    // Most recordings are compressed while larger than this, and shrinking hides much of it.
    av_opt_set(encoder->priv_data, "crf",
               std::to_string(dice.odds(0.6) ? dice.whole(12, 22) : dice.whole(22, 33)).c_str(), 0);
    av_opt_set(encoder->priv_data, "preset", dice.pick({"ultrafast", "superfast", "superfast"}), 0);
    require_success(avcodec_open2(encoder.get(), codec, nullptr));
    return encoder;
}

void compress(std::vector<Picture>& pictures, Dice& dice) {
    av_log_set_level(AV_LOG_QUIET);
    const Libav<AVCodecContext> encoder = random_encoder(pictures.front().y.size(), dice);
    const Libav<AVCodecContext> decoder(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264)));
    require_success(avcodec_open2(decoder.get(), decoder->codec, nullptr));
    const Libav<AVFrame> given(av_frame_alloc());
    const Libav<AVFrame> decoded(av_frame_alloc());
    const Libav<AVPacket> packet(av_packet_alloc());
    given->width = encoder->width;
    given->height = encoder->height;
    given->format = AV_PIX_FMT_YUV420P;
    require_success(av_frame_get_buffer(given.get(), 0));
    size_t done = 0;
    const auto decode = [&](const AVPacket* next) {
        require_success(avcodec_send_packet(decoder.get(), next));
        while (avcodec_receive_frame(decoder.get(), decoded.get()) == 0) {
            const Picture planes = planes_of(*decoded);
            pictures.at(done++) = {planes.y.clone(), planes.u.clone(), planes.v.clone()};
        }
    };
    for (size_t i = 0; i <= pictures.size(); ++i) {
        if (i < pictures.size()) {
            require_success(av_frame_make_writable(given.get()));
            const Picture planes = planes_of(*given);
            for (const auto plane : {&Picture::y, &Picture::u, &Picture::v}) (pictures[i].*plane).copyTo(planes.*plane);
            given->pts = static_cast<int64_t>(i);
        }
        require_success(avcodec_send_frame(encoder.get(), i < pictures.size() ? given.get() : nullptr));
        while (avcodec_receive_packet(encoder.get(), packet.get()) == 0) decode(packet.get());
    }
    decode(nullptr);
}

}  // namespace

void degrade(std::vector<Picture>& pictures, Dice& dice) {
    const cv::Size size = pictures.front().y.size();
    const double blur = dice.maybe(0.3, dice.real(0.4, 1.1));
    const double grain = dice.maybe(0.2, dice.scale(0.4, 3));
    // As temporal anti-aliasing does, or a change of frame rate that blends.
    const double memory = dice.maybe(0.08, dice.real(0.05, 0.25));
    cv::Mat noise(size * 2, CV_8S);
    if (grain > 0) cv::RNG(dice.seed()).fill(noise, cv::RNG::NORMAL, 0, grain);
    cv::Mat given;
    cv::Mat made;
    for (Picture& picture : pictures) {
        if (picture.y.data != given.data) {
            given = picture.y;
            cv::Mat plane = given.clone();
            if (blur > 0) cv::GaussianBlur(plane, plane, {5, 5}, blur);
            if (memory > 0 && !made.empty()) cv::addWeighted(plane, 1 - memory, made, memory, 0, plane);
            const cv::Point corner{dice.whole(0, size.width), dice.whole(0, size.height)};
            if (grain > 0) cv::add(plane, noise(cv::Rect(corner, size)), plane, cv::noArray(), CV_8U);
            made = plane;
        }
        picture.y = made;
    }
    if (dice.odds(0.75)) compress(pictures, dice);
}

}  // namespace framewise::training
