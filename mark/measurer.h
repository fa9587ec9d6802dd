#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "mark/takes.h"
#include "pipeline/recording/summary.h"

namespace framewise {

/// Measures on a thread of its own: what the page asks for, and in between each stored take, to put the queue in order.
class Measurer {
public:
    explicit Measurer(const Takes& takes);

    /// Stops whatever is being measured for this. Gives the number by which to ask after it.
    int start(RecordingJob job);
    /// `share` and `secondsLeft`; then `result` and `drawing`, or `error`.
    [[nodiscard]] std::string state_of(int request) const;

    /// Its spec has changed on disk; or, with none named, the preset has.
    void survey_again(std::optional<size_t> take);
    /// The person is stepping, and needs the cores.
    void give_way();
    /// Each take's `id`, `name`, `state` and `doubts`, the most in need of a look first.
    [[nodiscard]] Json queue() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Survey {
        bool is_due = true;
        std::optional<RecordingSummary> summary{};
        std::string error{};
    };

    void work(const std::stop_token& stop);
    void answer(const RecordingJob& job, int request, const std::stop_token& stop);
    void survey(size_t take, const std::stop_token& stop);
    Recording measure(const RecordingJob& job, const Progress& progress, bool keeps_the_pass);

    const Takes& takes_;
    std::string pass_key_;
    std::shared_ptr<const DecodedPass> pass_;

    mutable std::mutex mutex_;  ///< For all below.
    std::condition_variable_any wake_;
    std::optional<RecordingJob> asked_;
    int request_ = 0;
    double share_ = 0;
    Clock::time_point started_;
    Clock::time_point stepped_;
    std::string answer_;
    std::vector<Survey> surveys_;
    std::jthread thread_;
};

}  // namespace framewise
