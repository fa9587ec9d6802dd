// Wine cannot wait for a Linux program. A copy of this named node.exe runs Linux's node, and passes on how it ended.
#include <iostream>

#include "tests/support/process.h"

int main(int count, char** words) try {
    std::vector<std::string> all(words, words + count);
    all.front() = framewise::Path(all.front()).stem().string();
    const framewise::Finished finished = framewise::run_program(all);
    std::cout << finished.out << std::flush;
    std::cerr << finished.err;
    return finished.status;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
