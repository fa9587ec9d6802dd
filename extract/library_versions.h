#pragma once

#include <string>

namespace framewise {

/// Of the libraries that read clips and measure, as they are loaded now. Results may differ between two.
[[nodiscard]] std::string library_versions();
/// The same for those that decode video. Asking loads them.
[[nodiscard]] std::string video_library_version();

/// They are loaded at their first use. Call this before starting workers, or each will load them again.
void load_video_libraries();

}  // namespace framewise
