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
    size_t rank = 0;        ///< Of two headings for one thing, the lower is the better.
    bool is_loose = false;  ///< Some sheets mean another thing by it.

    [[nodiscard]] bool is_timing() const {
        return role == Role::Triple || (role == Role::Figure && column <= Column::OnBlock);
    }
};

/// In any letter case and spacing, and with or without a unit: "Start up frame", "frame_startup", "Startup (f)".
[[nodiscard]] std::optional<Heading> heading_named(std::string_view text);

/// For the two columns that a JSON sheet has only in its structure: a move's own key, and the character it is under.
constexpr const char* kKeyHeading = "(key)";
constexpr const char* kOwnerHeading = "(owner)";

/// The heading without its letter case, spaces and separators.
[[nodiscard]] std::string column_key(std::string_view heading);

/// Whether this is one of the headings that framewise adds to a sheet that it writes.
[[nodiscard]] bool is_worked_out(std::string_view heading);

}  // namespace framewise
