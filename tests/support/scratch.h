#pragma once

#include <functional>
#include <string>

#include "core/files.h"

namespace framewise {

/// A folder that is removed with the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const Path& folder() const { return folder_; }
    [[nodiscard]] Path operator/(const std::string& name) const { return folder_ / name; }
    Path write(const std::string& name, const std::string& content) const;
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    Path folder_;
};

/// The message of the `Error` that the work throws, or "no error".
[[nodiscard]] std::string error_of(const std::function<void()>& work);

[[nodiscard]] std::string replaced(std::string text, const std::string& from, const std::string& to);

/// A file of the repository.
[[nodiscard]] Path source_file(const std::string& name);

}  // namespace framewise
