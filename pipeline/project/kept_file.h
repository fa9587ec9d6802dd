#pragma once

#include <optional>
#include <string>

#include "core/files.h"

namespace framewise {

/// A file beside the project that `run` writes, and that an editor or version control may write meanwhile.
class KeptFile {
public:
    /// Notes what the file holds now. Throws an `Error` if it is there but cannot be read, as a broken link cannot.
    explicit KeptFile(Path path);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] bool existed() const { return hash_.has_value(); }

    /// Writes the content, unless the file has changed since it was noted: then it is left, and this gives false.
    [[nodiscard]] bool replace_with(const std::string& content) const;

private:
    Path path_;
    std::optional<std::string> hash_;
};

}  // namespace framewise
