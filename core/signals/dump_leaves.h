#pragma once

#include <string>
#include <vector>

namespace framewise {

struct DumpLeaf {
    std::string pointer;
    double value = 0;
};

/// Every number in one file of a dump, whether it is kept as a number or as a string, sorted by pointer.
using DumpLeaves = std::vector<DumpLeaf>;

}  // namespace framewise
