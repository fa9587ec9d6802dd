// Draws a fight as it stands, and notes what is where.
#pragma once

#include <vector>

#include "training/fights/fight.h"
#include "training/fights/scenery.h"

namespace framewise::training {

struct DrawnFrame {
    Picture picture;
    std::vector<std::uint8_t> bodies;  ///< As in `Example`.
    std::vector<Box> boxes;            ///< Each actor's, in cells.
};

class Painter {
public:
    Painter(const Rules& rules, Dice& dice);

    [[nodiscard]] DrawnFrame draw(const Fight& fight);

private:
    void draw_actor(const Fight& fight, size_t who, DrawnFrame& frame);
    void mark(Point centre, float radius, unsigned bits, DrawnFrame& frame) const;

    Scenery scenery_;
    Canvas canvas_;
    float shadow_;
    float hitboxes_;               ///< The opacity of the boxes that frame-data sites draw over the fighters.
    std::vector<Figure> figures_;  ///< As last drawn.
    std::vector<std::vector<Stroke>> strokes_;
};

}  // namespace framewise::training
