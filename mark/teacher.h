#pragma once

#include <mutex>
#include <thread>

#include "mark/takes.h"

namespace framewise {

/// Runs `learn` on the reviewed takes, on a thread of its own.
class Teacher {
public:
    /// It is given the learned file, on that thread, and gives the number of takes that now use it.
    using Apply = std::function<size_t(const Path&)>;

    /// Throws an `Error` if it is learning already, or if no take is reviewed.
    void start(const Takes& takes, Apply apply);

    /// `lesson`, which goes up with each start, and `share` while it runs; then `said`, or `error`.
    [[nodiscard]] Json state() const;

private:
    void learn(const std::vector<Path>& specs, const Path& out, const Apply& apply, const std::stop_token& stop);

    mutable std::mutex mutex_;  ///< For all below.
    int lesson_ = 0;
    std::optional<double> share_;
    std::vector<std::string> said_;
    std::string error_;
    std::jthread thread_;
};

}  // namespace framewise
