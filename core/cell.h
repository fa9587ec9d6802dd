// One value of a table, and how each reading stands to it.
#pragma once

#include "core/reading.h"

namespace framewise {

struct Cell {
    double value = 0;
    std::optional<double> uncertainty{};
    Source source = Source::Provisional;
    /// Set only where the value came from a bracket or a bound.
    std::optional<double> low{};
    std::optional<double> high{};

    friend bool operator==(const Cell&, const Cell&) = default;
};

/// What became of one reading.
struct Standing {
    bool adopted = false;  ///< It is of its field's best rank. Otherwise it is a cross-check.
    bool agrees = true;    ///< With the field's value or, if adopted, with the others of its rank.
};

}  // namespace framewise
