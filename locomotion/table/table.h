#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/cell.h"
#include "locomotion/profile/profile_file.h"

namespace framewise {

/// Two decimals, or three for a time of a few steps, which two would put 4% off.
[[nodiscard]] int table_decimals(const FieldSpec& field);
/// An engine repeats itself exactly, so its own values keep enough digits to show a small change in a small one.
constexpr int kRecordedDecimals = 4;

/// Steps a second.
constexpr double kLeastStepRate = 20;
constexpr double kMostStepRate = 1000;

using Cells = std::map<FieldSpec, Cell>;

struct Table {
    std::map<std::string, Cells> bodies;
    Cells stamina;
    std::vector<Course> courses{};
    std::string profile{};                 ///< As `Profile::in_a_lock`.
    std::optional<double> step_seconds{};  ///< At which it was recorded from an engine.

    friend bool operator==(const Table&, const Table&) = default;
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
