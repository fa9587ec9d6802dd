// Measuring one video: its spec's reads (pipeline/reads/) say what they need, it is decoded once, and each read works
// on the signals that this leaves.
#pragma once

#include <any>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/progress.h"
#include "measure/motion/movement.h"
#include "pipeline/spec/spec.h"
#include "reference/pictures/evidence.h"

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

/// Results that only one kind of read knows the type of. It holds one value of each type.
class ReadResults {
public:
    /// Made on first use.
    template <typename Result>
    [[nodiscard]] Result& of() {
        for (std::any& value : values_) {
            if (auto* found = std::any_cast<Result>(&value)) return *found;
        }
        return values_.emplace_back().emplace<Result>();
    }

    /// As it would be made, if it has not been.
    template <typename Result>
    [[nodiscard]] const Result& of() const {
        for (const std::any& value : values_) {
            if (const auto* found = std::any_cast<Result>(&value)) return *found;
        }
        static const Result none{};
        return none;
    }

private:
    std::list<std::any> values_;
};

struct Recording {
    Spec spec;
    Footage footage{};
    std::vector<Count> counts{};
    std::vector<std::vector<Count>> moves{};  ///< The figures of each of the spec's moves.
    Movement movement{};
    std::vector<Prediction> predictions{};
    ReadResults results{};
    std::vector<ReadFailure> failures{};
    std::vector<std::string> warnings{};
    std::string truncation{};  ///< Set if the video has lost its end since it was made.

    /// The counts, then every figure of every move.
    [[nodiscard]] std::vector<Count> all_counts() const;
    /// Throws an `Error` if the video ends before that frame, which `what` in the spec names.
    void require_frame(int frame, std::string_view what) const;
};

/// What a pass over the video gave, to measure again from when only the corrections have changed.
struct DecodedPass;
struct KeptGrids;

/// Makes all of a spec's reads. Throws an `Error` for bad input. `pass` is used if it is set, and set if it is not.
[[nodiscard]] Recording measure_recording(const Spec& spec, const Progress& progress,
                                          std::shared_ptr<const DecodedPass>* pass = nullptr);

/// The same, and it keeps what the hitlag model was shown.
[[nodiscard]] Recording measure_to_learn(const Spec& spec, const Progress& progress, KeptGrids& grids);

[[nodiscard]] std::vector<std::string_view> video_extensions();
/// The videos at any depth in a folder.
[[nodiscard]] std::vector<Path> videos_in(const Path& folder);
/// The video at `path`, or all those under it if it is a folder. Throws an `Error` if there are none.
[[nodiscard]] std::vector<Path> find_videos(const Path& path);

void draw_evidence(const Recording& recording, const EvidenceSink& sink);
void write_annotated(const Recording& recording, const Path& file);

}  // namespace framewise
