#pragma once

#include <optional>
#include <string>

#include "core/files.h"

namespace framewise {

/// What a video's name says: `18_03_N2-Q.mp4` is item 18, take 3, and shows N2-Q.
struct TakeName {
    std::optional<int> item{};
    std::optional<int> take{};
    std::string shown{};  ///< The whole stem, if it starts with no number.
};

[[nodiscard]] TakeName take_name(const Path& video);

}  // namespace framewise
