// libav's functions, under their own names, found when the first is called. Loading libav and the hundred libraries
// behind it is most of the time that a command takes to start, and most commands never open a video.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace framewise {

/// Loads libav if need be. Throws an `Error` if it is not installed.
[[nodiscard]] void* libav_function(const char* name);

// A function that is not listed still works, but the linker then has libav loaded at every start.
// NOLINTBEGIN(readability-identifier-naming): libav gives the names.
#define FRAMEWISE_DEFERS(name)                                                                   \
    inline constexpr auto name = [](auto... arguments) {                                         \
        static const auto function = reinterpret_cast<decltype(&::name)>(libav_function(#name)); \
        return function(arguments...);                                                           \
    };
// NOLINTEND(readability-identifier-naming)

FRAMEWISE_DEFERS(av_dict_free)
FRAMEWISE_DEFERS(av_dict_set)
FRAMEWISE_DEFERS(av_dict_set_int)
FRAMEWISE_DEFERS(av_find_best_stream)
FRAMEWISE_DEFERS(av_frame_alloc)
FRAMEWISE_DEFERS(av_frame_free)
FRAMEWISE_DEFERS(av_frame_get_buffer)
FRAMEWISE_DEFERS(av_frame_make_writable)
FRAMEWISE_DEFERS(av_guess_sample_aspect_ratio)
FRAMEWISE_DEFERS(av_interleaved_write_frame)
FRAMEWISE_DEFERS(av_log_set_level)
FRAMEWISE_DEFERS(av_opt_set)
FRAMEWISE_DEFERS(av_opt_set_int)
FRAMEWISE_DEFERS(av_packet_alloc)
FRAMEWISE_DEFERS(av_packet_free)
FRAMEWISE_DEFERS(av_packet_rescale_ts)
FRAMEWISE_DEFERS(av_packet_unref)
FRAMEWISE_DEFERS(av_pix_fmt_desc_get)
FRAMEWISE_DEFERS(av_read_frame)
FRAMEWISE_DEFERS(av_seek_frame)
FRAMEWISE_DEFERS(av_strerror)
FRAMEWISE_DEFERS(av_version_info)
FRAMEWISE_DEFERS(av_write_trailer)
FRAMEWISE_DEFERS(avcodec_alloc_context3)
FRAMEWISE_DEFERS(avcodec_find_decoder)
FRAMEWISE_DEFERS(avcodec_find_encoder)
FRAMEWISE_DEFERS(avcodec_find_encoder_by_name)
FRAMEWISE_DEFERS(avcodec_flush_buffers)
FRAMEWISE_DEFERS(avcodec_free_context)
FRAMEWISE_DEFERS(avcodec_open2)
FRAMEWISE_DEFERS(avcodec_parameters_from_context)
FRAMEWISE_DEFERS(avcodec_parameters_to_context)
FRAMEWISE_DEFERS(avcodec_receive_frame)
FRAMEWISE_DEFERS(avcodec_receive_packet)
FRAMEWISE_DEFERS(avcodec_send_frame)
FRAMEWISE_DEFERS(avcodec_send_packet)
FRAMEWISE_DEFERS(avformat_alloc_output_context2)
FRAMEWISE_DEFERS(avformat_close_input)
FRAMEWISE_DEFERS(avformat_find_stream_info)
FRAMEWISE_DEFERS(avformat_free_context)
FRAMEWISE_DEFERS(avformat_index_get_entries_count)
FRAMEWISE_DEFERS(avformat_index_get_entry)
FRAMEWISE_DEFERS(avformat_index_get_entry_from_timestamp)
FRAMEWISE_DEFERS(avformat_new_stream)
FRAMEWISE_DEFERS(avformat_open_input)
FRAMEWISE_DEFERS(avformat_write_header)
FRAMEWISE_DEFERS(avio_closep)
FRAMEWISE_DEFERS(avio_feof)
FRAMEWISE_DEFERS(avio_open)
FRAMEWISE_DEFERS(avio_size)
FRAMEWISE_DEFERS(sws_alloc_context)
FRAMEWISE_DEFERS(sws_freeContext)
FRAMEWISE_DEFERS(sws_getCoefficients)
FRAMEWISE_DEFERS(sws_getContext)
FRAMEWISE_DEFERS(sws_init_context)
FRAMEWISE_DEFERS(sws_scale)

}  // namespace framewise
