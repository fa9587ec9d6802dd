#include "extract/library_versions.h"

#include <assimp/version.h>
#include <fmt/core.h>
#include <opencv2/core/utility.hpp>

#include "extract/video/libav.h"

namespace framewise {

std::string library_versions() {
    return fmt::format("FFmpeg {}, OpenCV {}, Assimp {}.{}.{}", av_version_info(), cv::getVersionString(),
                       aiGetVersionMajor(), aiGetVersionMinor(), aiGetVersionPatch());
}

}  // namespace framewise
