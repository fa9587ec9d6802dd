#include "extract/video/libav_calls.h"

#include <array>

#include <fmt/core.h>

#include "core/error.h"
#include "core/platform.h"

namespace framewise {
namespace {

const auto& libraries() {
    // The versions whose structs this was compiled with.
    static const std::array loaded{
        SharedLibrary("avformat", LIBAVFORMAT_VERSION_MAJOR), SharedLibrary("avcodec", LIBAVCODEC_VERSION_MAJOR),
        SharedLibrary("avutil", LIBAVUTIL_VERSION_MAJOR), SharedLibrary("swscale", LIBSWSCALE_VERSION_MAJOR)};
    return loaded;
}

}  // namespace

void* libav_function(const char* name) {
    for (const SharedLibrary& library : libraries()) {
        if (void* function = library.find(name)) return function;
    }
    throw Error("FFmpeg", fmt::format("the installed version has no {}; build framewise against it", name));
}

}  // namespace framewise
