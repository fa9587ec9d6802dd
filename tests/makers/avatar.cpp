#include "tests/makers/avatar.h"

#include <fmt/core.h>

namespace framewise {

std::string avatar_json(double height, double twin, double swim_speed, int blocks) {
    const auto noisy = [](double value) { return static_cast<double>(static_cast<float>(value)); };
    std::string text = fmt::format(R"({{"KQ": {{"HA": {}, "HB": {}}}, "a/b": ["", "{}"], "ZZ": [)", noisy(twin),
                                   noisy(height), swim_speed);
    for (int i = 0; i < blocks; ++i)
        text += fmt::format(
            "{}\r\n    {{\"$type\": \"PHOBGGFLDCF\", \"LLKKIMCGGMP\": {}, \"MKDNKDGFHOB\": {{\"KIJFPIAFOKB\": {}}}}}",
            i == 0 ? "" : ",", noisy(i % 200 * 0.01), i);
    return text + "]}";
}

}  // namespace framewise
