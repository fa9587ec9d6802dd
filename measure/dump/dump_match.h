// Naming a dump's obfuscated field: the one pointer that holds, in each character's file, what was read of that
// character.
#pragma once

#include <functional>
#include <optional>

#include "core/signals/dump_leaves.h"

namespace framewise {

/// What another source says that one file's field should hold.
struct DumpReading {
    std::string file;
    double value = 0;
    double tolerance = 0;
};

struct DumpCandidate {
    std::string pointer;
    std::vector<std::optional<double>>
        values{};                    ///< One for each reading. A dump leaves a zero out, so none counts as 0.
    double error = 0;                ///< The root mean square, over the readings that it fits.
    std::optional<size_t> missed{};  ///< The one reading that a near miss does not fit.
};

enum class Naming { Named, Ambiguous, Chance, Nothing };

[[nodiscard]] std::string name_of(Naming naming);

struct DumpSearch {
    std::vector<DumpCandidate> matches{};  ///< Best first.
    std::vector<DumpCandidate> near_misses{};
    size_t numbers = 0;  ///< In the smallest file.
    double chance = 0;   ///< How many of a file's numbers would be expected to fit by accident.
    Naming naming = Naming::Nothing;
    std::string why{};  ///< The verdict, as a sentence.
};

/// The value at a pointer, if it is a number.
[[nodiscard]] std::optional<double> leaf_at(const DumpLeaves& leaves, const std::string& pointer);

/// `leaves_of` is called once for each reading, and its result is not kept.
[[nodiscard]] DumpSearch search_dump(const std::vector<DumpReading>& readings,
                                     const std::function<DumpLeaves(size_t)>& leaves_of);

}  // namespace framewise
