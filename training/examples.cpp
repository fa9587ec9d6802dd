#include "training/examples.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "model/network.h"
#include "model/share_out.h"
#include "model/teach.h"
#include "training/dice.h"
#include "training/disguise.h"
#include "training/rendered.h"

namespace framewise::training {
namespace {

/// Round all that is ever halted. The rest of the picture costs as much, and teaches less.
CellWindow window_round_the_fight(const Example& fight, Dice& dice) {
    const cv::Rect all(0, 0, fight.grids.front().columns / 2, fight.grids.front().rows / 2);
    cv::Rect held;
    for (const std::vector<std::uint8_t>& bodies : fight.bodies) {
        for (int cell = 0; cell < all.area(); ++cell) {
            if ((bodies[static_cast<size_t>(cell)] >> kBodyIsHalted & 1) != 0)
                held |= cv::Rect(cell % all.width, cell / all.width, 1, 1);
        }
    }
    if (held.empty()) held = cv::Rect(all.width / 4, all.height / 4, all.width / 2 + 1, all.height * 2 / 3);
    const cv::Point before{dice.whole(0, 1), dice.whole(0, 1)};
    const cv::Size size{std::max(held.width + before.x + dice.whole(0, 1), 5),
                        std::max(held.height + before.y + dice.whole(0, 1), 4)};
    const cv::Point corner(std::clamp(held.x - before.x, 0, std::max(all.width - size.width, 0)),
                           std::clamp(held.y - before.y, 0, std::max(all.height - size.height, 0)));
    const cv::Rect window = cv::Rect(corner, size) & all;
    return {2 * window.x, 2 * window.y, 2 * window.width, 2 * window.height};
}

/// All but a row or a column, so that the fight falls differently on the coarser grids.
CellWindow nearly_all(const Example& example, Dice& dice) {
    const cv::Point corner{2 * dice.whole(0, 1), 2 * dice.whole(0, 1)};
    return {corner.x, corner.y, example.grids.front().columns - corner.x, example.grids.front().rows - corner.y};
}

/// With blank room about a small picture. From close views alone the model learns that a fight is at a picture's edges.
CellWindow with_room(const Example& fight, Dice& dice) {
    const auto side = [&](int cells, int least, int most) {
        const int wanted = std::max(2 * dice.whole(least / 2, most / 2), cells);
        const int before = (wanted - cells) / 2;
        return std::pair{-2 * ((dice.whole(0, before) + dice.whole(0, before + 1)) / 2), wanted};
    };
    const auto [column, columns] = side(fight.grids.front().columns, 26, 44);
    const auto [row, rows] = side(fight.grids.front().rows, 16, 28);
    return {column, row, columns, rows};
}

/// Strengthens or weakens each signal a little, so that the model cannot know an example by its exact numbers.
void vary_signals(Example& example, Dice& dice) {
    constexpr int kUnit = 64;
    std::array<int, kCellSignals> gains{};
    const float all = dice.real(0.9, 1.1);
    for (int& gain : gains) gain = cvRound(kUnit * all * dice.real(0.96, 1.04));
    for (const CellSignal look : {kBrightness, kSaturation}) gains[look] = cvRound(kUnit * dice.real(0.5, 1.3));
    if (dice.odds(0.5)) gains[kCameraY] = -gains[kCameraY];
    for (ChangeGrid& grid : example.grids) {
        for (size_t cell = 0; cell < grid.signals.size(); cell += kCellSignals) {
            std::int8_t* signals = &grid.signals[cell];
            for (size_t i = 0; i < kCellSignals; ++i)
                signals[i] = static_cast<std::int8_t>(std::clamp(signals[i] * gains[i] / kUnit, -127, 127));
        }
    }
}

template <typename Item>
const Item& one_of(const std::vector<Item>& items, Dice& dice) {
    return items[static_cast<size_t>(dice.whole(0, static_cast<int>(items.size()) - 1))];
}

}  // namespace

Examples::Examples(Path folder, const std::vector<CorpusCase>& cases, const ExampleOptions& options)
    : folder_(std::move(folder)), options_(options) {
    for (const CorpusCase& known : cases) {
        games_[known.game].push_back(&known);
        plain_[known.name];
    }
    share_out(cases.size(), options.threads, [&](size_t i, size_t) {
        const CorpusCase& known = cases[i];
        const Path file = folder_ / "plain" / (known.name + ".take");
        if (!exists(file)) write_take(file, plain_take(known));
        const TrainingTake& take = plain_.at(known.name) = read_take(file);
        if (exists(piece_file(known, pieces_of(known) - 1))) return;
        disguise(known, take, pieces_of(known),
                 [&](int number, Example piece) { write_take(piece_file(known, number), {std::move(piece)}); });
    });
    share_out(static_cast<size_t>(options.fights), options.threads, [&](size_t seed, size_t) {
        const Path file = fight_file(static_cast<int>(seed));
        if (!exists(file)) write_take(file, {render_fight(static_cast<unsigned>(seed)).example});
    });
}

Path Examples::fight_file(int number) const {
    return folder_ / "fights" / fmt::format("{}.take", number);
}

Path Examples::piece_file(const CorpusCase& known, int number) const {
    return folder_ / "real" / known.game / fmt::format("{}-{}.take", known.name, number);
}

int Examples::pieces_of(const CorpusCase& known) const {
    return std::max(options_.pieces_a_game / static_cast<int>(games_.at(known.game).size()), 1);
}

Example Examples::draw(unsigned seed, const Mix& mix) const {
    constexpr double kToldShare = 0.15;
    Dice dice(~std::uint64_t{seed});
    std::vector<std::string> games;
    for (const auto& [game, cases] : games_) {
        const size_t times = 1 + static_cast<size_t>(mix.per_recording * static_cast<double>(cases.size()));
        if (!mix.left_out.contains(game)) games.insert(games.end(), times, game);
    }
    const bool is_real = dice.odds(mix.real) && !games.empty();
    const CorpusCase* known = is_real ? one_of(games_.at(one_of(games, dice)), dice) : nullptr;
    if (is_real && dice.odds(mix.plain)) return random_excerpt(plain(*known).example, seed, {.frames = 56});
    Example whole = read_take(is_real ? piece_file(*known, dice.whole(0, pieces_of(*known) - 1))
                                      : fight_file(dice.whole(0, options_.fights - 1)))
                        .example;
    whole.is_freeze_told = whole.freeze && dice.odds(kToldShare);
    auto view = !is_real && mix.has_room ? with_room : nearly_all;
    if (!is_real && dice.odds(mix.close)) view = window_round_the_fight;
    const CellWindow window = view(whole, dice);
    // Frames are cut off too, or it would know the time of each stop from the example's start.
    const int spare = whole.frames() / 7;
    const Stretch frames{dice.whole(0, spare), whole.frames() - dice.whole(0, spare)};
    Example example = excerpt_of(whole, frames, window, dice.odds(0.5));
    vary_signals(example, dice);
    return example;
}

}  // namespace framewise::training
