#include "extract/clip/bvh_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/clip/assimp_scene.h"

namespace framewise {
namespace {

class Words {
public:
    explicit Words(std::string_view text) : rest_(text) {}

    /// Empty at the end.
    std::string_view next() {
        constexpr std::string_view kBlanks = " \t\n";
        rest_.remove_prefix(std::min(rest_.find_first_not_of(kBlanks), rest_.size()));
        const std::string_view word = rest_.substr(0, rest_.find_first_of(kBlanks));
        rest_.remove_prefix(word.size());
        return word;
    }

    double next_number() { return parse_number(next()).value_or(0); }

private:
    std::string_view rest_;
};

/// Reads up to the word MOTION, and gives the number of values in a frame.
double count_channels(Words& words, const Path& file) {
    double channels = 0;
    int depth = 0;
    for (std::string_view word = words.next(); word != "MOTION"; word = words.next()) {
        if (word.empty()) throw Error(file.string(), "the BVH is cut short: it has no MOTION section");
        if (word == "CHANNELS") channels += words.next_number();
        depth += int{word == "{"} - int{word == "}"};
        if (depth > kMostSceneDepth) {
            throw Error(file.string(), fmt::format("nested deeper than the limit of {}", kMostSceneDepth));
        }
    }
    return channels;
}

}  // namespace

std::string clean_bvh(std::string text, const Path& file) {
    std::ranges::replace(text, ',', '.');
    Words words(text);
    if (words.next() != "HIERARCHY") throw Error(file.string(), "not a BVH file: it does not start with HIERARCHY");
    const double channels = count_channels(words, file);
    const double frames = words.next() == "Frames:" ? words.next_number() : 0;
    const double frame_time = words.next() == "Frame" && words.next() == "Time:" ? words.next_number() : 0;
    if (const bool is_described = channels >= 1 && frames >= 1 && frame_time > 0; !is_described) {
        throw Error(file.string(),
                    "the BVH is cut short or damaged: it needs channels, \"Frames:\" and \"Frame Time:\"");
    }
    double values = 0;
    for (std::string_view word = words.next(); !word.empty() && values < frames * channels; word = words.next()) {
        if (!std::isfinite(parse_number(word).value_or(NAN))) {
            throw Error(file.string(), fmt::format("the BVH is damaged: frame {} holds \"{}\", which is not a number",
                                                   std::floor(values / channels), word.substr(0, 20)));
        }
        ++values;
    }
    if (values < frames * channels) {
        throw Error(file.string(), fmt::format("the BVH is cut short: it says {} frames and holds {}", frames,
                                               number_text(values / channels, 2)));
    }
    return text;
}

}  // namespace framewise
