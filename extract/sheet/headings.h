// What communities call the columns of a frame sheet.
#pragma once

#include <optional>
#include <string_view>

#include "core/frame_sheet.h"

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
    size_t rank = 0;  ///< Of two headings for one thing, the lower is the better.

    [[nodiscard]] bool is_timing() const {
        return role == Role::Triple || (role == Role::Figure && column <= Column::OnBlock);
    }
    [[nodiscard]] bool is_for_the_same(const Heading& other) const {
        return role == other.role && column == other.column;
    }
};

/// In any letter case and spacing, and with or without a unit: "Start up frame", "frame_startup", "Startup (f)".
[[nodiscard]] std::optional<Heading> heading_named(std::string_view text);

}  // namespace framewise
