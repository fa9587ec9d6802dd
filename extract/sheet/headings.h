// What communities call the columns of a frame sheet.
#pragma once

#include <optional>
#include <string_view>

#include "core/signals/frame_sheet.h"

namespace framewise {

enum class Role {
    Figure,  ///< One of the columns.
    Triple,  ///< `5/3/8`: startup, active and recovery.
    Name,
    Character,
    Clip,
    Notes,
    Situational,
};

struct Heading {
    Role role = Role::Figure;
    Column column{};
    size_t rank = 0;           ///< Of two headings for one thing, the lower is the better.
    bool is_loose = false;     ///< Some sheets mean another thing by it.
    bool is_given = false;     ///< The user has said what it is.
    bool is_on_block = false;  ///< A hitstop that is the one of a blocked hit.
    double unit_seconds = 0;   ///< Of a column of times; 0 for ticks.

    [[nodiscard]] bool is_timing() const {
        return role == Role::Triple || (role == Role::Figure && column <= Column::OnBlock);
    }
};

/// In any letter case and spacing, and with or without a unit: "Start up frame", "frame_startup", "Startup (f)",
/// "Startup (ms)".
[[nodiscard]] std::optional<Heading> heading_named(std::string_view text);

/// The usual headings, and those that the user has named.
class HeadingNames {
public:
    HeadingNames() = default;
    /// Each is a column's name, or "ignore", and its heading in the sheet. Throws an `Error` about `source` for a name
    /// that is no column's.
    HeadingNames(const std::vector<std::pair<std::string, std::string>>& columns, const std::string& source);

    [[nodiscard]] std::optional<Heading> named(std::string_view text) const;
    [[nodiscard]] bool is_ignored(std::string_view text) const;

    /// Of the headings that were named, those that are not among these.
    [[nodiscard]] std::vector<std::string> absent_from(const std::vector<std::string>& headings) const;

private:
    struct Given {
        std::string heading;
        std::optional<Heading> use;

        [[nodiscard]] bool is(std::string_view text) const;
    };

    std::vector<Given> given_;
};

/// For the two columns that a JSON sheet has only in its structure: a move's own key, and the character it is under.
constexpr const char* kKeyHeading = "(key)";
constexpr const char* kOwnerHeading = "(owner)";

/// The heading without its letter case, spaces and separators.
[[nodiscard]] std::string column_key(std::string_view heading);

/// Whether this is one of the headings that framewise adds to a sheet that it writes.
[[nodiscard]] bool is_worked_out(std::string_view heading);

}  // namespace framewise
