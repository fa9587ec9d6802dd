#include "extract/video/container.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/error.h"

namespace framewise {
namespace {

/// Containers that hold their own frames. Playlists and the like would have us open other files, or the network.
constexpr const char* kContainers = "mov,matroska,avi,flv,mpegts,mpeg,gif,apng,asf,ogg,ivf,nut,yuv4mpegpipe";

/// Delays that no real file has, in libav's units for each format: 59.99 s and 20 microseconds.
constexpr int64_t kGifStandIn = 5999;
constexpr int64_t kApngStandIn = 2;
constexpr int64_t kApngUnitsASecond = 100'000;

const char* why_unreadable(const Path& file) {
    const std::string head = read_head(file, 12);
    if (head.find("ftyp") == 4)
        return "the MP4 is cut short or damaged: its index is missing, so no frame can be found";
    if (head.starts_with("RIFF") && head.ends_with("WEBP"))
        return "WebP is not read; convert it to APNG or GIF, or use the video that it was made from";
    return "not a video, or cut short; expected MP4, MOV, MKV, WebM, AVI, FLV, TS, GIF or APNG";
}

}  // namespace

Libav<AVFormatContext> open_container(const Path& file) {
    require_file(file);
    av_log_set_level(AV_LOG_QUIET);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", kContainers, 0);
    // Like a browser, libav would show a GIF's delay of one hundredth for ten. A GIF at 60 fps is full of them.
    av_dict_set_int(&options, "min_delay", 1, 0);
    av_dict_set_int(&options, "default_delay", kGifStandIn, 0);
    av_dict_set_int(&options, "default_fps", kApngUnitsASecond / kApngStandIn, 0);
    AVFormatContext* opened = nullptr;
    const int status = avformat_open_input(&opened, ("file:" + file.generic_string()).c_str(), nullptr, &options);
    av_dict_free(&options);
    if (status < 0) throw Error(file.generic_string(), why_unreadable(file));
    Libav<AVFormatContext> container(opened);
    const auto is_described = [](const AVStream* stream) {
        return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO && stream->codecpar->width > 0;
    };
    // Probing decodes frames that we would then decode again, so it is only for containers that have no header.
    if (std::none_of(opened->streams, opened->streams + opened->nb_streams, is_described)) {
        avformat_find_stream_info(opened, nullptr);
    }
    return container;
}

AVStream& video_stream(AVFormatContext& container, const Path& file) {
    const AVCodec* codec = nullptr;
    const int best = av_find_best_stream(&container, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
    if (best == AVERROR_DECODER_NOT_FOUND)
        throw Error(file.generic_string(), "its video is in a codec that this build of FFmpeg cannot decode");
    if (best < 0) throw Error(file.generic_string(), "not a video, or cut short: it has no video stream");
    AVStream& stream = *container.streams[best];
    require_picture_limit(stream.codecpar->width, stream.codecpar->height, file);
    return stream;
}

void require_picture_limit(int width, int height, const Path& file) {
    if (std::max(width, height) <= kMostPictureSide) return;
    throw Error(file.generic_string(),
                fmt::format("its picture is larger than the limit of {} pixels a side", kMostPictureSide));
}

bool is_format(const AVFormatContext& container, std::string_view name) {
    return std::string_view(container.iformat->name).starts_with(name);
}

int64_t zero_delay_stand_in(const AVFormatContext& container) {
    if (is_format(container, "gif")) return kGifStandIn;
    return is_format(container, "apng") ? kApngStandIn : 0;
}

bool is_seekable(const AVFormatContext& container) {
    return is_format(container, "mov") || is_format(container, "matroska");
}

std::vector<int64_t> packet_stamps(const Path& file, size_t most) {
    const Libav<AVFormatContext> container = open_container(file);
    const int stream = video_stream(*container, file).index;
    const Libav<AVPacket> packet(av_packet_alloc());
    std::vector<int64_t> stamps;
    while (stamps.size() <= most && av_read_frame(container.get(), packet.get()) >= 0) {
        if (packet->stream_index == stream && (packet->flags & AV_PKT_FLAG_DISCARD) == 0)
            stamps.push_back((packet->flags & AV_PKT_FLAG_CORRUPT) == 0 ? packet->pts : AV_NOPTS_VALUE);
        av_packet_unref(packet.get());
    }
    return stamps;
}

}  // namespace framewise
