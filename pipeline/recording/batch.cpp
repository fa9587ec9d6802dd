#include "pipeline/recording/batch.h"

#include <fmt/core.h>

#include "core/text.h"
#include "extract/library_versions.h"
#include "pipeline/spec/cache_key.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

void report(const CountSheet& sheet, Diagnostics& diagnostics) {
    for (const SheetItem& item : sheet.items) {
        const Count& count = item.count;
        std::vector<std::string> ticks;
        for (const CountTrial& trial : count.trials) {
            ticks.push_back(std::to_string(trial.count.ticks));
            if (count.pooled && !trial.flags().empty())
                diagnostics.warnings.push_back(
                    {sheet.takes[trial.take].video.generic_string(), flagged_text(count, trial)});
        }
        if (count.pooled || ticks.empty()) continue;
        diagnostics.failures.push_back(
            {sheet.takes[item.takes.front()].video.generic_string(),
             fmt::format("{}: the trials disagree ({}); record it again", count.title(), join(ticks, ", "))});
    }
}

}  // namespace

Task recording_task(const RecordingJob& job, const RecordingExtras& extras) {
    return {job.name(), [&job](ResultCache& cache) { return spec_cache_key(job.layers(), job.video, cache); },
            [&job, extras] { return job.request(extras); }};
}

void add_to_take(const RecordingSummary& summary, Take& take) {
    take.character = summary.character;
    take.counts = summary.counts;
    for (const ReadFailure& failure : summary.failures) {
        if (built_in_spec_format().gives_counts(failure.read)) take.problems.push_back(failure.why);
    }
}

CountSheet measure_jobs(const std::vector<RecordingJob>& jobs, const Path& folder, const Batch& batch,
                        Diagnostics& diagnostics, const ExtrasOf& extras,
                        const std::function<void(const RecordingSummary&, const Bundle&, size_t)>& use) {
    std::vector<Task> tasks;
    for (const RecordingJob& job : jobs)
        tasks.push_back(recording_task(job, extras ? extras(tasks.size()) : RecordingExtras{}));
    std::vector<Take> takes;
    run_tasks(tasks, batch, "Measuring " + counted(jobs.size(), "recording"), [&](size_t i, const Product& product) {
        const RecordingJob& job = jobs[i];
        Take& take = takes.emplace_back(Take{job.video, relative_text(job.name(), folder)});
        const size_t errors = diagnostics.errors.size();
        bool is_truncated = false;
        if (!product.result.empty()) {
            const auto summary = unpacked<RecordingSummary>(product.result);
            is_truncated = !summary.truncation.empty();
            if (is_truncated) diagnostics.errors.push_back({job.video.generic_string(), summary.truncation});
            for (const ReadFailure& failure : summary.failures)
                diagnostics.failures.push_back({job.name().generic_string(), failure.why});
            for (const std::string& warning : summary.warnings)
                diagnostics.warnings.push_back({job.video.generic_string(), warning});
            add_to_take(summary, take);
            if (use)
                diagnostics.attempt([&] {
                    use(summary, product.attachment.empty() ? Bundle{} : unpacked<Bundle>(product.attachment), i);
                });
        }
        diagnostics.add({product.errors, {}, {}});
        if (diagnostics.errors.size() > errors && (take.counts.empty() || is_truncated))
            take.problems.push_back(diagnostics.errors[errors].cause);
    });
    CountSheet sheet = pool_takes(std::move(takes));
    report(sheet, diagnostics);
    return sheet;
}

}  // namespace framewise
