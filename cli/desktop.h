// Being started from the desktop: by a double click, or by files that are dropped on the program.
#pragma once

#include <string>
#include <vector>

namespace framewise {

/// The arguments, or those of `mark` for a double click or a drop. Throws an `Error` for paths that cannot be used.
[[nodiscard]] std::vector<std::string> words_meant_by(const std::vector<std::string>& given);

/// Waits for Enter, if an error would else vanish with the window.
void keep_the_window_open();

}  // namespace framewise
