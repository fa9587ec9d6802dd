#include "training/rendered.h"

#include <gmock/gmock.h>

#include "extract/stop/odds_of_grids.h"
#include "model/model_file.h"
#include "training/capture.h"
#include "training/fights/fight.h"
#include "training/scoring.h"

namespace framewise::training {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Training, AFrameIsHeldOnlyIfEveryTickSinceTheLastWas) {
    const std::vector<bool> held{false, false, false, true, true, true, true, true, false, false, false};
    EXPECT_THAT(held_frames(held, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}), ElementsAre(FieldsAre(3, 8)));
    EXPECT_THAT(held_frames(held, {0, 2, 4, 6, 8, 10}), ElementsAre(FieldsAre(2, 4)));
    EXPECT_THAT(held_frames(held, {1, 3, 5, 7, 9}), ElementsAre(FieldsAre(2, 4)));
    EXPECT_THAT(held_frames(held, {1, 2, 2, 3, 7, 7, 8}), ElementsAre(FieldsAre(3, 6)));
}

TEST(Training, AHeldAttackerDoesNotChangeItsPose) {
    int held_ticks = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        Rules rules = random_rules(dice);
        rules.stop.crawl = rules.stop.tremble = rules.habits.retaliating = 0;
        rules.stop.eases_out = false;
        Fight fight(rules, dice);
        for (int tick = 0; tick < 300; ++tick) {
            const Pose before = fight.actors[0].fighter.shown.pose;
            fight.tick();
            if (!fight.actors[0].is_held) continue;
            ++held_ticks;
            ASSERT_EQ(fight.actors[0].fighter.shown.pose, before) << "seed " << seed << ", tick " << tick;
        }
    }
    EXPECT_GT(held_ticks, 500);
}

TEST(Training, ASeedGivesOneFight) {
    EXPECT_EQ(render_fight(4).example.grids.back().signals, render_fight(4).example.grids.back().signals);
    EXPECT_NE(render_fight(4).example.grids.back().signals, render_fight(5).example.grids.back().signals);
}

/// This fails if the signals or the network change and the model is not trained again.
TEST(Training, TheBuiltInModelCountsMadeUpGamesThatItNeverSaw) {
    int stops = 0;
    int right = 0;
    for (unsigned seed = 900'000; seed < 900'030; ++seed) {
        const Example fight = render_fight(seed).example;
        const std::vector<Stop> found = find_stops(odds_of_grids(*built_in_model(), fight), 0);
        for (const KnownStop& known : fight.views[0].stops) {
            if (known.frames.start < 4 || known.frames.end > fight.frames() - 4) continue;
            ++stops;
            right += std::ranges::any_of(found, [&](const Stop& stop) {
                return stop.frames.start == known.frames.start && stop.frames.end == known.frames.end;
            });
        }
    }
    EXPECT_GT(stops, 30);
    EXPECT_GT(right, stops / 3);
}

TEST(Training, CalibrationGivesTheShareThatWasRight) {
    std::vector<Outcome> outcomes;
    for (int i = 0; i < 1000; ++i) {
        outcomes.push_back({{.frames = {}, .exact = 0.99, .near = 0.99}, i % 10 != 0});
        outcomes.push_back({{.frames = {}, .exact = 0.5, .near = 0.5}, i % 5 == 0});
    }
    const Calibration calibration = calibrate(outcomes);
    EXPECT_NEAR(confidence_of(outcomes[0].stop, calibration), 0.9, 0.01);
    EXPECT_NEAR(confidence_of(outcomes[1].stop, calibration), 0.2, 0.01);
}

}  // namespace
}  // namespace framewise::training
