// Does jobs in helper processes, so that a crash, an endless loop or a runaway allocation costs one job. A job is bytes
// in and bytes out. Starting a process takes longer than a small job does, so each worker does many, one after another.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/platform/helper_process.h"
#include "core/progress.h"

namespace framewise {

/// What a pool's workers do with each request. It must keep nothing from one job that could change the next one's
/// result.
struct Work {
    const char* role;
    std::string (*run)(const std::string& request, const Progress& progress);
};

/// Defines the `Work` called `name`, which runs `function`. The function's name must be unique in the program.
#define FRAMEWISE_WORK(name, function)                                               \
    constexpr ::framewise::Work name{#function, function};                           \
    FRAMEWISE_HELPER(start_##function, (name).role, ::framewise::WhenOrphaned::Dies, \
                     [](const ::framewise::Channel& host) { ::framewise::serve_jobs(name, host); })

/// For each job. 0 is no limit.
struct WorkerLimits {
    unsigned cpu_seconds = 0;
    std::uintmax_t bytes = 0;
};

struct WorkerJob {
    std::string request;
    WorkerLimits limits{};
};

struct WorkerEnd {
    std::string result{};
    std::string fault{};  ///< Such as "crashed with signal 11". Empty if the work returned.
    bool is_over_a_limit = false;
};

/// Does the jobs, `at_once` at a time. `done` is called on this thread as each ends, with the job's place. No worker
/// outlives the call, even if a callback throws or this process is killed.
///
/// With an `at_once` of 0, or where there can be no helpers, the jobs are done in this process and have no limits.
void run_in_workers(const Work& work, const std::vector<WorkerJob>& jobs, unsigned at_once,
                    const std::function<void(size_t, WorkerEnd)>& done, const Progress& progress);

/// A worker's whole life. For `FRAMEWISE_WORK`.
void serve_jobs(const Work& work, const Channel& host);

}  // namespace framewise
