#include "extract/clip/fbx/fbx_curve.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "extract/clip/clip_file.h"

namespace framewise {
namespace {

// The flags of FbxAnimCurveDef.
constexpr std::uint32_t kConstant = 0x2;
constexpr std::uint32_t kCubic = 0x8;
constexpr std::uint32_t kConstantNext = 0x100;
constexpr std::uint32_t kTcbTangents = 0x200;
constexpr std::uint32_t kUserTangents = 0x400;
constexpr std::uint32_t kClamped = 0x1000;
constexpr std::uint32_t kNoOvershoot = 0x4000;
constexpr std::uint32_t kWeightedRight = 0x1000000;
constexpr std::uint32_t kWeightedNextLeft = 0x2000000;
constexpr std::uint32_t kVelocity = 0x30000000;

/// What a run of keys shares. `data` holds the slope out of the key, the slope into the next, and their two weights
/// packed into one; or else tension, continuity and bias.
struct KeyAttributes {
    std::uint32_t flags = 0;
    std::array<float, 3> data{};
};

std::uint32_t bits_of(double whole) {
    constexpr double kMost = 0x1p32;
    return std::abs(whole) < kMost ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)) : 0;
}

/// ASCII files write a float's bits as a whole number, which is then too large to be meant as itself.
float attribute_float(double stored, bool is_ascii) {
    constexpr double kLeastBits = 0x1p23;
    return is_ascii && std::abs(stored) >= kLeastBits ? std::bit_cast<float>(bits_of(stored))
                                                      : static_cast<float>(stored);
}

/// One for each key. A curve that has none is linear.
std::vector<KeyAttributes> attributes_of(const FbxRecord& record, size_t key_count) {
    constexpr size_t kFloats = 4;
    const std::vector<double> flags = record["KeyAttrFlags"].numbers();
    const std::vector<double> runs = record["KeyAttrRefCount"].numbers();
    const FbxRecord& stored = record["KeyAttrDataFloat"];
    std::vector<double> data = stored.numbers();
    data.resize(kFloats * flags.size());
    const bool is_ascii = !stored.values.empty() && stored.values[0].type != 'f';
    std::vector<KeyAttributes> attributes;
    for (size_t run = 0; run < flags.size(); ++run) {
        KeyAttributes shared{bits_of(flags[run])};
        for (size_t i = 0; i < shared.data.size(); ++i)
            shared.data.at(i) = attribute_float(data[kFloats * run + i], is_ascii);
        const size_t length = run < runs.size() ? bits_of(runs[run]) : key_count;
        attributes.resize(std::min(key_count, attributes.size() + length), shared);
    }
    attributes.resize(key_count);
    return attributes;
}

/// The straight lines from a key to its neighbours. At an end of the curve, the one line stands for both.
struct Chords {
    double before = 0;
    double after = 0;
    double across = 0;
    bool is_end = false;
};

Chords chords_at(const std::vector<Keyframe>& keys, size_t i) {
    const auto slope = [&](size_t a, size_t b) {
        return keys[b].seconds > keys[a].seconds ? (keys[b].value - keys[a].value) / (keys[b].seconds - keys[a].seconds)
                                                 : 0;
    };
    const size_t previous = i - size_t{i > 0};
    const size_t next = i + size_t{i + 1 < keys.size()};
    const double across = slope(previous, next);
    return {previous == i ? across : slope(previous, i), next == i ? across : slope(i, next), across,
            previous == i || next == i};
}

double automatic_slope(const Chords& chords, std::uint32_t flags) {
    if ((flags & kClamped) != 0 && chords.before * chords.after == 0) return 0;
    if ((flags & kNoOvershoot) == 0) return chords.across;
    if (chords.is_end || chords.before * chords.after <= 0) return 0;
    // Three times a chord puts the tangent's handle level with the neighbour.
    const double steepest = 3 * std::min(std::abs(chords.before), std::abs(chords.after));
    return std::clamp(chords.across, -steepest, steepest);
}

/// Kochanek and Bartels' tangents.
void set_tcb_slopes(Keyframe& key, const Chords& chords, const KeyAttributes& attributes) {
    const double tension = attributes.data[0];
    const double continuity = attributes.data[1];
    const double bias = attributes.data[2];
    const auto slope = [&](double side) {
        return (1 - tension) / 2 *
               ((1 + bias) * (1 + side * continuity) * chords.before +
                (1 - bias) * (1 - side * continuity) * chords.after);
    };
    key.in_slope = slope(-1);
    key.out_slope = slope(1);
}

/// Sets the tangents that leave key `i`, and those that enter the next.
void set_tangents(std::vector<Keyframe>& keys, size_t i, const KeyAttributes& attributes) {
    const std::uint32_t flags = attributes.flags;
    Keyframe& key = keys[i];
    if ((flags & kTcbTangents) != 0) return set_tcb_slopes(key, chords_at(keys, i), attributes);
    if ((flags & kUserTangents) != 0) {
        key.out_slope = attributes.data[0];
    } else {
        key.in_slope = key.out_slope = automatic_slope(chords_at(keys, i), flags);
    }
    if (i + 1 == keys.size()) return;
    constexpr double kWholeWeight = 9999;
    const auto weights = std::bit_cast<std::uint32_t>(attributes.data[2]);
    keys[i + 1].in_slope = attributes.data[1];
    if ((flags & kWeightedRight) != 0) key.out_weight = std::min(1.0, (weights & 0xFFFFU) / kWholeWeight);
    if ((flags & kWeightedNextLeft) != 0) keys[i + 1].in_weight = std::min(1.0, (weights >> 16U) / kWholeWeight);
}

Interpolation interpolation_of(std::uint32_t flags) {
    if ((flags & kConstant) != 0) return (flags & kConstantNext) != 0 ? Interpolation::HoldNext : Interpolation::Hold;
    return (flags & kCubic) != 0 ? Interpolation::Cubic : Interpolation::Linear;
}

Extrapolation extrapolation_of(const FbxRecord& record) {
    using Kind = Extrapolation::Kind;
    constexpr std::string_view kLetters = "CKRAM";
    constexpr std::array kKinds{Kind::Hold, Kind::Linear, Kind::Cycle, Kind::CycleWithOffset, Kind::Oscillate};
    const FbxRecord& type = record["Type"];
    const char letter = type.text(0).empty() ? static_cast<char>(bits_of(type.number(0, 'C'))) : type.text(0).front();
    Extrapolation extrapolation{kLetters.find(letter) < kKinds.size() ? kKinds.at(kLetters.find(letter)) : Kind::Hold};
    const double cycles = record["Repetition"].number(0, -1);
    if (cycles >= 0 && extrapolation.kind != Kind::Linear) extrapolation.cycles = cycles;
    return extrapolation;
}

}  // namespace

FbxKeys read_fbx_curve(const FbxObjects& objects, const FbxRecord& record) {
    const std::vector<double> times = record["KeyTime"].numbers();
    const std::vector<double> values = record["KeyValueFloat"].numbers();
    if (times.size() != values.size()) throw FileFault{"damaged: a curve has not as many values as times"};
    const std::vector<KeyAttributes> attributes = attributes_of(record, times.size());
    FbxKeys read{{{}, extrapolation_of(record["Pre-Extrapolation"]), extrapolation_of(record["Post-Extrapolation"])}};
    std::vector<Keyframe>& keys = read.curve.keys;
    keys.reserve(times.size());
    for (size_t i = 0; i < times.size(); ++i) {
        // A value is a float, so that a file reads the same in ASCII as in binary.
        keys.push_back({.seconds = objects.seconds(times[i]),
                        .value = static_cast<float>(values[i]),
                        .interpolation = interpolation_of(attributes[i].flags)});
    }
    if (!read.curve.is_in_order()) throw FileFault{"damaged: a curve's keys go back in time"};
    for (size_t i = 0; i < keys.size(); ++i) {
        if (keys[i].interpolation != Interpolation::Cubic) continue;
        set_tangents(keys, i, attributes[i]);
        const bool is_stored = (attributes[i].flags & (kUserTangents | kTcbTangents | kVelocity)) == kUserTangents;
        read.is_approximate |=
            !is_stored && i + 1 < keys.size() && keys[i + 1].seconds - keys[i].seconds > kMostBakedStep;
    }
    read.is_approximate = read.is_approximate && read.curve.varies();
    return read;
}

}  // namespace framewise
