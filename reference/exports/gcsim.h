// A character's frames as gcsim's Go source declares them: https://github.com/genshinsim/gcsim, internal/characters.
#pragma once

#include <string_view>

#include "combat/kit.h"

namespace framewise {

/// In the layout that gofmt gives. The package is named for the character.
[[nodiscard]] std::string gcsim_source(const Kit& kit, const std::string& character);

/// Whether a file that begins so is one that `gcsim_source` made, and so may be replaced.
[[nodiscard]] bool is_our_gcsim_source(std::string_view start);

}  // namespace framewise
