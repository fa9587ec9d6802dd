#include "extract/clip/unity_curve.h"

#include <algorithm>
#include <cmath>

#include <yaml-cpp/yaml.h>

namespace framewise {
namespace {

double bezier(double a, double b, double c, double d, double u) {
    const double v = 1 - u;
    return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d;
}

/// The curve's parameter at a share of the time between two keys. They are equal unless the tangents are weighted.
double parameter_at(double share, double out_weight, double in_weight) {
    constexpr UnityCurve::Keyframe kUnweighted;
    if (out_weight == kUnweighted.out_weight && in_weight == kUnweighted.in_weight) return share;
    constexpr int kHalvings = 40;
    double low = 0;
    double high = 1;
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (low + high) / 2;
        (bezier(0, out_weight, 1 - in_weight, 1, middle) < share ? low : high) = middle;
    }
    return low;
}

UnityCurve::Keyframe read_keyframe(const YAML::Node& key, const std::string& part) {
    const auto number = [&](const char* name) { return unity_number(part.empty() ? key[name] : key[name][part]); };
    UnityCurve::Keyframe frame{.seconds = unity_number(key["time"]), .value = number("value")};
    if (!std::isfinite(frame.seconds) || !std::isfinite(frame.value)) throw UnityFault{"damaged: a key is not finite"};
    if (key["inSlope"]) frame.in_slope = number("inSlope");
    if (key["outSlope"]) frame.out_slope = number("outSlope");
    const auto weighted = key["weightedMode"].as<unsigned>(0);
    if ((weighted & 1U) != 0) frame.in_weight = number("inWeight");
    if ((weighted & 2U) != 0) frame.out_weight = number("outWeight");
    return frame;
}

/// A curve of plain numbers on lines of their own, as Unity writes nearly all, read without yaml-cpp, which would take
/// most of a clip's time. Empty for anything else.
std::vector<UnityCurve::Keyframe> plain_keyframes(const UnityBlock& curve) {
    std::vector<UnityCurve::Keyframe> frames;
    for (const UnityBlock& key : curve.items("m_Curve")) {
        const auto number = [&](const char* name) {
            const std::optional<UnityBlock> line = key.find(name);
            return line ? line->plain_number().value_or(NAN) : NAN;
        };
        UnityCurve::Keyframe& frame =
            frames.emplace_back(UnityCurve::Keyframe{.seconds = number("time"), .value = number("value")});
        frame.in_slope = number("inSlope");
        frame.out_slope = number("outSlope");
        const bool is_weighted = key.find("weightedMode") && number("weightedMode") != 0;
        if (is_weighted || !std::isfinite(frame.seconds + frame.value + frame.in_slope + frame.out_slope)) return {};
    }
    return frames;
}

}  // namespace

double UnityCurve::at(double seconds) const {
    if (keys.empty()) return 0;
    const auto after = std::ranges::upper_bound(keys, seconds, {}, &Keyframe::seconds);
    if (after == keys.begin()) return keys.front().value;
    if (after == keys.end()) return keys.back().value;
    const Keyframe& a = *(after - 1);
    const Keyframe& b = *after;
    if (!std::isfinite(a.out_slope) || !std::isfinite(b.in_slope)) return a.value;
    const double span = b.seconds - a.seconds;
    return bezier(a.value, a.value + a.out_slope * a.out_weight * span, b.value - b.in_slope * b.in_weight * span,
                  b.value, parameter_at((seconds - a.seconds) / span, a.out_weight, b.in_weight));
}

std::vector<UnityCurve> read_unity_curves(const UnityBlock& entry, std::string_view parts) {
    std::vector<UnityCurve> curves(std::max<size_t>(parts.size(), 1));
    if (parts.empty()) curves.front().keys = plain_keyframes(entry.at("curve"));
    for (const auto& key : curves.front().keys.empty() ? entry.at("curve").at("m_Curve").value() : YAML::Node()) {
        for (size_t i = 0; i < curves.size(); ++i) {
            curves[i].keys.push_back(read_keyframe(key, std::string(parts.substr(i, 1))));
        }
    }
    if (!std::ranges::is_sorted(curves.front().keys, {}, &UnityCurve::Keyframe::seconds)) {
        throw UnityFault{"damaged: a curve's keys go back in time"};
    }
    return curves;
}

}  // namespace framewise
