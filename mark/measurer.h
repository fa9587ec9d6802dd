#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "mark/outcomes.h"
#include "mark/takes.h"

namespace framewise {

/// What is known of a take as it is stored.
struct TakeSurvey {
    bool is_due = true;
    std::optional<RecordingJob> job{};
    std::shared_ptr<const TakeOutcome> outcome{};  ///< Without its drawing. Null if it is not marked, or is at fault.
    std::string error{};
    bool is_unreadable = false;  ///< The video is.
};

/// Measures on a thread of its own: what the page asks for, and in between each stored take, for the folder's sheet.
class Measurer {
public:
    explicit Measurer(const Takes& takes);

    /// Stops whatever is being measured for this, unless that is the pass which it needs. One that `gives_way` waits
    /// while the person steps or plays. Gives the number by which to ask after it.
    int start(size_t take, RecordingJob job, bool gives_way);
    /// `share` and `secondsLeft`; then `result` and `drawing`, or `error`.
    [[nodiscard]] std::string state_of(int request) const;

    /// Its spec has changed on disk; or, with none named, any may have.
    void survey_again(std::optional<size_t> take);
    /// The person is stepping, and needs the cores.
    void give_way();
    /// One for each take.
    [[nodiscard]] std::vector<TakeSurvey> surveys() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Asked {
        RecordingJob job;
        std::string pass_key;
    };

    void work(const std::stop_token& stop);
    void answer(const Asked& asked, int request, const std::stop_token& stop);
    void survey(size_t take, bool keeps_the_pass, const std::stop_token& stop);
    /// Throws once the work with that pass is no longer wanted.
    void pace(const std::string& pass_key, double share, bool is_asked, const std::stop_token& stop);

    const Takes& takes_;
    Outcomes outcomes_;

    mutable std::mutex mutex_;  ///< For all below.
    std::condition_variable_any wake_;
    std::optional<Asked> asked_;
    std::optional<size_t> open_take_;  ///< Of the last request.
    bool gives_way_ = false;           ///< Likewise.
    int request_ = 0;
    double share_ = 0;
    Clock::time_point started_;
    Clock::time_point stepped_;
    std::string answer_;
    std::vector<TakeSurvey> surveys_;
    std::vector<int> versions_;  ///< Each take's goes up when its spec changes.
    std::jthread thread_;
};

}  // namespace framewise
