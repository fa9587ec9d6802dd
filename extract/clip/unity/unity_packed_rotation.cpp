#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "extract/clip/unity/unity_curve.h"

namespace framewise {
namespace {

/// Reads a packed list's `m_Data`, which is in hexadecimal, from the lowest bit of the first byte on.
class PackedBits {
public:
    explicit PackedBits(const UnityBlock& list) : hex_(list.at("m_Data").text()) {}

    double take(int count) {
        if (count < 0 || count > 32) throw FileFault{"damaged: a compressed rotation has an impossible m_BitSize"};
        double value = 0;
        for (int bit = 0; bit < count; ++bit, ++at_) {
            unsigned byte = 0;
            const size_t digit = at_ / 8 * 2;
            if (digit + 2 > hex_.size() ||
                std::from_chars(&hex_[digit], &hex_[digit] + 2, byte, 16).ptr != &hex_[digit] + 2)
                throw FileFault{"cut short or damaged: a compressed rotation lacks some of its bits"};
            value += std::ldexp((byte >> (at_ % 8)) & 1U, bit);
        }
        return value;
    }

    /// From 0 to 1.
    double take_share(int count) { return count == 0 ? 0 : take(count) / (std::ldexp(1, count) - 1); }

private:
    std::string hex_;
    size_t at_ = 0;
};

int bit_size(const UnityBlock& list) {
    return static_cast<int>(std::clamp(list.at("m_BitSize").number(), -1.0, 64.0));
}

/// 32 bits: which part is left out, its sign, and the other three. The one after it has 9 bits, and the rest 10.
std::array<double, 4> take_quaternion(PackedBits& bits) {
    const auto omitted = static_cast<size_t>(bits.take(2));
    const bool is_negative = bits.take(1) != 0;
    std::array<double, 4> parts{};
    double squares = 0;
    for (size_t part = 0; part < parts.size(); ++part) {
        if (part == omitted) continue;
        parts.at(part) = 2 * bits.take_share(part == (omitted + 1) % parts.size() ? 9 : 10) - 1;
        squares += parts.at(part) * parts.at(part);
    }
    parts.at(omitted) = std::sqrt(std::max(0.0, 1 - squares)) * (is_negative ? -1 : 1);
    return parts;
}

}  // namespace

std::vector<Curve> read_packed_rotation(const UnityBlock& entry) {
    constexpr double kStepsPerSecond = 100;
    const UnityBlock times = entry.at("m_Times");
    const UnityBlock values = entry.at("m_Values");
    const double count = values.at("m_NumItems").number();
    if (times.at("m_NumItems").number() != count)
        throw FileFault{"damaged: a compressed rotation has not as many values as times"};
    PackedBits time_bits(times);
    PackedBits value_bits(values);
    const int time_size = bit_size(times);
    std::vector<Curve> curves(4);
    for (double steps = 0; static_cast<double>(curves[0].keys.size()) < count;) {
        steps += time_bits.take(time_size);  // Each time is counted from the one before.
        const std::array<double, 4> parts = take_quaternion(value_bits);
        // The slopes are packed too coarsely to be worth more than the shorter arc between two keys.
        for (size_t part = 0; part < parts.size(); ++part)
            curves[part].keys.push_back(
                {.seconds = steps / kStepsPerSecond, .value = parts.at(part), .interpolation = Interpolation::Linear});
    }
    return curves;
}

}  // namespace framewise
