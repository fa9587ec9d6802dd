#include "extract/library_versions.h"

#include <assimp/version.h>
#include <fmt/core.h>
#include <opencv2/core/utility.hpp>

#include "extract/video/libav.h"

namespace framewise {

std::string library_versions() {
    return fmt::format("OpenCV {}, Assimp {}.{}.{}", cv::getVersionString(), aiGetVersionMajor(), aiGetVersionMinor(),
                       aiGetVersionPatch());
}

std::string video_library_version() {
    return fmt::format("FFmpeg {}", av_version_info());
}

}  // namespace framewise
