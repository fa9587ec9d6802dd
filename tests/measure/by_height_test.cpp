// From tracks and a body's height to its speed, with no landmarks.
#include <gmock/gmock.h>

#include "extract/camera/unmarked_solve.h"
#include "measure/ground/length_solve.h"
#include "measure/motion/actions.h"
#include "tests/makers/flight.h"
#include "tests/makers/published_table.h"

namespace framewise {
namespace {

using testing::HasSubstr;

Vec3 four_a_second(double seconds) {
    return {0, 0, -4 * seconds};
}

class ByHeight : public testing::Test {
protected:
    [[nodiscard]] KnownLength height() const {
        return {0, flight.view.feet, {flight.view.feet.x, flight.view.mark.box.y}, 1.6};
    }

    Figures read(const std::string& action, std::optional<double> degrees, int first = 10) {
        const int last = flight.tracks.frames() - 1;
        SubjectView view = flight.view;
        view.surface = &ground;
        unmarked = solve_unmarked(flight.tracks, degrees, 0, 0, last);
        const LengthSolve solve = solve_by_length(unmarked, height(), view);
        if (!solve.camera.failure.empty()) return Figures::none(solve.camera.failure);
        std::fill(view.supports.begin() + first, view.supports.end(), support_of(filmed(action)));
        std::vector<Placement> placements;
        for (size_t i = 0; i < solve.grounds.size(); ++i) {
            view.grounds = solve.grounds[i];
            placements.push_back(place_subject(view, i == 0 ? solve.camera.path : solve.camera.alternatives[i - 1]));
        }
        return read_action(filmed(action), first, last, view, placements);
    }

    static void expect_speed(const Figures& figures, double truth) {
        ASSERT_EQ(figures.failure, "");
        const Estimate& speed = figures.all.at(0).estimate;
        EXPECT_NEAR(speed.value, truth, 0.025 * truth);
        EXPECT_NEAR(speed.value, truth, speed.uncertainty().value());
    }

    FlatGround ground{0};
    Flight flight = follow(four_a_second, 2, 0.3);
    UnmarkedSolve unmarked;
};

TEST_F(ByHeight, ACameraThatTurnsGivesItsLensAndRefutesAWrongOne) {
    expect_speed(read("run", {}), 4);
    EXPECT_NEAR(unmarked.solved_lens.value().vertical_degrees, 50, 0.5);
    EXPECT_THAT(read("run", 79).failure, HasSubstr("contradicts the camera's turns"));
}

TEST_F(ByHeight, ACameraThatOnlyTravelsNeedsItsLensGiven) {
    flight = follow(four_a_second, 2, 0);
    EXPECT_THAT(read("run", {}).failure, HasSubstr("verticalFov"));
    expect_speed(read("run", 50), 4);
}

TEST_F(ByHeight, AClimbIsNotTakenForGroundThatRecedes) {
    flight = follow([](double t) { return Vec3{0, 2 * std::max(t - 1, 0.0), -2 * std::min(t, 1.0)}; }, 2.5, 0);
    expect_speed(read("climb", 50, 65), 2);
}

TEST_F(ByHeight, AViewThatWidensIsFollowed) {
    const auto widen = [&](Pixel pixel, int frame) {
        const double zoom = 1 - 0.12 * std::clamp((frame - 40) / 20.0, 0.0, 1.0);
        const Pixel centre = flight.tracks.centre;
        return Pixel{std::lerp(centre.x, pixel.x, zoom), std::lerp(centre.y, pixel.y, zoom)};
    };
    for (Track& track : flight.tracks.all) {
        const bool is_hud = distance(track.at(track.first), track.at(track.last())) == 0;
        for (int frame = track.first; frame <= track.last() && !is_hud; ++frame) {
            const auto [x, y] = widen(track.at(frame), frame);
            track.places[static_cast<size_t>(frame - track.first)] = {static_cast<float>(x), static_cast<float>(y)};
        }
    }
    for (int frame = 0; Outline & outline : flight.view.outlines) {
        outline.chest = widen(outline.chest, frame);
        for (double* y : {&outline.top, &outline.middle, &outline.bottom}) *y = widen({0, *y}, frame).y;
        outline.flow.reset();
        ++frame;
    }
    expect_speed(read("run", 50, 65), 4);
    EXPECT_NEAR(unmarked.best.path.poses.back().value().zoom, 0.88, 0.015);
}

TEST_F(ByHeight, GroundThatIsHiddenUnderALedgeIsNotStoodOn) {
    Reconstruction scene{flight.camera};
    const auto add_ground = [&](double y, double spacing, int first) {
        for (int i = 0; i < 900; ++i)
            scene.points.push_back(
                {{(i % 30 - 15) * spacing, y, y * 2 + (std::floor(i / 30.0) - 15) * spacing}, first, 119});
    };
    add_ground(0, 1, 0);
    add_ground(-10, 0.5, 60);
    const CameraStand standing = find_standing(scene, flight.view.seconds, height()).value();
    EXPECT_NEAR(standing.pitch, -0.25, 0.002);
    EXPECT_NEAR(standing.foot_distance, length(flight.camera.poses[0]->position), 0.02);
}

TEST_F(ByHeight, DriftIsTakenOutButACameraThatPullsBackIsNoDrift) {
    flight = follow(four_a_second, 40, 0);
    const size_t last = flight.view.seconds.size() - 1;
    const auto drift_found = [&](bool body_shrinks) {
        SubjectView view = flight.view;
        view.surface = &ground;
        // The ground ends 10% further under the camera, which is either the scale's doing or the camera's.
        for (size_t i = 0; i <= last; ++i) {
            const double growth = 1 + 0.1 * static_cast<double>(i) / static_cast<double>(last);
            view.grounds.emplace_back(2.6 * (1 - growth));
            Outline& outline = view.outlines[i];
            if (body_shrinks) outline.top = outline.bottom - (outline.bottom - outline.top) / growth;
        }
        return hold_scale(view, flight.camera, place_subject(view, flight.camera)).drift[last];
    };
    EXPECT_NEAR(drift_found(false), 0.09, 0.025);
    EXPECT_NEAR(drift_found(true), 0, 0.005);
}

}  // namespace
}  // namespace framewise
