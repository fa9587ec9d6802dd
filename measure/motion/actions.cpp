#include "measure/motion/actions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "core/text.h"
#include "measure/motion/path_figure.h"

namespace framewise {
namespace {

/// What no solve shows of itself, as a share of any figure: tracks that drift, a lean, a curve that is cut short.
constexpr double kModelError = 0.02;
/// Student's t for the six alternatives.
constexpr double kSpreadSigmas = 2.45;
/// A figure with a wider interval than this share of itself is no measurement.
constexpr double kVaguest = 0.3;

using enum FigureKind;

Figures scene_figures(FigureKind kind, const BodyPath& path, const SubjectView& view) {
    if (kind == OpeningHeight) return glider_figure(path, *view.surface);
    if (!view.surface->is_a_scene())
        return Figures::none("this is read off the exported world, so the spec needs a \"scene\"");
    if (kind == StepHeight) return step_figure(path, *view.surface);
    if (kind == SlopeLimit) return slope_figure(path, *view.surface);
    return view.water_level ? wade_figure(path, *view.surface, *view.water_level)
                            : Figures::none("the spec needs a \"waterLevel\"");
}

/// A game with one gravity has one parabola, which is fitted more surely than two halves.
Figures flight_figures(FigureKind kind, const FilmedAction& action, const BodyPath& path) {
    if (!action.shows(Apex) && !action.shows(Gravity) && !action.shows(AirSeconds)) return fall_figure(path);
    if (kind == AirSeconds || action.shows(Gravity)) return path_figure(kind, path, {Grain::Filmed});
    Figures whole = jump_figures(path);
    // Such a profile knows nothing of a faster fall, and a height alone is right whichever way the body comes down.
    return whole.all.empty() && !action.shows(FallGravity) ? path_figure(kind, path, {Grain::Filmed}) : whole;
}

Figures figure_of(FigureKind kind, const FilmedAction& action, const BodyPath& path, const SubjectView& view) {
    if (info(kind).family == FigureFamily::Sweep) return scene_figures(kind, path, view);
    if (kind == Apex || kind == Gravity || kind == FallGravity || kind == AirSeconds)
        return flight_figures(kind, action, path).only(kind);
    if (action.setting == Setting::Wall && (kind == Rise || kind == Seconds))
        return climb_jump_figures(path).only(kind);
    // What does not sink is no glide and no slide, whatever its speed.
    if (kind == SlopeSpeed || (kind == Speed && action.setting == Setting::Air && action.shows(FallSpeed))) {
        if (Figures sink = steady_figure(path, Direction::Down, FallSpeed); sink.all.empty()) return sink;
    }
    return path_figure(kind, path, {Grain::Filmed});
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
        return "fewer than six of these frames show the body with a known camera; record it again with no cut and more "
               "in view, or mark landmarks on one of them";
    if (10 * placed < 9 * (last - first + 1))
        return fmt::format("the camera or the body is lost on {} of these frames; mark landmarks on a frame among them",
                           last - first + 1 - placed);
    return 4 * adrift > placed ? "nothing tells how far off the body is; let the camera follow it, or give a \"scene\""
                               : "";
}

/// The figure on the best path, with its spread over the others.
Figures widened_figure(const FieldSpec& field, const FilmedAction& action, const std::vector<BodyPath>& paths,
                       size_t alternatives, const SubjectView& view) {
    Figures best = figure_of(field.figure, action, paths.front(), view);
    if (best.all.empty()) return best;
    std::vector<Estimate> others;
    for (auto path = paths.begin() + 1; path != paths.end(); ++path) {
        for (const Figure& other : figure_of(field.figure, action, *path, view).all) others.push_back(other.estimate);
    }
    Estimate& estimate = best.all.front().estimate;
    widen(estimate, others);
    const bool is_vague = !estimate.bracket && !(*estimate.uncertainty() < kVaguest * std::abs(estimate.value));
    if (!is_vague && 2 * others.size() >= alternatives) return best;
    return Figures::none(
        fmt::format("the marks and the footage leave {} too unsure to state; give the \"verticalFov\", which "
                    "`framewise lens` measures, or add landmarks near the body and on a later frame",
                    field.name));
}

}  // namespace

bool FilmedAction::shows(FigureKind kind) const {
    return std::ranges::count(fields, kind, &FieldSpec::figure) > 0;
}

std::vector<FilmedAction> filmed_actions(const Profile& profile, bool on_the_meter) {
    std::vector<FilmedAction> actions;
    for (const Action& action : profile.actions) {
        std::vector<FieldSpec> fields = profile.filmed_fields(action.name, on_the_meter);
        if (!fields.empty()) actions.push_back({action.name, action.setting, std::move(fields), action.inputs.empty()});
    }
    return actions;
}

std::vector<FilmedAction> timed_actions(const Profile& profile) {
    std::vector<FilmedAction> actions;
    for (FilmedAction& action : filmed_actions(profile, false)) {
        const auto rate = std::ranges::find_if(action.fields, is_a_steady_rate, &FieldSpec::figure);
        if (rate == action.fields.end()) continue;
        action.fields = {FieldSpec(*rate)};
        actions.push_back(std::move(action));
    }
    return actions;
}

std::vector<std::string> names_of(const std::vector<FilmedAction>& actions) {
    std::vector<std::string> names;
    std::ranges::transform(actions, std::back_inserter(names), &FilmedAction::name);
    return names;
}

Support support_of(const FilmedAction& action) {
    if (action.setting == Setting::Wall) return Support::Wall;
    if (action.setting == Setting::Water) return Support::Water;
    constexpr std::array kOffTheGround{Apex,          AirSeconds, Gravity, FallGravity,
                                       OpeningHeight, WadeDepth,  Rise,    RisePerSecond};
    if (std::ranges::any_of(kOffTheGround, [&](FigureKind kind) { return action.shows(kind); }))
        return Support::Unknown;
    return action.setting == Setting::Air || action.shows(FallSpeed) ? Support::Air : Support::Ground;
}

Figures read_action(const FilmedAction& action, int first, int last, const SubjectView& view,
                    const std::vector<Placement>& placements) {
    if (!placements.front().failure.empty()) return Figures::none(placements.front().failure);
    if (const std::string why = why_unplaced(placements.front(), first, last); !why.empty()) return Figures::none(why);
    // The fall that a glider checks comes before the frames that show it open.
    constexpr double kFallBefore = 0.5;
    if (action.shows(OpeningHeight))
        first = static_cast<int>(
            std::ranges::lower_bound(view.seconds, view.seconds[static_cast<size_t>(first)] - kFallBefore) -
            view.seconds.begin());
    std::vector<BodyPath> paths;
    for (const Placement& placement : placements) {
        if (placement.failure.empty()) paths.push_back(placement.path(view.seconds, first, last));
    }
    Figures figures;
    for (const FieldSpec& field : action.fields) {
        if (!figures.only(field.figure).all.empty()) continue;
        Figures one = widened_figure(field, action, paths, placements.size() - 1, view);
        // An action with a setting is one thing that the body does, so that a part which is not seen refutes the rest.
        if (one.all.empty() && action.setting) return one;
        if (one.all.empty()) figures.missing.emplace_back(field.figure, one.failure);
        std::ranges::move(one.all, std::back_inserter(figures.all));
    }
    return figures.all.empty() ? Figures::none(figures.missing.front().second) : figures;
}

Figures time_a_run(FigureKind rate, Vec3 course, double seconds, double frame_seconds) {
    constexpr double kAbreast = 0.25;  // Metres: how well an eye tells that a body is level with a landmark.
    const double metres = std::abs(extent_of(course, direction_of(rate)));
    const double share = std::numbers::sqrt2 * std::hypot(kAbreast / metres, frame_seconds / seconds);
    if (!(share < kVaguest))
        return Figures::none(
            "the two landmarks are too close together, in that direction or in time, to time a run between");
    return {{{rate, Estimate::around(metres / seconds, share * metres / seconds),
              fmt::format("{} m in {} s", number_text(metres, 2), number_text(seconds, 3))}}};
}

}  // namespace framewise
