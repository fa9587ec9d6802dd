#include "cli/desktop.h"

#include <algorithm>
#include <iostream>

#include "core/error.h"
#include "core/platform.h"

namespace framewise {
namespace {

/// A desktop gives whole paths, which no command's name is.
bool is_dropped(const std::string& word) {
    std::error_code unknown;
    return Path(word).is_absolute() && std::filesystem::exists(word, unknown);
}

/// Several files open as the folder that holds them.
std::string path_to_mark(const std::vector<std::string>& dropped) {
    if (dropped.size() == 1) return dropped.front();
    const Path folder = Path(dropped.front()).parent_path();
    for (const std::string& path : dropped) {
        if (Path(path).parent_path() != folder)
            throw Error(path, "it is not in the same folder as " + dropped.front() + "; drop one folder at a time");
    }
    return folder.generic_string();
}

void refuse_network_path(const std::string& path, const std::string& shown) {
    if (is_a_network_path(path)) throw Error(shown, "a network path cannot be used; map its share to a drive letter");
}

}  // namespace

std::vector<std::string> words_meant_by(const std::vector<std::string>& given) {
    refuse_network_path(".", "the current folder");
    for (const std::string& word : given) refuse_network_path(word, word);
    if (given.empty()) return has_a_window_of_its_own() ? std::vector<std::string>{"mark"} : given;
    if (!std::ranges::all_of(given, is_dropped)) return given;
    return {"mark", path_to_mark(given), "--open"};
}

void keep_the_window_open() {
    if (!has_a_window_of_its_own()) return;
    std::cerr << "Press Enter to close this window.\n";
    std::cin.get();
}

}  // namespace framewise
