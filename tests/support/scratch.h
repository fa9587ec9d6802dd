#pragma once

#include <functional>
#include <string>

#include "core/platform.h"
#include "core/text.h"

namespace framewise {

/// A folder that is removed with the test.
class Scratch {
public:
    [[nodiscard]] const Path& folder() const { return folder_.path(); }
    [[nodiscard]] Path operator/(const std::string& name) const { return folder() / name; }
    Path write(const std::string& name, const std::string& content) const;
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    TemporaryFolder folder_;
};

/// The message of the `Error` that the work throws, or "no error".
[[nodiscard]] std::string error_of(const std::function<void()>& work);

/// A file of the repository.
[[nodiscard]] Path source_file(const std::string& name);

}  // namespace framewise
