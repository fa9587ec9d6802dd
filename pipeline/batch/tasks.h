#pragma once

#include "core/platform.h"
#include "pipeline/batch/packing.h"
#include "pipeline/batch/result_cache.h"

namespace framewise {

/// How many inputs are worked through.
struct Batch {
    unsigned jobs = usable_cores();
    /// Told what is being done, and how far it has come. It ends on 1.
    std::function<void(const std::string&, double)> progress{};
    ResultCache* cache = nullptr;
};

struct Task {
    Path file;  ///< What is named if the work crashes.
    /// All that the result depends on. Only asked where there is a cache. These two may throw an `Error`.
    std::function<std::string(ResultCache&)> about;
    std::function<Product(const Progress&)> make;
    WorkerLimits limits{};
};

/// Empty if the task's inputs cannot be read.
[[nodiscard]] std::string key_of(const Task& task, ResultCache& cache);

/// Makes what the cache lacks, each in a process of its own, and stores it at once. `use` gets every product in the
/// tasks' order, whatever order they ended in; where there is a cache, attachments stay in it.
void run_tasks(const std::vector<Task>& tasks, const Batch& batch, const std::string& doing,
               const std::function<void(size_t, const Product&)>& use);

}  // namespace framewise
