#include "training/rendered.h"

#include <algorithm>

#include "extract/stop/change_probe.h"
#include "training/capture.h"
#include "training/degrade.h"
#include "training/fights/painter.h"

namespace framewise::training {
namespace {

/// A box as a tracker gives it: loose, wandering and late.
void loosen(std::vector<Box>& boxes, Dice& dice) {
    const double size = dice.scale(0.85, 1.35);
    const double wandering = dice.scale(0.01, 0.08) * boxes.front().height;
    const Box shape = boxes.front();
    cv::Point2d off;
    for (Box& box : boxes) {
        off = off * 0.92 + cv::Point2d{dice.normal(wandering), dice.normal(wandering / 2)};
        box = {box.x + (box.width - shape.width * size) / 2 + off.x,
               box.y + (box.height - shape.height * size) / 2 + off.y, shape.width * size, shape.height * size};
    }
}

/// What was so on each tick.
struct TickTruths {
    std::vector<std::vector<bool>> held;  ///< Of the fight, then of each actor.
    std::vector<bool> had_spark{};

    void add(const Fight& fight) {
        held[0].push_back(fight.is_held);
        for (size_t who = 0; who < fight.actors.size(); ++who) held[who + 1].push_back(fight.actors[who].is_held);
        had_spark.push_back(fight.had_spark);
    }
};

/// The tick of the fight's first stop, or 0 if none comes soon. Playing costs nothing beside drawing.
int first_stop(const Rules& rules, unsigned play) {
    constexpr int kPatience = 300;
    Dice players(play);
    Fight fight(rules, players);
    for (int tick = 0; tick < kPatience; ++tick, fight.tick()) {
        if (fight.is_held) return tick;
    }
    return 0;
}

KnownView view_of(size_t view, const TickTruths& truths, const std::vector<int>& capture, const Rules& rules) {
    KnownView known;
    for (const Stretch frames : held_frames(truths.held[view], capture)) {
        const auto tick = static_cast<size_t>(capture[static_cast<size_t>(frames.start)]);
        known.stops.push_back(
            {frames, truths.had_spark[tick], rules.stop.shake * rules.tall > 0.4F && !rules.stop.victim_goes_on});
    }
    return known;
}

}  // namespace

RenderedFight render_fight(unsigned seed) {
    Dice dice(seed);
    const Rules rules = random_rules(dice);
    const unsigned play = dice.seed();
    Dice players(play);
    Fight fight(rules, players);
    Painter painter(rules, dice);
    // The model sees where a recording ends, so its length must say nothing of its stops.
    const int frames = dice.odds(0.15) ? 170 : 80;
    const std::vector<int> capture = random_capture(frames, rules.stop.length > 5 ? 0.36 : 0.08, dice);
    const size_t boxed = dice.odds(0.08) ? fight.actors.size() - 1 : static_cast<size_t>(dice.odds(0.25));
    const int lead_in = dice.whole(6, std::max(capture.back() * 2 / 3, 6));
    for (int tick = dice.odds(0.1) ? dice.whole(0, 200) : first_stop(rules, play) - lead_in; tick > 0; --tick)
        fight.tick();

    RenderedFight rendered;
    Example& example = rendered.example;
    TickTruths truths{std::vector<std::vector<bool>>(fight.actors.size() + 1)};
    std::vector<Box> boxes;
    DrawnFrame frame;
    for (const int tick : capture) {
        const bool is_new = std::ssize(truths.had_spark) <= tick;
        while (std::ssize(truths.had_spark) <= tick) {
            fight.tick();
            truths.add(fight);
        }
        if (is_new) frame = painter.draw(fight);
        rendered.pictures.push_back(frame.picture);
        example.bodies.push_back(frame.bodies);
        boxes.push_back(frame.boxes[boxed]);
    }
    degrade(rendered.pictures, dice);
    ChangeProbe probe;
    for (const Picture& picture : rendered.pictures) example.grids.push_back(probe.watch(picture));

    // A tracker that has lost its actor says nothing of whose stops are wanted, so then they are the fight's.
    const bool is_lost = dice.odds(0.1);
    const Box astray{dice.real(0, rules.picture.width / 8.0), dice.real(0, rules.picture.height / 8.0), boxes[0].width,
                     boxes[0].height};
    if (is_lost) std::ranges::fill(boxes, astray);
    loosen(boxes, dice);
    example.views = {view_of(0, truths, capture, rules), view_of(is_lost ? 0 : boxed + 1, truths, capture, rules)};
    example.views[1].boxes = boxes;
    example.freeze = rules.stop.freeze;
    return rendered;
}

}  // namespace framewise::training
