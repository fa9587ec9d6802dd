#include "core/worker_pool.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <list>
#include <memory>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/text.h"

namespace framewise {
namespace {

/// How often limits are looked at and progress is told. Memory cannot grow by much in that time.
constexpr std::chrono::milliseconds kWatch(40);
/// A job's progress is sent in this many steps, however often the work tells it.
constexpr double kShareSteps = 1000;

WorkerEnd failed_with(const std::string& exception) {
    return {.fault = "failed: " + std::string(trim(exception))};
}

/// One of the pool's places: a job, and the process that is on it.
class Worker {
public:
    Worker(const Work& work, const std::vector<WorkerJob>& jobs) : work_(work), jobs_(jobs) {}

    void take(size_t job) {
        is_fresh_ = !process_;
        if (is_fresh_) process_ = std::make_unique<HelperProcess>(work_.role);
        job_ = job;
        share_ = 0;
        cpu_seconds_before_ = process_->cpu_seconds();
        process_->channel().send(MessageKind::Request, jobs_[job].request);  // If it is dead, `listen` will find so.
    }

    [[nodiscard]] size_t job() const { return job_; }
    [[nodiscard]] double share() const { return share_; }
    [[nodiscard]] const Channel& channel() const { return process_->channel(); }

    /// Takes one message. This and the next give the job's end, if it has come.
    std::optional<WorkerEnd> listen() {
        std::optional<Message> message = process_->receive();
        if (!message) return end_or_retry({.fault = process_->cause_of_death()});
        if (message->kind == MessageKind::Result) return WorkerEnd{std::move(message->bytes)};
        if (message->kind == MessageKind::Failure) return end_or_retry(failed_with(message->bytes));
        if (message->kind == MessageKind::Share) share_ = parse_number(message->bytes).value_or(0) / kShareSteps;
        return std::nullopt;
    }

    std::optional<WorkerEnd> hold_to_its_limits() {
        const auto [cpu_seconds, bytes] = jobs_[job_].limits;
        if (bytes > 0 && process_->private_bytes() > bytes)
            return end_or_retry(
                {"", fmt::format("took more than the limit of {} MiB of memory", bytes / kMebibyte), true});
        if (cpu_seconds == 0 || process_->cpu_seconds() - cpu_seconds_before_ <= cpu_seconds) return std::nullopt;
        process_.reset();
        return WorkerEnd{"", fmt::format("took more than the limit of {} s", cpu_seconds), true};
    }

private:
    /// An earlier job may have spoilt or filled the process's memory, so a job is blamed only in a fresh one.
    std::optional<WorkerEnd> end_or_retry(WorkerEnd end) {
        process_.reset();
        if (is_fresh_) return end;
        take(job_);
        return std::nullopt;
    }

    const Work& work_;
    const std::vector<WorkerJob>& jobs_;
    std::unique_ptr<HelperProcess> process_;
    bool is_fresh_ = true;  ///< This is the process's first job.
    size_t job_ = 0;
    double share_ = 0;
    double cpu_seconds_before_ = 0;
};

void run_in_a_pool(const Work& work, const std::vector<WorkerJob>& jobs, size_t at_once,
                   const std::function<void(size_t, WorkerEnd)>& done, const Progress& progress) {
    std::list<Worker> workers;
    size_t started = 0;
    while (started < std::min(at_once, jobs.size())) workers.emplace_back(work, jobs).take(started++);
    for (auto watched = std::chrono::steady_clock::now(); !workers.empty();) {
        std::vector<Channel> channels;
        for (const Worker& worker : workers) channels.push_back(worker.channel());
        const std::vector<bool> has_news = wait_for_any(channels, kWatch);
        const bool is_time_to_watch = std::chrono::steady_clock::now() - watched >= kWatch;
        auto worker = workers.begin();
        for (const bool speaks : has_news) {
            std::optional<WorkerEnd> end = speaks ? worker->listen() : std::nullopt;
            if (!end && is_time_to_watch) end = worker->hold_to_its_limits();
            const auto current = worker++;
            if (!end) continue;
            const size_t job = current->job();
            // First, so that it works while the result is used.
            started < jobs.size() ? current->take(started++) : void(workers.erase(current));
            done(job, std::move(*end));
        }
        if (!is_time_to_watch) continue;
        watched = std::chrono::steady_clock::now();
        auto finished = static_cast<double>(started - workers.size());
        for (const Worker& busy : workers) finished += busy.share();
        if (progress) progress(finished / static_cast<double>(jobs.size()));
    }
}

void run_in_this_process(const Work& work, const std::vector<WorkerJob>& jobs,
                         const std::function<void(size_t, WorkerEnd)>& done, const Progress& progress) {
    for (size_t job = 0; job < jobs.size(); ++job) {
        std::exception_ptr stop;  // What `progress` throws is the caller's, and no fault of the job.
        const Progress of_the_job = [&](double share) {
            try {
                if (progress) progress((static_cast<double>(job) + share) / static_cast<double>(jobs.size()));
            } catch (...) {
                stop = std::current_exception();
                throw;
            }
        };
        WorkerEnd end;
        try {
            end.result = work.run(jobs[job].request, of_the_job);
        } catch (const std::exception& error) {
            end = failed_with(error.what());
        }
        if (stop) std::rethrow_exception(stop);
        done(job, std::move(end));
    }
}

}  // namespace

void run_in_workers(const Work& work, const std::vector<WorkerJob>& jobs, unsigned at_once,
                    const std::function<void(size_t, WorkerEnd)>& done, const Progress& progress) {
    if (at_once == 0 || !can_start_helpers()) return run_in_this_process(work, jobs, done, progress);
    run_in_a_pool(work, jobs, at_once, done, progress);
}

void serve_jobs(const Work& work, const Channel& host) {
    keep_freed_memory();
    while (const std::optional<Message> request = host.receive()) {
        std::atomic<long> told = 0;
        const Progress progress = [&](double share) {
            const long steps = std::lround(share * kShareSteps);
            if (told.exchange(steps) != steps) host.send(MessageKind::Share, std::to_string(steps));
        };
        try {
            host.send(MessageKind::Result, work.run(request->bytes, progress));
        } catch (const std::exception& error) {
            host.send(MessageKind::Failure, error.what());
        }
    }
}

}  // namespace framewise
