#include <algorithm>

#include <gmock/gmock.h>

#include "measure/motion/stretch_match.h"
#include "tests/makers/flight.h"
#include "tests/makers/published_table.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Seconds of one velocity, or of a flight that starts with it.
struct Leg {
    double seconds = 0;
    double ahead = 0;
    double up = 0;
    double gravity = 0;
};

class Stretches : public testing::Test {
protected:
    /// Returns their kinds. The body is 1.6 m tall, and bobs by 3 cm.
    std::vector<std::string_view> split(const std::vector<Leg>& legs) {
        double total = 0;
        for (const Leg& leg : legs) total += leg.seconds;
        const auto route = [&](double time) {
            Vec3 place{0, 0.03 * std::sin(time * 18), 0};
            for (const Leg& leg : legs) {
                const double t = std::clamp(time, 0.0, leg.seconds);
                place = place + Vec3{leg.ahead * t, leg.up * t - leg.gravity * t * t / 2, 0};
                time -= leg.seconds;
            }
            return place;
        };
        Placement body{.height = 1.6};
        seconds.clear();
        for (const PathPoint& point : path_along(route, total, 0.005)) {
            seconds.push_back(point.seconds);
            body.frames.emplace_back(PlacedFrame{point.position, {}});
        }
        stretches = find_stretches(body, seconds);
        std::vector<std::string_view> kinds;
        for (const PathStretch& stretch : stretches) kinds.push_back(name_of(stretch.kind));
        return kinds;
    }

    [[nodiscard]] std::vector<MatchedFrames> match(const std::vector<std::string>& names) const {
        std::vector<FilmedAction> actions;
        for (const std::string& name : names) actions.push_back(filmed(name));
        return match_stretches(actions, stretches, seconds);
    }

    std::vector<double> seconds;
    std::vector<PathStretch> stretches;
};

TEST_F(Stretches, EveryKindIsFoundInOrder) {
    EXPECT_THAT(split({{1},
                       {1.5, 5},
                       {0.6, 5, 6, 20},
                       {1.5, 5},
                       {0.6, 5, 0, 20},
                       {2, 8, -2.5},
                       {0.5, 0, -28},
                       {1},
                       {2, 0, 1.2},
                       {1},
                       {0.6, 0, 4.5},
                       {1}}),
                ElementsAre("standing", "gait", "jump", "gait", "fall", "glide", "plunge", "standing", "climb",
                            "standing", "leap", "standing"));
    EXPECT_NEAR(stretches.at(2).first, 150, 4);
    EXPECT_NEAR(stretches.at(2).last, 186, 4);
    EXPECT_NEAR(stretches.at(5).speed, 2.5, 0.1);
}

TEST_F(Stretches, ReadsTakeThemInTheOrderListed) {
    ASSERT_THAT(split({{2, 1.4}, {2, 5}, {2, 7}}), ElementsAre("gait", "gait", "gait"));
    for (int start = 0; const MatchedFrames& frames : match({"walk", "run", "sprint"})) {
        EXPECT_EQ(frames.failure, "");
        EXPECT_NEAR(frames.first, start, 15);
        start += 120;
        EXPECT_NEAR(frames.last, start, 15);
    }
}

TEST_F(Stretches, AReadIsNeverGuessedAt) {
    split({{2, 1.4}, {2, 5}});
    EXPECT_THAT(match({"run"}).at(0).failure, HasSubstr("either of two"));
    for (const MatchedFrames& frames : match({"walk", "run", "sprint"})) EXPECT_NE(frames.failure, "");
    EXPECT_THAT(match({"jump"}).at(0).failure,
                testing::AllOf(HasSubstr("no jump"), HasSubstr("gait at about 1.4 m/s")));
    // One speed twice is not a walk and a run.
    split({{2, 5}, {1}, {2, 5}});
    for (const MatchedFrames& frames : match({"walk", "run"})) EXPECT_NE(frames.failure, "");
}

TEST_F(Stretches, AShortRunUpIsPassedOverAndNamed) {
    split({{1, 5}, {4, 7}});
    const MatchedFrames sprint = match({"sprint"}).at(0);
    EXPECT_NEAR(sprint.first, 60, 15);
    EXPECT_THAT(sprint.warning, HasSubstr("gait at about 5"));
}

}  // namespace
}  // namespace framewise
