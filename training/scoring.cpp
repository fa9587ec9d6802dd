#include "training/scoring.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "extract/stop/odds_of_grids.h"

namespace framewise::training {
namespace {

bool overlap(const Hitlag& event, const TrueEvent& truth) {
    return event.start <= truth.frames.end && truth.frames.start <= event.end;
}

std::string share_text(int part, int whole) {
    return fmt::format("{:3} of {:<3} {:3.0f}%", part, whole, 100.0 * part / std::max(whole, 1));
}

}  // namespace

Answer answer_of(const HitlagModel& model, const CorpusCase& known, const TrainingTake& plain) {
    Answer answer{&known, plain.world, odds_of_grids(model, plain.example)};
    for (StopSample& sample : answer.series.samples) sample.frame = plain.frames[static_cast<size_t>(sample.frame)];
    return answer;
}

void Tally::add(const Answer& answer, bool has_box, const StopOptions& options) {
    const CorpusCase& known = *answer.known;
    const std::vector<TrueEvent>& truths = has_box ? known.events : known.fights_events;
    const std::vector<Stop> stops = find_stops(answer.series, has_box ? 1 : 0, options);
    const Timeline timeline = build_timeline(answer.world, known.game_fps, known_hitlag(stops, {}));
    const std::vector<Hitlag> found = count_hitlag(stops, timeline);
    std::vector<bool> is_met(truths.size());
    for (size_t i = 0; i < found.size(); ++i) {
        const Hitlag& event = found[i];
        const auto truth = std::ranges::find_if(truths, [&](const TrueEvent& each) { return overlap(event, each); });
        const auto number = static_cast<size_t>(truth - truths.begin());
        const bool is_false = truth == truths.end() || (event.is_sure() && is_met[number]);
        const bool is_right = !is_false && std::abs(event.start - truth->frames.start) <= known.slack &&
                              std::abs(event.count.ticks - truth->ticks) <= known.slack;
        if (!is_false && event.is_sure()) is_met[number] = true;
        outcomes.push_back({stops[i], is_right});
        sure += int{event.is_sure()};
        right += int{event.is_sure() && is_right};
        (event.is_sure() ? sure_and_false : doubtful_and_false) += int{is_false};
    }
    for (const TrueEvent& truth : truths) {
        ++events;
        offered += int{std::ranges::any_of(found, [&](const Hitlag& event) { return overlap(event, truth); })};
    }
}

std::string Tally::text() const {
    return fmt::format("score {}   sure and right {}   queue {}", share_text(right, events + sure_and_false),
                       share_text(right, sure), share_text(offered, events + doubtful_and_false));
}

Calibration calibrate(const std::vector<Outcome>& outcomes) {
    constexpr int kTerms = std::tuple_size_v<Calibration>;
    using Terms = cv::Vec<double, kTerms>;
    constexpr double kRidge = 1;  // Keeps the weights finite where nearly all are right.
    Terms weights;
    for (int iteration = 0; iteration < 30; ++iteration) {
        auto curvature = cv::Matx<double, kTerms, kTerms>::eye() * kRidge;
        Terms slope = weights * kRidge;
        for (const Outcome& outcome : outcomes) {
            const Terms terms(calibration_terms(outcome.stop).data());
            const double chance = 1 / (1 + std::exp(-weights.dot(terms)));
            slope += terms * (chance - (outcome.is_right ? 1 : 0));
            curvature += terms * terms.t() * (chance * (1 - chance));
        }
        weights -= curvature.solve(slope, cv::DECOMP_CHOLESKY);
    }
    Calibration calibration{};
    std::ranges::copy(weights.val, calibration.begin());
    return calibration;
}

std::string reliability_text(const std::vector<Outcome>& outcomes) {
    std::string text;
    for (const auto& [low, high] :
         {std::pair{0.0, 0.3}, {0.3, kSureConfidence}, {kSureConfidence, 0.8}, {0.8, 0.9}, {0.9, 1.0}}) {
        int count = 0;
        int right = 0;
        for (const Outcome& outcome : outcomes) {
            const bool is_in = outcome.stop.confidence >= low && outcome.stop.confidence < high;
            count += int{is_in};
            right += int{is_in && outcome.is_right};
        }
        text += fmt::format("  confidence {:.2f} to {:.2f}: {} right\n", low, high, share_text(right, count));
    }
    return text;
}

}  // namespace framewise::training
