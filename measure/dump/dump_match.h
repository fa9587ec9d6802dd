// Names a field of a configuration dump whose keys are obfuscated. Another source gives a value for each of several
// characters, and the field is the one JSON pointer that holds those values in their files.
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
    /// One for each reading. A dump leaves a zero out, so a missing value counts as 0.
    std::vector<std::optional<double>> values{};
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

struct DumpSearchOptions {
    /// A match is chance if this many would be expected by accident: one search in twenty.
    double most_chance = 0.05;
    /// The near misses that are listed. More would not be read.
    size_t most_near_misses = 10;
};

/// `leaves_of` is called once for each reading, and its result is not kept.
[[nodiscard]] DumpSearch search_dump(const std::vector<DumpReading>& readings,
                                     const std::function<DumpLeaves(size_t)>& leaves_of,
                                     const DumpSearchOptions& options = {});

}  // namespace framewise
