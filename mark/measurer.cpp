#include "mark/measurer.h"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "extract/video/thumbnails.h"

namespace framewise {
namespace {

/// Thrown through a measurement that is no longer wanted.
struct Overtaken {};

}  // namespace

Measurer::Measurer(const Takes& takes)
    : takes_(takes),
      outcomes_(takes.folder()),
      surveys_(takes.all().size()),
      versions_(takes.all().size()),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

int Measurer::start(size_t take, RecordingJob job, bool gives_way) {
    std::string pass_key = pass_key_of(job);
    const std::lock_guard lock(mutex_);
    asked_ = {std::move(job), std::move(pass_key)};
    open_take_ = take;
    gives_way_ = gives_way;
    share_ = 0;
    started_ = Clock::now();
    answer_.clear();
    wake_.notify_one();
    return ++request_;
}

std::string Measurer::state_of(int request) const {
    const std::lock_guard lock(mutex_);
    if (request != request_) return json_line({{"error", "another measurement was started"}});
    if (!answer_.empty()) return answer_;
    const double spent = std::chrono::duration<double>(Clock::now() - started_).count();
    return json_line({{"share", share_}, {"secondsLeft", json_number(spent * (1 - share_) / share_, 0)}});
}

void Measurer::survey_again(std::optional<size_t> take) {
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < surveys_.size(); ++i) {
        if (i != take.value_or(i)) continue;
        surveys_[i].is_due = true;
        ++versions_[i];
    }
    wake_.notify_one();
}

void Measurer::give_way() {
    const std::lock_guard lock(mutex_);
    stepped_ = Clock::now();
}

std::vector<TakeSurvey> Measurer::surveys() const {
    const std::lock_guard lock(mutex_);
    return surveys_;
}

void Measurer::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    // The take that is open has its pass in memory, and so is the quickest.
    const auto due = [&] {
        if (open_take_ && surveys_[*open_take_].is_due) return *open_take_;
        return static_cast<size_t>(std::ranges::find_if(surveys_, &TakeSurvey::is_due) - surveys_.begin());
    };
    while (wake_.wait(lock, stop, [&] { return asked_ || due() < surveys_.size(); }) && !stop.stop_requested()) {
        const std::optional<Asked> asked = std::exchange(asked_, std::nullopt);
        const int request = request_;
        const size_t take = due();
        const bool keeps_the_pass = take == open_take_.value_or(take);
        lock.unlock();
        try {
            asked ? answer(*asked, request, stop) : survey(take, keeps_the_pass, stop);
        } catch (const Overtaken&) {
            if (stop.stop_requested()) return;
        }
        lock.lock();
    }
}

void Measurer::pace(const std::string& pass_key, double share, bool is_asked, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kPause(400);
    std::unique_lock lock(mutex_);
    const auto is_overtaken = [&] { return stop.stop_requested() || (asked_ && asked_->pass_key != pass_key); };
    const auto is_awaited = [&] { return is_asked || asked_; };
    while (!is_overtaken() && (gives_way_ || !is_awaited()) && Clock::now() < stepped_ + kPause)
        wake_.wait_for(lock, kPause / 4);
    if (is_overtaken()) throw Overtaken{};
    if (is_awaited()) share_ = share;
}

void Measurer::answer(const Asked& asked, int request, const std::stop_token& stop) {
    std::string answer;
    try {
        const TakeOutcome outcome =
            outcomes_.of(asked.job, [&](double share) { pace(asked.pass_key, share, true, stop); }, true);
        answer = R"({"result":)" + outcome.result + R"(,"drawing":)" + outcome.drawing + "}";
    } catch (const std::exception& error) {
        answer = json_line({{"error", error.what()}});
    }
    const std::lock_guard lock(mutex_);
    if (request == request_) answer_ = std::move(answer);
}

void Measurer::survey(size_t take, bool keeps_the_pass, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const int version = versions_[take];
    lock.unlock();
    TakeSurvey found{false};
    try {
        found.job = takes_.stored_job(take);
        if (found.job) {
            // A pass that is not kept is of no use to a request.
            const std::string key = keeps_the_pass ? pass_key_of(*found.job) : "not kept";
            TakeOutcome outcome =
                outcomes_.of(*found.job, [&](double share) { pace(key, share, false, stop); }, keeps_the_pass);
            outcome.drawing.clear();
            found.outcome = std::make_shared<const TakeOutcome>(std::move(outcome));
        }
    } catch (const std::exception& error) {
        found.error = error.what();
    }
    try {
        if (!found.outcome) static_cast<void>(Thumbnails(takes_.all()[take].video).jpeg(0));
    } catch (const std::exception& error) {
        found.error = error.what();
        found.is_unreadable = true;
    }
    lock.lock();
    found.is_due = versions_[take] != version;  // It was saved meanwhile.
    surveys_[take] = std::move(found);
}

}  // namespace framewise
