// Writes the sample project's clips: make_sample_clips recordings/clips
#include <iostream>

#include "core/files.h"
#include "tests/makers/sample_clips.h"

int main(int count, char** words) try {
    if (count != 2) throw std::invalid_argument("usage: make_sample_clips FOLDER");
    for (const auto& [name, text] : framewise::sample_clips())
        framewise::write_atomically(framewise::Path(words[1]) / name, text);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
