#pragma once

#include <string>

namespace framewise {

/// An obfuscated avatar file of about `blocks` times 100 bytes. Its height is at "/KQ/HB", a near twin of it at
/// "/KQ/HA", and its swimming speed, as a string, at "/a~1b/1". All the rest is the same in every file.
[[nodiscard]] std::string avatar_json(double height, double twin, double swim_speed, int blocks = 300);

}  // namespace framewise
