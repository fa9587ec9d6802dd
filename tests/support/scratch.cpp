#include "tests/support/scratch.h"

#include <cstdlib>

#include "core/error.h"

namespace framewise {

Scratch::Scratch() {
    std::string name = (std::filesystem::temp_directory_path() / "framewise-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("no temporary folder");
    folder_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

Path Scratch::write(const std::string& name, const std::string& content) const {
    write_atomically(folder_ / name, content);
    return folder_ / name;
}

std::string Scratch::read(const std::string& name) const {
    return read_head(folder_ / name, std::filesystem::file_size(folder_ / name));
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

Path source_file(const std::string& name) {
    return Path(FRAMEWISE_SOURCE) / name;
}

}  // namespace framewise
