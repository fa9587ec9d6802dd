#pragma once

#include <string>

namespace framewise {

/// Of the libraries that read clips and measure, as they are loaded now. Results may differ between two.
[[nodiscard]] std::string library_versions();
/// The same for those that decode video. Asking loads them.
[[nodiscard]] std::string video_library_version();

}  // namespace framewise
