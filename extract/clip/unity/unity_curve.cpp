#include "extract/clip/unity/unity_curve.h"

#include <algorithm>
#include <cmath>

#include <yaml-cpp/yaml.h>

namespace framewise {
namespace {

Keyframe read_keyframe(const YAML::Node& key, const std::string& part) {
    const auto number = [&](const char* name) { return unity_number(part.empty() ? key[name] : key[name][part]); };
    Keyframe frame{.seconds = unity_number(key["time"]), .value = number("value")};
    if (!std::isfinite(frame.seconds) || !std::isfinite(frame.value)) throw FileFault{"damaged: a key is not finite"};
    if (key["inSlope"]) frame.in_slope = number("inSlope");
    if (key["outSlope"]) frame.out_slope = number("outSlope");
    const auto weighted = key["weightedMode"].as<unsigned>(0);
    if ((weighted & 1U) != 0) frame.in_weight = number("inWeight");
    if ((weighted & 2U) != 0) frame.out_weight = number("outWeight");
    return frame;
}

/// A curve of plain numbers on lines of their own, as Unity writes nearly all, read without yaml-cpp, which would take
/// most of a clip's time. Empty for anything else.
std::vector<Keyframe> plain_keyframes(const UnityBlock& curve) {
    std::vector<Keyframe> frames;
    for (const UnityBlock& key : curve.items("m_Curve")) {
        const auto number = [&](const char* name) {
            const std::optional<UnityBlock> line = key.find(name);
            return line ? line->plain_number().value_or(NAN) : NAN;
        };
        Keyframe& frame = frames.emplace_back(Keyframe{.seconds = number("time"), .value = number("value")});
        frame.in_slope = number("inSlope");
        frame.out_slope = number("outSlope");
        const bool is_weighted = key.find("weightedMode") && number("weightedMode") != 0;
        if (is_weighted || !std::isfinite(frame.seconds + frame.value + frame.in_slope + frame.out_slope)) return {};
    }
    return frames;
}

}  // namespace

std::vector<Curve> read_unity_curves(const UnityBlock& entry, std::string_view parts) {
    std::vector<Curve> curves(std::max<size_t>(parts.size(), 1));
    if (parts.empty()) curves.front().keys = plain_keyframes(entry.at("curve"));
    for (const auto& key : curves.front().keys.empty() ? entry.at("curve").at("m_Curve").value() : YAML::Node()) {
        for (size_t i = 0; i < curves.size(); ++i) {
            curves[i].keys.push_back(read_keyframe(key, std::string(parts.substr(i, 1))));
        }
    }
    if (!curves.front().is_in_order()) throw FileFault{"damaged: a curve's keys go back in time"};
    // An infinite slope on either side makes a step.
    for (Curve& curve : curves) {
        for (size_t i = 1; i < curve.keys.size(); ++i) {
            if (!std::isfinite(curve.keys[i - 1].out_slope + curve.keys[i].in_slope))
                curve.keys[i - 1].interpolation = Interpolation::Hold;
        }
    }
    return curves;
}

}  // namespace framewise
