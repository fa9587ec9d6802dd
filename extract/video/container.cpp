#include "extract/video/container.h"

#include <algorithm>

#include "core/error.h"

namespace framewise {
namespace {

/// Containers that hold their own frames. Playlists and the like would have us open other files, or the network.
constexpr const char* kContainers = "mov,matroska,avi,flv,mpegts,mpeg,gif,asf,ogg,ivf,nut,yuv4mpegpipe";

}  // namespace

Libav<AVFormatContext> open_container(const Path& file) {
    require_file(file);
    av_log_set_level(AV_LOG_QUIET);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", kContainers, 0);
    AVFormatContext* opened = nullptr;
    const int status = avformat_open_input(&opened, ("file:" + file.string()).c_str(), nullptr, &options);
    av_dict_free(&options);
    if (status < 0) {
        const bool is_mp4 = read_head(file, 8).ends_with("ftyp");
        throw Error(file.string(),
                    is_mp4 ? "the MP4 is cut short or damaged: its index is missing, so no frame can be found"
                           : "not a video, or cut short; expected MP4, MOV, MKV, WebM, AVI, FLV, TS or GIF");
    }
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

bool is_seekable(const AVFormatContext& container) {
    const std::string_view name = container.iformat->name;
    return name.starts_with("mov") || name.starts_with("matroska");
}

std::vector<double> packet_times(const Path& file, int stream, size_t most) {
    const Libav<AVFormatContext> container = open_container(file);
    const Libav<AVPacket> packet(av_packet_alloc());
    std::vector<int64_t> stamps;
    while (stamps.size() <= most && av_read_frame(container.get(), packet.get()) >= 0) {
        if (packet->stream_index == stream && (packet->flags & AV_PKT_FLAG_DISCARD) == 0)
            stamps.push_back((packet->flags & AV_PKT_FLAG_CORRUPT) == 0 ? packet->pts : AV_NOPTS_VALUE);
        av_packet_unref(packet.get());
    }
    std::ranges::sort(stamps);
    if (stamps.empty() || stamps.size() > most || stamps.front() == AV_NOPTS_VALUE ||
        std::ranges::adjacent_find(stamps) != stamps.end())
        return {};
    const double tick = av_q2d(container->streams[stream]->time_base);
    std::vector<double> times;
    for (const int64_t stamp : stamps)
        times.push_back(static_cast<double>(stamp) * tick - static_cast<double>(stamps.front()) * tick);
    return times;
}

}  // namespace framewise
