// The marking page: its files, a video's frames, and its spec, served to one browser on this machine.
#pragma once

#include <functional>
#include <vector>

#include "core/built_in_file.h"
#include "core/files.h"

namespace framewise {

[[nodiscard]] std::vector<BuiltInFile> page_files();

struct MarkOptions {
    Path path{};  ///< A video, a spec or a folder. With none, the page asks for a folder.
    std::string preset{};
    std::string profile{};
    int port = 0;  ///< With 0, any free one.
};

/// Serves on 127.0.0.1 until the process is stopped. `announce` is given the page's address, which holds the token that
/// every request needs. Throws an `Error`.
void serve_marking_page(const MarkOptions& options, const std::function<void(const std::string&)>& announce);

}  // namespace framewise
