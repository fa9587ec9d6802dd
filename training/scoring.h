// Scores a model on the corpus, through the product's own counting.
#pragma once

#include <string>

#include "measure/hitlag/hitlag.h"
#include "model/hitlag_model.h"
#include "training/corpus.h"

namespace framewise::training {

/// What a model said of one recording.
struct Answer {
    const CorpusCase* known = nullptr;
    std::vector<WorldChange> world;
    StopSeries series;
};

[[nodiscard]] Answer answer_of(const HitlagModel& model, const CorpusCase& known, const TrainingTake& plain);

struct Outcome {
    Stop stop;
    bool is_right = false;
};

/// An event is right if its start and its ticks are within the truth's slack. A recording with none adds nothing.
struct Tally {
    int events = 0;  ///< True ones.
    int right = 0;   ///< And sure.
    int sure = 0;
    int sure_and_false = 0;  ///< Those that overlap no true event.
    int offered = 0;         ///< True events that a sure or a doubtful one overlaps.
    int doubtful_and_false = 0;
    std::vector<Outcome> outcomes{};

    void add(const Answer& answer, bool has_box, const StopOptions& options = {});
    /// The score, the share of sure events that are right, and the queue's score.
    [[nodiscard]] std::string text() const;
};

/// By logistic regression.
[[nodiscard]] Calibration calibrate(const std::vector<Outcome>& outcomes);

/// How many events are right in each band of confidence.
[[nodiscard]] std::string reliability_text(const std::vector<Outcome>& outcomes);

}  // namespace framewise::training
