#include "extract/camera/unmarked_solve.h"

#include <algorithm>
#include <future>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/camera/marked_frames.h"

namespace framewise {
namespace {

bool moves(const Tracks& tracks, const UnmarkedSolveOptions& options) {
    const auto has_moved = [&](const Track& track) {
        return std::ranges::any_of(track.places, [&](const auto& place) {
            return distance({place[0], place[1]}, track.at(track.first)) > options.moved_pixels * tracks.unit;
        });
    };
    return static_cast<size_t>(std::ranges::count_if(tracks.all, has_moved)) * options.tracks_per_moved >
           tracks.all.size();
}

class UnmarkedSolver {
public:
    UnmarkedSolver(const Tracks& tracks, int first, int marked, int last, const UnmarkedSolveOptions& options)
        : tracks_(tracks),
          first_(first),
          marked_(marked),
          last_(last),
          moves_(moves(tracks, options)),
          options_(options) {}

    [[nodiscard]] UnmarkedSolve with_lens(double degrees) const {
        if (!moves_) return {.best = scene(degrees, FocalFreedom::Held)};
        // The lens is nearly always as given, so the solve that trusts it goes ahead while that is checked.
        std::future<Reconstruction> held =
            std::async(std::launch::async, [&] { return scene(degrees, FocalFreedom::Held); });
        const LensSurvey lens = survey(degrees);
        const std::optional<SolvedLens> solved = lens.solve();
        if (solved && contradicts(*solved, degrees) && !survey(solved->vertical_degrees).zoom_frame())
            return {fmt::format(
                "the \"verticalFov\" of {} degrees contradicts the camera's turns, which give {}; remove it, or check "
                "that it is not the horizontal one",
                number_text(degrees, 1), number_text(solved->vertical_degrees, 1))};
        return {.best = lens.zoom_frame() ? zooming_scene(degrees) : held.get()};
    }

    [[nodiscard]] UnmarkedSolve without_lens() const {
        UnmarkedSolve solve;
        double degrees = options_.lens.usual_degrees;
        if (moves_) solve.solved_lens = survey(degrees).solve();
        if (solve.solved_lens) degrees = solve.solved_lens->vertical_degrees;
        const bool zooms = moves_ && survey(degrees).zoom_frame();
        const auto at = [&](double tried) { return zooms ? zooming_scene(tried) : scene(tried, FocalFreedom::Held); };
        solve.best = at(degrees);
        if (!solve.solved_lens)
            std::ranges::transform(options_.other_degrees, std::back_inserter(solve.other_lenses), at);
        // The solved lens is then one between the widest and the narrowest.
        for (const std::optional<Pose>& pose : solve.best.path.poses) {
            if (pose && solve.solved_lens)
                solve.solved_lens->sigma = std::max(solve.solved_lens->sigma, std::abs(std::log(pose->zoom)) / 2);
        }
        return solve;
    }

private:
    [[nodiscard]] LensSurvey survey(double degrees) const {
        return {tracks_, degrees, first_, marked_, last_, options_.lens};
    }

    [[nodiscard]] bool contradicts(const SolvedLens& solved, double degrees) const {
        const double off =
            lens_of(solved.vertical_degrees, tracks_.centre).focal / lens_of(degrees, tracks_.centre).focal;
        return std::abs(std::log(off)) >
               std::max(options_.least_contradiction, options_.contradiction_sigmas * solved.sigma);
    }

    [[nodiscard]] Reconstruction scene(double degrees, FocalFreedom freedom) const {
        const Lens lens = lens_of(degrees, tracks_.centre);
        if (moves_) return reconstruct(tracks_, lens, freedom, first_, marked_, last_, options_.structure);
        Reconstruction still{.path = {lens, std::vector<std::optional<Pose>>(tracks_.seconds.size())},
                             .errors = std::vector<float>(tracks_.seconds.size())};
        std::fill(still.path.poses.begin() + first_, still.path.poses.begin() + last_ + 1, Pose{});
        return still;
    }

    /// A solve holds the lens on its first frame, and `degrees` is that on the marked one.
    [[nodiscard]] Reconstruction zooming_scene(double degrees) const {
        Reconstruction solved = scene(degrees, FocalFreedom::Zooms);
        const std::optional<Pose>& marked = solved.path.poses[static_cast<size_t>(marked_)];
        if (!marked || std::abs(std::log(marked->zoom)) < options_.lens.least_zoom) return solved;
        return scene(Lens{solved.path.lens.focal / marked->zoom, tracks_.centre}.vertical_degrees(),
                     FocalFreedom::Zooms);
    }

    const Tracks& tracks_;
    int first_;
    int marked_;
    int last_;
    bool moves_;
    const UnmarkedSolveOptions& options_;
};

}  // namespace

UnmarkedSolve solve_unmarked(Tracks tracks, std::optional<double> degrees, int first, int marked, int last,
                             const UnmarkedSolveOptions& options) {
    drop_overlays(tracks, options.overlays);
    const UnmarkedSolver solver(tracks, first, marked, last, options);
    UnmarkedSolve solve = degrees ? solver.with_lens(*degrees) : solver.without_lens();
    if (!solve.failure.empty()) return solve;
    if (!solve.best.path.poses[static_cast<size_t>(marked)])
        return {fmt::format("the camera cannot be followed on frame {}: too little of the world has corners to track",
                            marked)};
    const auto is_solved = [&](const Track& track) {
        return solve.best.path.poses[static_cast<size_t>(track.first)].has_value();
    };
    solve.is_fixed = solve.best.points.size() * options.tracks_per_point <=
                     static_cast<size_t>(std::ranges::count_if(tracks.all, is_solved));
    return solve;
}

}  // namespace framewise
