#include "mark/measurer.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "mark/drawing_json.h"
#include "pipeline/recording/batch.h"
#include "pipeline/recording/results.h"

namespace framewise {
namespace {

/// Thrown through a measurement that is no longer wanted.
struct Overtaken {};

/// All that a pass over the video depends on.
std::string pass_key_of(const RecordingJob& job) {
    std::string key = job.video.string();
    const SpecLayers layers = job.layers();
    for (const JsonView& layer : layers.views) {
        for (const JsonView& member : layer.members())
            key += same_ignoring_case(member.key(), "corrections") ? "" : member.key() + json_line(member.raw());
    }
    // It may have been learned again since.
    if (const auto learned = layers.find("learned")) key += sha256_of_file(learned->path());
    return key;
}

std::vector<std::string> doubts_in(const RecordingSummary& summary) {
    std::vector<std::string> doubts;
    for (const ActorEvents& actor : summary.actors) {
        for (const Hitlag& event : actor.events) {
            if (!event.is_sure()) doubts.push_back("a doubtful hitlag at frame " + std::to_string(event.start));
        }
    }
    for (const ReadFailure& failure : summary.failures) doubts.push_back(failure.why);
    return doubts;
}

}  // namespace

Measurer::Measurer(const Takes& takes)
    : takes_(takes),
      surveys_(takes.all().size(), {takes.all().size() > 1}),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

int Measurer::start(RecordingJob job) {
    const std::lock_guard lock(mutex_);
    asked_ = std::move(job);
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
    for (size_t i = 0; i < surveys_.size() && surveys_.size() > 1; ++i) surveys_[i].is_due |= i == take.value_or(i);
    wake_.notify_one();
}

void Measurer::give_way() {
    const std::lock_guard lock(mutex_);
    stepped_ = Clock::now();
}

Json Measurer::queue() const {
    const std::lock_guard lock(mutex_);
    std::vector<Take> takes;
    std::vector<std::vector<std::string>> doubts;
    for (const Survey& survey : surveys_) {
        const MarkedTake& take = takes_.all()[takes.size()];
        takes.push_back({take.video, relative_text(take.spec, takes_.folder())});
        if (survey.summary) add_to_take(*survey.summary, takes.back());
        takes.back().problems.clear();  // They are among its failures.
        doubts.push_back(survey.summary ? doubts_in(*survey.summary) : std::vector<std::string>{});
        if (!survey.error.empty()) doubts.back().push_back(survey.error);
    }
    for (const auto& [take, why] : retakes(pool_takes(std::move(takes)))) doubts[take].push_back(why);
    const std::vector<std::string> states{"doubtful", "unmarked", "waiting", "settled"};
    const auto rank = [&](size_t i) -> size_t {
        if (!doubts[i].empty()) return 0;
        if (surveys_[i].is_due) return 2;
        return surveys_[i].summary ? 3 : 1;
    };
    std::vector<size_t> order(surveys_.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, {}, [&](size_t i) { return std::pair{rank(i), -std::ssize(doubts[i])}; });
    Json list = Json::array();
    for (const size_t i : order)
        list.push_back({{"id", i},
                        {"name", relative_text(takes_.all()[i].video, takes_.folder())},
                        {"state", states[rank(i)]},
                        {"doubts", doubts[i]}});
    return list;
}

void Measurer::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto due = [&] { return std::ranges::find_if(surveys_, &Survey::is_due); };
    while (wake_.wait(lock, stop, [&] { return asked_ || due() != surveys_.end(); }) && !stop.stop_requested()) {
        const std::optional<RecordingJob> job = std::exchange(asked_, std::nullopt);
        const int request = request_;
        const auto take = static_cast<size_t>(due() - surveys_.begin());
        lock.unlock();
        try {
            job ? answer(*job, request, stop) : survey(take, stop);
        } catch (const Overtaken&) {
            if (stop.stop_requested()) return;
        }
        lock.lock();
    }
}

Recording Measurer::measure(const RecordingJob& job, const Progress& progress, bool keeps_the_pass) {
    const Spec spec = job.spec();
    const std::string key = pass_key_of(job);
    if (key != pass_key_ && !keeps_the_pass) return measure_recording(spec, progress);
    if (std::exchange(pass_key_, key) != key) pass_.reset();
    return measure_recording(spec, progress, &pass_);
}

void Measurer::answer(const RecordingJob& job, int request, const std::stop_token& stop) {
    const auto progress = [&](double share) {
        const std::lock_guard lock(mutex_);
        if (asked_ || stop.stop_requested()) throw Overtaken{};
        share_ = share;
    };
    Json answer;
    try {
        const Recording recording = measure(job, progress, true);
        answer = {{"result", recording_json(recording)}, {"drawing", drawing_json(recording)}};
        if (!recording.truncation.empty()) answer["result"]["warnings"].push_back(recording.truncation);
    } catch (const std::exception& error) {
        answer = {{"error", error.what()}};
    }
    const std::lock_guard lock(mutex_);
    if (request == request_) answer_ = json_line(answer);
}

void Measurer::survey(size_t take, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kPause(600);
    const auto progress = [&](double) {
        std::unique_lock lock(mutex_);
        while (!asked_ && !stop.stop_requested() && Clock::now() < stepped_ + kPause) wake_.wait_for(lock, kPause);
        if (asked_ || stop.stop_requested()) throw Overtaken{};
    };
    const auto texts_of = [&] {
        std::string texts;
        Diagnostics().attempt([&] {
            const std::optional<RecordingJob> job = takes_.stored_job(take);
            if (job) texts = pass_key_of(*job) + json_line(job->json->raw());
        });
        return texts;
    };
    const std::string before = texts_of();
    Survey found{false};
    try {
        if (const std::optional<RecordingJob> job = takes_.stored_job(take))
            found.summary = summary_of(measure(*job, progress, false));
    } catch (const std::exception& error) {
        found.error = error.what();
    }
    const std::lock_guard lock(mutex_);
    found.is_due = texts_of() != before;  // It was saved meanwhile.
    surveys_[take] = std::move(found);
}

}  // namespace framewise
