#include "tests/support/scratch.h"

#include <cstdlib>

#include "core/error.h"

namespace framewise {

Path Scratch::write(const std::string& name, const std::string& content) const {
    write_atomically(folder() / name, content, Durability::Cached);
    return folder() / name;
}

std::string Scratch::read(const std::string& name) const {
    return read_head(folder() / name, std::filesystem::file_size(folder() / name));
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

Path source_file(const std::string& name) {
    return Path(FRAMEWISE_SOURCE) / name;
}

}  // namespace framewise
