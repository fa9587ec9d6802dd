#pragma once

#include <string>

namespace framewise {

/// Of the libraries that decode and measure, as they are loaded now. Results may differ between two.
[[nodiscard]] std::string library_versions();

}  // namespace framewise
