#include "measure/motion/actions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "core/text.h"
#include "measure/motion/path_figures.h"

namespace framewise {
namespace {

/// What no solve shows of itself, as a share of any figure: tracks that drift, a lean, a curve that is cut short.
constexpr double kModelError = 0.02;
/// Student's t for the six alternatives.
constexpr double kSpreadSigmas = 2.45;
/// A figure with a wider interval than this share of itself is no measurement.
constexpr double kVaguest = 0.3;

struct Action {
    std::string_view name;
    Support support;
    std::optional<Field> speed{};
    Direction direction = Direction::Level;
};

constexpr auto kActions = std::to_array<Action>({
    {"walk", Support::Ground, Field::WalkSpeed},
    {"run", Support::Ground, Field::RunSpeed},
    {"sprint", Support::Ground, Field::SprintSpeed},
    {"dash", Support::Ground},
    {"climb", Support::Wall, Field::ClimbSpeed, Direction::Up},
    {"climbJump", Support::Wall},
    {"swim", Support::Water, Field::SwimSpeed},
    {"swimDash", Support::Water, Field::SwimDashSpeed},
    {"jump", Support::Unknown},
    {"fall", Support::Unknown},
    {"glide", Support::Air, Field::GlideForwardSpeed},
    {"glideOpen", Support::Unknown},
    {"plunge", Support::Air, Field::PlungeSpeed, Direction::Down},
    {"step", Support::Ground},
    {"slope", Support::Ground},
    {"wade", Support::Unknown},
    {"slide", Support::Ground, Field::SlideSpeed, Direction::Along},
});

const Action& action_named(const std::string& name) {
    return *std::ranges::find(kActions, name, &Action::name);
}

Figures scene_figures(const std::string& name, const BodyPath& path, const SubjectView& view) {
    if (!view.surface->is_a_scene())
        return Figures::none("this is read off the exported world, so the spec needs a \"scene\"");
    if (name == "step") return step_figure(path, *view.surface);
    if (name == "slope") return slope_figure(path, *view.surface);
    return view.water_level ? wade_figure(path, *view.surface, *view.water_level)
                            : Figures::none("the spec needs a \"waterLevel\"");
}

Figures figures_of(const Action& action, const BodyPath& path, const SubjectView& view) {
    const std::string name(action.name);
    if (name == "jump") return jump_figures(path);
    if (name == "fall") return fall_figure(path);
    if (name == "glideOpen") return glider_figure(path, *view.surface);
    if (name == "dash") return dash_figures(path);
    if (name == "climbJump") return climb_jump_figures(path);
    if (!action.speed) return scene_figures(name, path, view);
    const Figures sink =
        name == "glide" || name == "slide" ? steady_figure(path, Direction::Down, Field::GlideSinkSpeed) : Figures{};
    if (!sink.failure.empty()) return sink;
    Figures figures = steady_figure(path, action.direction, *action.speed);
    if (name == "glide" && figures.failure.empty()) figures.all.push_back(sink.all.front());
    return figures;
}

void widen(Estimate& estimate, const std::vector<Estimate>& others) {
    double squares = 0;
    for (const Estimate& other : others)
        squares += std::pow(other.value - estimate.value, 2) / static_cast<double>(others.size());
    const double spread = kSpreadSigmas * std::sqrt(squares);
    if (!estimate.bracket) {
        estimate =
            Estimate::around(estimate.value, std::hypot(*estimate.uncertainty(), spread, kModelError * estimate.value));
        return;
    }
    for (const Estimate& other : others) {
        if (estimate.low && other.low) estimate.low = std::min(*estimate.low, *other.low);
        if (estimate.high && other.high) estimate.high = std::max(*estimate.high, *other.high);
    }
}

std::string why_unplaced(const Placement& placement, int first, int last) {
    int placed = 0;
    int adrift = 0;
    for (int frame = first; frame <= last; ++frame) {
        const std::optional<PlacedFrame>& at = placement.frames[static_cast<size_t>(frame)];
        placed += int{at.has_value()};
        adrift += int{at && at->is_adrift};
    }
    if (placed < 6)
        return "fewer than six of these frames show the body with a known camera; mark landmarks on one of them";
    if (10 * placed < 9 * (last - first + 1))
        return fmt::format("the camera or the body is lost on {} of these frames; mark landmarks on a frame among them",
                           last - first + 1 - placed);
    return 4 * adrift > placed ? "nothing tells how far off the body is; let the camera follow it, or give a \"scene\""
                               : "";
}

}  // namespace

std::vector<std::string> motion_actions() {
    std::vector<std::string> names;
    for (const Action& action : kActions) names.emplace_back(action.name);
    return names;
}

std::vector<std::string> timed_actions() {
    std::vector<std::string> names;
    for (const Action& action : kActions) {
        if (action.speed) names.emplace_back(action.name);
    }
    return names;
}

Field speed_of_action(const std::string& timed_action) {
    return action_named(timed_action).speed.value();
}

Support support_of(const std::string& action) {
    return action_named(action).support;
}

Figures read_action(const std::string& action, int first, int last, const SubjectView& view,
                    const std::vector<Placement>& placements) {
    if (!placements.front().failure.empty()) return Figures::none(placements.front().failure);
    if (const std::string why = why_unplaced(placements.front(), first, last); !why.empty()) return Figures::none(why);
    // The fall that a glider checks comes before the frames that show it open.
    constexpr double kFallBefore = 0.5;
    if (action == "glideOpen")
        first = static_cast<int>(
            std::ranges::lower_bound(view.seconds, view.seconds[static_cast<size_t>(first)] - kFallBefore) -
            view.seconds.begin());
    std::vector<Figures> tries;
    for (const Placement& placement : placements) {
        if (placement.failure.empty())
            tries.push_back(figures_of(action_named(action), placement.path(view.seconds, first, last), view));
    }
    Figures best = tries.front();
    for (size_t i = 0; i < best.all.size(); ++i) {
        std::vector<Estimate> others;
        for (auto other = tries.begin() + 1; other != tries.end(); ++other) {
            if (other->failure.empty()) others.push_back(other->all[i].estimate);
        }
        Estimate& estimate = best.all[i].estimate;
        widen(estimate, others);
        const bool is_vague = !estimate.bracket && !(*estimate.uncertainty() < kVaguest * estimate.value);
        if (is_vague || 2 * others.size() < placements.size() - 1) {
            return Figures::none(
                fmt::format("the marks and the footage leave {} too unsure to state; add landmarks near the body, and "
                            "on a later frame, or give the \"verticalFov\"",
                            name_of(best.all[i].field)));
        }
    }
    return best;
}

Figures time_a_run(const std::string& action, Vec3 course, double seconds, double frame_seconds) {
    constexpr double kAbreast = 0.25;  // Metres: how well an eye tells that a body is level with a landmark.
    const Action& kind = action_named(action);
    const double metres = std::abs(extent_of(course, kind.direction));
    const double share = std::numbers::sqrt2 * std::hypot(kAbreast / metres, frame_seconds / seconds);
    if (!(share < kVaguest))
        return Figures::none(
            "the two landmarks are too close together, in that direction or in time, to time a run between");
    return {{{*kind.speed, Estimate::around(metres / seconds, share * metres / seconds),
              fmt::format("{} m in {} s", number_text(metres, 2), number_text(seconds, 3))}}};
}

}  // namespace framewise
