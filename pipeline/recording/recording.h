#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "measure/motion/movement.h"
#include "pipeline/spec/spec.h"

namespace framewise {

/// One count held against the attack that the spec names.
struct Prediction {
    std::string attack;
    int start = 0;
    int counted = 0;
    int ticks = 0;
    int ticks_poise_broken = 0;
    bool agrees = false;
    std::optional<bool> poise_broken{};  ///< Empty where the count fits neither, or both.
};

struct ReadFailure {
    std::string read;
    std::string why;
    std::string action{};  ///< For a read of what the body does.
};

struct Recording {
    Spec spec;
    Footage footage{};
    std::vector<Count> counts{};
    std::vector<std::vector<Count>> moves{};  ///< The figures of each of the spec's moves.
    Movement movement{};
    std::vector<Prediction> predictions{};
    std::vector<ReadFailure> failures{};
    std::vector<std::string> warnings{};

    /// The counts, then every figure of every move.
    [[nodiscard]] std::vector<Count> all_counts() const;
    /// Throws an `Error` if the video ends before that frame, which `what` in the spec names.
    void require_frame(int frame, std::string_view what) const;
};

/// Makes all of a spec's reads. Its failures and warnings also go to `diagnostics`. Throws an `Error` for bad input.
[[nodiscard]] Recording measure_recording(const Spec& spec, Diagnostics& diagnostics);

/// The video at `path`, or all those under it if it is a folder.
[[nodiscard]] std::vector<Path> find_videos(const Path& path);

/// Writes the evidence pictures, with names that begin with `prefix`.
void write_evidence(const Recording& recording, const Path& prefix);
void write_annotated(const Recording& recording, const Path& file);

}  // namespace framewise
