// Working hitlag out from attacks' attributes, as `framewise predict` does. The formula is in combat/hitlag_formula.h.
#pragma once

#include "combat/hitlag_formula.h"
#include "pipeline/api/common.h"

namespace framewise::api {

/// What the formula needs of a game that ticks so many times a second.
[[nodiscard]] HitlagClock hitlag_clock(const GameProfile& profile, double game_fps = 60);

struct AttackTable : Troubles {
    std::vector<Attack> attacks{};
};

/// From gcsim's JSON, a JSON list, CSV or Markdown. The encoding is found unless it is given.
[[nodiscard]] AttackTable read_attacks(const InputFile& table, const std::string& encoding = "");

}  // namespace framewise::api
