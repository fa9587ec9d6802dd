#pragma once

#include <functional>
#include <string_view>

#include "core/built_in_file.h"
#include "mark/takes.h"

namespace framewise {

/// Serves the page on loopback until the process is stopped. A `port` of 0 takes a free one. `announce` is given the
/// address, whose token is the only way in. Throws an `Error` if the port is taken.
void serve_marking_page(Takes& takes, int port, const std::function<void(const std::string&)>& announce);

/// mark/page/, built in.
[[nodiscard]] std::vector<BuiltInFile> page_files();

}  // namespace framewise
