#include "measure/dump/dump_match.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

bool fits(double value, const DumpReading& reading) {
    constexpr double kFloatNoise = 1.2e-7;  // The relative precision of the floats that a dump was printed from.
    return std::abs(value - reading.value) <= reading.tolerance + kFloatNoise * std::abs(value);
}

/// Most of a dump's numbers are the same in every file, so a reading that repeats another is no more evidence. Each
/// group of like readings counts once, with the largest share of a file's numbers that fit it.
std::vector<double> shares_of_distinct(const std::vector<DumpReading>& readings, const std::vector<double>& shares) {
    std::vector<size_t> order(readings.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::sort(order, {}, [&](size_t i) { return readings[i].value + readings[i].tolerance; });
    std::vector<double> distinct;
    double reach = -INFINITY;
    for (const size_t i : order) {
        if (readings[i].value - readings[i].tolerance > reach) {
            distinct.push_back(0);
            reach = readings[i].value + readings[i].tolerance;
        }
        distinct.back() = std::max(distinct.back(), shares[i]);
    }
    return distinct;
}

void judge(DumpSearch& search, const std::vector<DumpReading>& readings, size_t distinct,
           const DumpSearchOptions& options) {
    const std::string all = counted(readings.size(), "reading");
    if (search.matches.empty()) {
        search.why = fmt::format("no field fits {}{}", readings.size() > 1 ? "all " : "the ", all);
        if (!search.near_misses.empty())
            search.why += fmt::format("; {} fits all but that of {}", search.near_misses[0].pointer,
                                      readings[*search.near_misses[0].missed].file);
    } else if (distinct < 2 || search.chance > options.most_chance) {
        search.naming = Naming::Chance;
        search.why =
            fmt::format("a fit could be chance: {} against {} names nothing; add characters whose values differ",
                        counted(distinct, "distinct reading"), counted(search.numbers, "number"));
    } else if (search.matches.size() > 1) {
        search.naming = Naming::Ambiguous;
        search.why = fmt::format(
            "it is ambiguous: {} fit all {}, and {} is the nearest; add a character in whom they differ, or narrow the "
            "tolerance",
            counted(search.matches.size(), "field"), all, search.matches[0].pointer);
    } else {
        search.naming = Naming::Named;
        search.why = fmt::format("{} alone fits all {}", search.matches[0].pointer, all);
    }
}

class Candidates {
public:
    explicit Candidates(const std::vector<DumpReading>& readings) : readings_(readings) {}

    /// A field that misses at most one reading fits one of any two. So the first two files give every candidate.
    void seed(size_t reading, const DumpLeaves& leaves) {
        for (const auto& [pointer, value] : leaves) {
            if (fits(value, readings_[reading]))
                alive.try_emplace(pointer,
                                  DumpCandidate{pointer, std::vector<std::optional<double>>(readings_.size())});
        }
    }

    void test(size_t reading, const DumpLeaves& leaves) {
        std::erase_if(alive, [&](const auto& entry) {
            return entry.second.missed && !fits(leaf_at(leaves, entry.first).value_or(0), readings_[reading]);
        });
        for (auto& [pointer, candidate] : alive) {
            const double value = (candidate.values[reading] = leaf_at(leaves, pointer)).value_or(0);
            if (fits(value, readings_[reading])) {
                candidate.error += std::pow(value - readings_[reading].value, 2);
            } else {
                candidate.missed = reading;
            }
        }
    }

    std::map<std::string, DumpCandidate> alive;

private:
    const std::vector<DumpReading>& readings_;
};

}  // namespace

std::string name_of(Naming naming) {
    return std::array{"named", "ambiguous", "chance", "nothing"}.at(static_cast<size_t>(naming));
}

std::optional<double> leaf_at(const DumpLeaves& leaves, const std::string& pointer) {
    const auto found = std::ranges::lower_bound(leaves, pointer, {}, &DumpLeaf::pointer);
    return found != leaves.end() && found->pointer == pointer ? std::optional(found->value) : std::nullopt;
}

DumpSearch search_dump(const std::vector<DumpReading>& readings, const std::function<DumpLeaves(size_t)>& leaves_of,
                       const DumpSearchOptions& options) {
    // A zero may not be in its file at all, so those readings come last.
    std::vector<size_t> order(readings.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_partition(order, [&](size_t i) { return !fits(0, readings[i]); });
    Candidates candidates(readings);
    std::vector<DumpLeaves> seeds;
    for (size_t i = 0; i < std::min<size_t>(order.size(), 2); ++i)
        candidates.seed(order[i], seeds.emplace_back(leaves_of(order[i])));

    DumpSearch search{.numbers = SIZE_MAX};
    std::vector<double> shares(readings.size());
    for (size_t i = 0; i < order.size(); ++i) {
        const DumpReading& reading = readings[order[i]];
        const DumpLeaves leaves = i < seeds.size() ? std::move(seeds[i]) : leaves_of(order[i]);
        candidates.test(order[i], leaves);
        const auto fitting =
            std::ranges::count_if(leaves, [&](const DumpLeaf& leaf) { return fits(leaf.value, reading); });
        // Any field that a file lacks fits a zero.
        shares[order[i]] =
            fits(0, reading) ? 1 : static_cast<double>(fitting) / std::max(static_cast<double>(leaves.size()), 1.0);
        search.numbers = std::min(search.numbers, leaves.size());
    }
    for (auto& [pointer, candidate] : candidates.alive) {
        candidate.error =
            std::sqrt(candidate.error / static_cast<double>(readings.size() - (candidate.missed ? 1 : 0)));
        if (!candidate.missed) search.matches.push_back(candidate);
        if (candidate.missed && readings.size() > 2) search.near_misses.push_back(candidate);
    }
    for (std::vector<DumpCandidate>* list : {&search.matches, &search.near_misses})
        std::ranges::stable_sort(*list, {}, &DumpCandidate::error);
    search.near_misses.resize(std::min(search.near_misses.size(), options.most_near_misses));
    const std::vector<double> distinct = shares_of_distinct(readings, shares);
    search.chance =
        std::accumulate(distinct.begin(), distinct.end(), static_cast<double>(search.numbers), std::multiplies<>());
    judge(search, readings, distinct.size(), options);
    return search;
}

}  // namespace framewise
