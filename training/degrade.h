// What a recorder, a site and a player do to pictures: blur, grain and compression.
#pragma once

#include <vector>

#include "extract/video/picture.h"
#include "training/dice.h"

namespace framewise::training {

/// A picture that shares its planes with the one before is a repeat, and gets the same grain.
void degrade(std::vector<Picture>& pictures, Dice& dice);

}  // namespace framewise::training
