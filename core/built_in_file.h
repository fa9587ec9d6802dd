#pragma once

#include <string_view>

namespace framewise {

/// A text file that `framewise_embed` compiled in.
struct BuiltInFile {
    std::string_view name;  ///< Less any ".json".
    std::string_view text;
};

}  // namespace framewise
