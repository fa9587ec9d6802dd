#pragma once

#include <string>
#include <vector>

namespace framewise {

/// If these are the arguments of a helper, plays its role and ends the process.
void play_role_if_asked(const std::vector<std::string>& words);

}  // namespace framewise
