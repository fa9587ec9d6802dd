// The folder that training works in, and the examples that are drawn from it.
#pragma once

#include <map>
#include <set>

#include "training/corpus.h"

namespace framewise::training {

struct ExampleOptions {
    int fights = 12'000;  ///< About 0.8 MB each.
    int pieces_a_game = 200;
    int threads = 2;
};

/// What a stage of training draws.
struct Mix {
    double real = 0;           ///< The share from real games.
    double plain = 0.2;        ///< The share of those that are not disguised.
    double per_recording = 0;  ///< Each game is drawn as often as any other, and this much more for each recording.
    double close = 0;      ///< The share of rendered fights that are cut down to the fighters, which is much faster.
    bool has_room = true;  ///< The others are set in a larger picture.
    std::set<std::string> left_out{};
};

class Examples {
public:
    /// Renders and decodes what the folder lacks.
    Examples(Path folder, const std::vector<CorpusCase>& cases, const ExampleOptions& options);

    [[nodiscard]] Example draw(unsigned seed, const Mix& mix) const;

    [[nodiscard]] const TrainingTake& plain(const CorpusCase& known) const { return plain_.at(known.name); }

private:
    [[nodiscard]] Path fight_file(int number) const;
    [[nodiscard]] Path piece_file(const CorpusCase& known, int number) const;
    [[nodiscard]] int pieces_of(const CorpusCase& known) const;

    Path folder_;
    ExampleOptions options_;
    std::map<std::string, std::vector<const CorpusCase*>> games_;
    std::map<std::string, TrainingTake> plain_;
};

}  // namespace framewise::training
