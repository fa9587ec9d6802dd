#include "measure/ground/length_solve.h"

#include <algorithm>

namespace framewise {
namespace {

/// Which way each error is put in, in standard deviations.
struct ErrorSigns {
    double length = 0;
    double pitch = 0;  ///< And the lens, where it is not known.
    double drift = 0;
};

/// Each pair of errors is together as often as opposed, so their squares add up as independent ones' do.
constexpr std::array<ErrorSigns, 4> kAlternatives{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};

class LengthSolver {
public:
    LengthSolver(const UnmarkedSolve& solve, const KnownLength& known, const SubjectView& view,
                 const LengthSolveOptions& options)
        : solve_(solve), known_(known), view_(view), options_(options) {}

    [[nodiscard]] std::optional<CameraStand> standing_in(const Reconstruction& scene) const {
        if (!scene.path.poses[static_cast<size_t>(known_.frame)]) return std::nullopt;
        if (!solve_.is_fixed) return find_standing(scene, view_.seconds, known_, options_.standing);
        const auto camera_at = [&](double pitch) {
            std::optional<Reconstruction> placed = on_the_surface(scene, known_, {pitch});
            return placed ? std::optional{std::move(placed->path)} : std::nullopt;
        };
        return fixed_standing(view_, camera_at,
                              pitch_from_turns(scene.path, view_.seconds, known_.frame, options_.standing),
                              options_.fixed);
    }

    /// Adds the camera's path and the ground under the body. False if the length cannot stand so.
    bool add(const Reconstruction& unscaled, CameraStand standing, ErrorSigns signs, LengthSolve& result) const {
        KnownLength known = known_;
        const double lens_sigma = solve_.solved_lens ? solve_.solved_lens->sigma : 0;
        known.metres *= 1 + signs.length * std::hypot(options_.length_sigma, lens_sigma,
                                                      std::sqrt(2) * options_.end_sigma / distance(known.a, known.b));
        standing.pitch += signs.pitch * standing.pitch_sigma;
        std::optional<Reconstruction> scene = on_the_surface(unscaled, known, standing);
        if (!scene) return false;
        SubjectView view = view_;
        // With no ground yet, the camera is taken to keep its distance.
        if (!solve_.is_fixed) view.grounds.resize(view.seconds.size());
        if (const Placement rough = place_subject(view, scene->path); !solve_.is_fixed && rough.failure.empty()) {
            view.grounds = track_ground(*scene, view.seconds, rough, options_.ground);
            HeldScale held = hold_scale(view, scene->path, place_subject(view, scene->path), options_.hold);
            for (size_t i = 0; i < held.drift.size(); ++i)
                held.drift[i] += signs.drift * std::hypot(held.sigma[i], standing.distance_sigma);
            remove_drift(held.drift, view.mark.frame, scene->path, view.grounds);
        }
        (result.grounds.empty() ? result.camera.path : result.camera.alternatives.emplace_back()) =
            std::move(scene->path);
        result.grounds.push_back(std::move(view.grounds));
        return true;
    }

private:
    [[nodiscard]] std::optional<Reconstruction> on_the_surface(Reconstruction scene, const KnownLength& known,
                                                               const CameraStand& standing) const {
        constexpr double kAboveAll = 1e7;  // Metres: a height from which to look down for the ground.
        const Vec3 origin = view_.surface->under({0, kAboveAll, 0})->point;
        for (std::optional<Pose>& pose : scene.path.poses) {
            if (pose && solve_.is_fixed) pose->position = {};
        }
        return stood(std::move(scene), known, standing, origin);
    }

    const UnmarkedSolve& solve_;
    const KnownLength& known_;
    const SubjectView& view_;
    const LengthSolveOptions& options_;
};

}  // namespace

LengthSolve solve_by_length(const UnmarkedSolve& solve, const KnownLength& known, const SubjectView& view,
                            const LengthSolveOptions& options) {
    if (!solve.failure.empty()) return {{solve.failure}};
    const LengthSolver solver(solve, known, view, options);
    const std::optional<CameraStand> standing = solver.standing_in(solve.best);
    if (!standing)
        return {
            {"too little ground shows by the marked feet to tell how far off they are; mark them on a frame where the "
             "body stands on textured ground, just before it moves"}};
    LengthSolve result{{.errors = solve.best.errors, .mark_error = options.end_sigma}};
    if (!solver.add(solve.best, *standing, {}, result))
        return {{"the known length does not stand or lie on ground that the camera looks down at"}};
    for (const ErrorSigns& signs : kAlternatives) {
        const Reconstruction& scene =
            solve.other_lenses.empty() ? solve.best : solve.other_lenses.at(size_t{signs.pitch > 0});
        const std::optional<CameraStand> other = solve.other_lenses.empty() ? standing : solver.standing_in(scene);
        if (!other || !solver.add(scene, *other, signs, result))
            return {
                {"the footage does not settle how the camera stands to the ground; let it follow the body and look "
                 "down a little, and give the \"verticalFov\""}};
    }
    return result;
}

}  // namespace framewise
