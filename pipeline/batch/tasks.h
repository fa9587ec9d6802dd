// A task is the work on one input. Its result comes from the cache if it is there, and else from a worker.
#pragma once

#include "core/platform.h"
#include "core/worker_pool.h"
#include "pipeline/batch/packing.h"
#include "pipeline/batch/result_cache.h"

namespace framewise {

/// How many inputs are worked through.
struct Batch {
    unsigned jobs = usable_cores();  ///< At once. With 0 there are no workers, and they are done in this process.
    /// Told what is being done, and how far it has come. It ends on 1.
    std::function<void(const std::string&, double)> progress{};
    ResultCache* cache = nullptr;
    /// An input that gives no result is then thrown as a `TypedError`. Otherwise it costs only itself.
    bool stops_at_an_error = false;
};

struct Task {
    Path file;  ///< What is named if the work crashes.
    /// All that the result depends on. Only asked where there is a cache. It may throw an `Error`.
    std::function<std::string(ResultCache&)> about;
    /// Only asked where the cache lacks the result. A `TypedError` from it becomes the product's.
    std::function<WorkRequest()> request;
    WorkerLimits limits{};
};

/// Empty if the task's inputs cannot be read.
[[nodiscard]] std::string key_of(const Task& task, ResultCache& cache);

/// Makes what the cache lacks, in workers, and stores it at once. `use` gets every product in the
/// tasks' order, whatever order they ended in; where there is a cache, attachments stay in it.
void run_tasks(const std::vector<Task>& tasks, const Batch& batch, const std::string& doing,
               const std::function<void(size_t, const Product&)>& use);

}  // namespace framewise
