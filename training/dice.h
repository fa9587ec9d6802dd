// Seeded random choices, the same with every standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

#include <opencv2/core.hpp>

namespace framewise::training {

class Dice {
public:
    /// Neighbouring seeds are spread apart first, since the generator's first numbers follow its state closely.
    explicit Dice(std::uint64_t seed) : random_((seed + 1) * 0x9E3779B97F4A7C15) { random_.next(); }

    float real(double low, double high) { return static_cast<float>(random_.uniform(low, high)); }
    /// Even on a logarithmic scale.
    float scale(double low, double high) { return std::exp(real(std::log(low), std::log(high))); }
    float normal(double deviation) { return static_cast<float>(random_.gaussian(deviation)); }
    /// Both ends included.
    int whole(int low, int high) { return random_.uniform(low, high + 1); }
    bool odds(double chance) { return real(0, 1) < chance; }
    float sign() { return odds(0.5) ? 1 : -1; }
    /// `value` at that chance, and otherwise 0.
    template <typename Value>
    Value maybe(double chance, Value value) {
        return odds(chance) ? value : Value{};
    }
    template <typename Value>
    Value pick(std::initializer_list<Value> values) {
        return values.begin()[whole(0, static_cast<int>(values.size()) - 1)];
    }
    unsigned seed() { return random_.next(); }

private:
    cv::RNG random_;
};

}  // namespace framewise::training
