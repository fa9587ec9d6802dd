// A Genshin Impact character's actions as gcsim keeps them: the ticks on which each hits, and on which each other
// action can follow it. They come from counts named as frame counters name their takes, such as "N2-D" and "Q-hitmark".
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace framewise {

/// `SkillTap` and `SkillHold` are for a character whose skill has both.
enum class KitVerb { Attack, Charge, Skill, SkillTap, SkillHold, Burst, Dash, Jump, Walk, Swap };

struct KitAction {
    KitVerb verb = KitVerb::Attack;
    int number = 0;  ///< Of a normal attack in its string, from 1.

    /// "N2", "Tap-E".
    [[nodiscard]] std::string name() const;

    friend auto operator<=>(const KitAction&, const KitAction&) = default;
};

struct ActionFrames {
    std::map<int, int> hitmarks{};     ///< By the hit's number, from 1.
    std::map<KitVerb, int> cancels{};  ///< Any kind of skill is `Skill`.
    std::optional<int> total{};

    /// The animation's: the longest of its counts. Empty if it has only hitmarks.
    [[nodiscard]] std::optional<int> length() const;
};

struct NamedCount {
    std::string name;
    std::string figure{};  ///< Empty unless it is one figure of a move.
    int ticks = 0;
};

struct Kit {
    std::map<KitAction, ActionFrames> actions{};
    std::vector<std::string> remarks{};  ///< What was left out, or is lacking.
};

[[nodiscard]] Kit kit_of(const std::vector<NamedCount>& counts);

}  // namespace framewise
