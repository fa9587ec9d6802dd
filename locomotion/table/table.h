#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/reading.h"
#include "locomotion/profile/profile_file.h"

namespace framewise {

/// Two decimals, or three for a time of a few steps, which two would put 4% off.
[[nodiscard]] int table_decimals(const FieldSpec& field);
/// An engine repeats itself exactly, so its own values keep enough digits to show a small change in a small one.
constexpr int kRecordedDecimals = 4;

/// Steps a second.
constexpr double kLeastStepRate = 20;
constexpr double kMostStepRate = 1000;

struct Cell {
    double value = 0;
    std::optional<double> uncertainty{};
    Source source = Source::Provisional;
    /// Set only where the value came from a bracket or a bound.
    std::optional<double> low{};
    std::optional<double> high{};

    friend bool operator==(const Cell&, const Cell&) = default;
};

using Cells = std::map<FieldSpec, Cell>;

struct Table {
    std::map<std::string, Cells> bodies;
    Cells stamina;
    std::vector<Course> courses{};
    std::string profile{};                 ///< As `Profile::in_a_lock`.
    std::optional<double> step_seconds{};  ///< At which it was recorded from an engine.

    friend bool operator==(const Table&, const Table&) = default;
};

/// What became of one reading.
struct Standing {
    bool adopted = false;  ///< It is of its field's best rank. Otherwise it is a cross-check.
    bool agrees = true;    ///< With the field's value or, if adopted, with the others of its rank.
};

struct RankedTable {
    Table table;
    std::vector<Standing> standings;         ///< One for each reading, in the same order.
    std::vector<std::string> disagreements;  ///< Each a sentence.
};

/// Gives every field of every body type its best-ranked readings, pooled, or else its provisional value.
/// A field that has neither is left out.
[[nodiscard]] RankedTable build_table(const Profile& profile, const std::vector<Reading>& readings);

/// "MediumMale runSpeed", or the field alone where no body owns it.
[[nodiscard]] std::string cell_name(const std::string& owner, const FieldSpec& field);

}  // namespace framewise
