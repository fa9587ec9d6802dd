#pragma once

#include "pipeline/recording/recording.h"

namespace framewise {

struct ActorEvents {
    std::string role;
    std::vector<Hitlag> events;
    std::vector<int> struck;
};

struct SummaryFigure {
    FieldSpec field{};
    Estimate estimate;
    std::string remark;
    std::string read;
    std::string action;
    Stretch frames;  ///< Both ends included.
    double seconds = 0;
};

/// All that a batch keeps of a recording. It holds no file's name, so one serves any copy of that video and spec.
struct RecordingSummary {
    std::string character;
    std::string body;
    std::string published_at;
    bool reads_hitlag = false;
    bool uses_attack_table = false;
    std::vector<ActorEvents> actors;
    std::vector<Count> counts;
    std::vector<SummaryFigure> figures;
    std::vector<Prediction> predictions;
    std::vector<ReadFailure> failures;
    std::vector<std::string> warnings;
    std::string truncation;
    /// Anything else that a kind of read needs for its findings, as text under its name.
    std::map<std::string, std::string> kept;
};

[[nodiscard]] RecordingSummary summary_of(const Recording& recording);

}  // namespace framewise
