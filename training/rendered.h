// A recording of a made-up game, with its exact truth.
#pragma once

#include "extract/video/picture.h"
#include "model/example.h"

namespace framewise::training {

struct RenderedFight {
    std::vector<Picture> pictures;
    Example example;
};

/// The seed settles the game, the fight and the capture.
[[nodiscard]] RenderedFight render_fight(unsigned seed);

}  // namespace framewise::training
