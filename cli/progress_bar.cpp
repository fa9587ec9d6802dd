#include "cli/progress_bar.h"

#include <chrono>
#include <iostream>
#include <utility>

#include <fmt/core.h>

namespace framewise {
namespace {

using Clock = std::chrono::steady_clock;

bool is_bar_showing = false;

std::string duration_text(double seconds) {
    const auto whole = static_cast<long>(std::ceil(seconds));
    if (whole < 60) return fmt::format("{} s", whole);
    return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                        : fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

class ProgressBar {
public:
    void operator()(const std::string& doing, double share) {
        constexpr std::chrono::milliseconds kLongWork(400);
        constexpr std::chrono::milliseconds kRedraw(100);
        constexpr size_t kWidth = 24;
        const Clock::time_point now = Clock::now();
        if (doing != doing_) started_ = now;
        doing_ = doing;
        if (share >= 1) return erase_progress_bar();
        if (now - started_ < kLongWork || now - drawn_ < kRedraw || share <= 0) return;
        drawn_ = now;
        const double left = std::chrono::duration<double>(now - started_).count() * (1 - share) / share;
        const std::string line =
            fmt::format("{} [{:<{}}] {:.0f}%, {} left", doing, std::string(static_cast<size_t>(share * kWidth), '#'),
                        kWidth, std::floor(100 * share), duration_text(left));
        std::cerr << '\r' << line.substr(0, static_cast<size_t>(std::max(terminal_columns() - 1, 1))) << "\x1b[K";
        is_bar_showing = true;
    }

private:
    std::string doing_;
    Clock::time_point started_;
    Clock::time_point drawn_;
};

}  // namespace

Batch batch_at_the_terminal(std::optional<unsigned> jobs) {
    Batch batch{jobs.value_or(usable_cores())};
    if (terminal_columns() > 0) batch.progress = ProgressBar();
    return batch;
}

api::WorkOptions work_at_the_terminal(std::optional<unsigned> jobs) {
    return {jobs, batch_at_the_terminal(jobs).progress};
}

void erase_progress_bar() {
    if (std::exchange(is_bar_showing, false)) std::cerr << "\r\x1b[K";
}

}  // namespace framewise
