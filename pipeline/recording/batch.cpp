#include "pipeline/recording/batch.h"

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

void report(const CountSheet& sheet, Diagnostics& diagnostics) {
    for (const SheetItem& item : sheet.items) {
        const Count& count = item.count;
        std::vector<std::string> ticks;
        for (const CountTrial& trial : count.trials) {
            ticks.push_back(std::to_string(trial.count.ticks));
            if (count.pooled && !trial.flags().empty())
                diagnostics.warnings.push_back({sheet.takes[trial.take].video.string(), flagged_text(count, trial)});
        }
        if (count.pooled || ticks.empty()) continue;
        diagnostics.failures.push_back(
            {sheet.takes[item.takes.front()].video.string(),
             fmt::format("{}: the trials disagree ({}); record it again", count.title(), join(ticks, ", "))});
    }
}

}  // namespace

std::vector<RecordingJob> find_jobs(const Path& path, const std::optional<Preset>& preset, Diagnostics& diagnostics) {
    std::vector<RecordingJob> jobs;
    if (preset) {
        diagnostics.attempt([&] {
            for (const Path& video : find_videos(path)) jobs.push_back({.video = video, .preset = preset});
        });
    } else {
        for (const Spec& spec : read_specs(path, diagnostics)) jobs.push_back({spec.video, spec});
    }
    return jobs;
}

CountSheet measure_jobs(const std::vector<RecordingJob>& jobs, const Path& folder, Diagnostics& diagnostics,
                        const std::function<void(const Recording&, size_t)>& use) {
    std::vector<Take> takes;
    for (const RecordingJob& job : jobs) {
        Take& take = takes.emplace_back(Take{job.video, relative_text(job.name(), folder)});
        const size_t errors = diagnostics.errors.size();
        diagnostics.attempt([&] {
            const Recording recording =
                measure_recording(job.spec ? *job.spec : job.preset->spec_of(job.video), diagnostics);
            take.character = recording.spec.character;
            take.counts = recording.all_counts();
            for (const ReadFailure& failure : recording.failures) {
                if (failure.read == "count" || failure.read == "move") take.problems.push_back(failure.why);
            }
            use(recording, takes.size() - 1);
        });
        if (diagnostics.errors.size() > errors && take.counts.empty())
            take.problems.push_back(diagnostics.errors[errors].cause);
    }
    CountSheet sheet = pool_takes(std::move(takes));
    report(sheet, diagnostics);
    return sheet;
}

}  // namespace framewise
