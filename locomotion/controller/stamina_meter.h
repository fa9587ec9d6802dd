#pragma once

#include <algorithm>
#include <utility>

namespace framewise {

class StaminaMeter {
public:
    struct Refill {
        double most = 0;
        double per_second = 0;
        double delay = 0;  ///< Seconds without a cost.
    };

    StaminaMeter(Refill refill, double level) : refill_(refill), level_(std::clamp(level, 0.0, refill.most)) {}

    [[nodiscard]] double level() const { return level_; }
    [[nodiscard]] bool is_empty() const { return level_ <= 0; }

    void spend(double cost) {
        level_ = std::max(level_ - cost, 0.0);
        has_spent_ = has_spent_ || cost > 0;
    }

    /// Spends it only if it is all there.
    bool pay(double cost) {
        if (level_ < cost) return false;
        spend(cost);
        return true;
    }

    void fill() { level_ = refill_.most; }

    /// The delay runs out wherever the body is, but the meter refills only where it `may_refill`.
    void end_step(double seconds, bool may_refill) {
        rested_ = std::exchange(has_spent_, false) ? 0 : rested_ + seconds;
        if (may_refill)
            level_ =
                std::min(level_ + refill_.per_second * std::clamp(rested_ - refill_.delay, 0.0, seconds), refill_.most);
    }

private:
    Refill refill_;
    double level_;
    double rested_ = 0;
    bool has_spent_ = false;
};

}  // namespace framewise
