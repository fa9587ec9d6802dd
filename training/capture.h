// Which of a game's ticks each frame of a recording shows, and so on which frames its stops fall.
#pragma once

#include <vector>

#include "core/signals/motion_series.h"
#include "training/dice.h"

namespace framewise::training {

/// For each frame, its tick, from 0. `slower` is the chance of a rate under the game's.
[[nodiscard]] std::vector<int> random_capture(int frames, double slower, Dice& dice);

/// `is_held` is for each tick. A frame is held if every tick since the picture before was, and a repeat is as the frame
/// that it repeats.
[[nodiscard]] std::vector<Stretch> held_frames(const std::vector<bool>& is_held, const std::vector<int>& capture);

}  // namespace framewise::training
