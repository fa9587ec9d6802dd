#include "pipeline/batch/tasks.h"

#include "pipeline/batch/worker.h"

namespace framewise {
namespace {

Product product_of(const WorkerEnd& end, const Task& task) {
    if (end.fault.empty()) return unpacked<Product>(end.result);
    return Product::failed({end.is_over_a_limit ? ErrorKind::OverLimit : ErrorKind::Crashed, task.file.generic_string(),
                            "damaged, or beyond its reader: reading it " + end.fault});
}

}  // namespace

std::string key_of(const Task& task, ResultCache& cache) {
    std::string key;
    Diagnostics().attempt([&] { key = cache.key_for(task.about(cache)); });  // The work itself will say what is wrong.
    return key;
}

void run_tasks(const std::vector<Task>& tasks, const Batch& batch, const std::string& doing,
               const std::function<void(size_t, const Product&)>& use) {
    std::vector<std::optional<Product>> products(tasks.size());
    size_t used = 0;
    const auto use_those_ready = [&] {
        for (; used < tasks.size() && products[used]; ++used) {
            const Product& product = *products[used];
            if (batch.stops_at_an_error && product.result.empty() && !product.errors.empty())
                throw TypedError(product.error_kind, product.errors.front());
            use(used, product);
            products[used].reset();
        }
    };
    std::vector<std::pair<size_t, std::string>> missing;  // Their places and keys.
    std::vector<WorkerJob> jobs;
    for (size_t i = 0; i < tasks.size(); ++i) {
        if (batch.progress && batch.cache != nullptr)
            batch.progress("Looking in the cache", static_cast<double>(i) / static_cast<double>(tasks.size()));
        const std::string key = batch.cache != nullptr ? key_of(tasks[i], *batch.cache) : "";
        if (const auto result = key.empty() ? std::nullopt : batch.cache->result(key)) {
            products[i] = Product{*result};
        } else {
            try {
                jobs.push_back({packed(tasks[i].request()), tasks[i].limits});
                missing.emplace_back(i, key);
            } catch (const TypedError& error) {
                products[i] = Product::failed(error);
            }
        }
        use_those_ready();
    }
    const auto done = [&](size_t job, const WorkerEnd& end) {
        const auto& [i, key] = missing[job];
        Product& product = products[i].emplace(product_of(end, tasks[i]));
        // Not if an input changed while it was being read.
        if (!key.empty() && product.errors.empty() && key == key_of(tasks[i], *batch.cache))
            batch.cache->store(key, product.result, product.attachment);
        if (batch.cache != nullptr) std::string().swap(product.attachment);
        use_those_ready();
    };
    run_in_workers(pipeline_work(), jobs, batch.jobs, done, [&](double share) {
        if (batch.progress) batch.progress(doing, share);
    });
    if (batch.progress) batch.progress(doing, 1);
}

}  // namespace framewise
