// Some sheets keep their durations in milliseconds or seconds.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace framewise {

/// Each spelling, in lower case, with its seconds. One that ends as another does comes first.
constexpr std::array<std::pair<std::string_view, double>, 10> kTimeUnits{{{"milliseconds", 1e-3},
                                                                          {"millis", 1e-3},
                                                                          {"msec", 1e-3},
                                                                          {"ms", 1e-3},
                                                                          {"ミリ秒", 1e-3},
                                                                          {"seconds", 1},
                                                                          {"secs", 1},
                                                                          {"sec", 1},
                                                                          {"s", 1},
                                                                          {"秒", 1}}};

struct TextInTicks {
    std::string text;
    /// A time in it is further from a whole tick than its own last digit explains, as 70 ms is at 60 a second.
    bool is_between_ticks = false;
};

/// The cell with each time as the nearest tick. A time that names its own unit has that one, and "4f" stays.
[[nodiscard]] TextInTicks in_ticks(std::string_view cell, double unit_seconds, double fps);

}  // namespace framewise
