#pragma once

#include <string>

namespace framewise {

/// Asks the desktop to show the address: the program in $BROWSER, or else the usual one. False if neither can be
/// started.
[[nodiscard]] bool open_in_a_browser(const std::string& address);

}  // namespace framewise
