#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "core/field.h"
#include "core/figure_kind.h"

namespace framewise {

/// A field as a profile declares it: one figure of one action, under the game's own name for it.
struct FieldSpec {
    std::string name{};
    std::string action{};
    FigureKind figure = FigureKind::Speed;
    std::string meaning{};  ///< Completes "What is ...?".
    Topic topic = Topic::Locomotion;
    std::vector<std::string> also{};  ///< Other actions whose recordings show it.
    int order = 0;                    ///< Its place in the profile, in which tables list their fields.

    [[nodiscard]] std::string_view unit() const { return info(figure).unit; }
    /// The others belong to a recording or a move, not to a body type.
    [[nodiscard]] bool is_in_the_table() const { return topic == Topic::Locomotion || topic == Topic::Stamina; }
    [[nodiscard]] bool is_of_a_move() const { return topic == Topic::FrameData && action == "move"; }
    /// Its readings compete for one value, in the locomotion table or the combat table.
    [[nodiscard]] bool is_ranked() const { return is_in_the_table() || is_of_a_move(); }

    /// Within one profile, a name tells a field.
    friend bool operator==(const FieldSpec& a, const FieldSpec& b) { return a.name == b.name; }
    friend bool operator<(const FieldSpec& a, const FieldSpec& b) {
        return std::tie(a.order, a.name) < std::tie(b.order, b.name);
    }
};

/// The two that every game has.
[[nodiscard]] const FieldSpec& hitlag_field();
[[nodiscard]] const FieldSpec& frame_count_field();

}  // namespace framewise
