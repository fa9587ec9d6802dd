#include "extract/camera/marked_frames.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/camera/resection.h"

namespace framewise {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

/// Position, yaw and pitch. Each landmark gives two equations, and what these leave over estimates a click's error.
constexpr int kPoseParameters = 5;

using Frames = std::map<int, std::vector<size_t>>;

/// With the focal length held, or solved from a few starts if it is not given.
Resection fit_frame(const std::vector<const Landmark*>& marks, Pixel centre, std::optional<double> focal,
                    const ResectionOptions& options) {
    if (focal) return resect(marks, {*focal, centre}, Focal::Fixed);
    Resection best;
    for (const double degrees : options.start_degrees) {
        const Resection fit = resect(marks, lens_of(degrees, centre), Focal::Free);
        if (fit.cost < best.cost) best = fit;
    }
    return best;
}

class MarkSolver {
public:
    MarkSolver(const std::vector<Landmark>& landmarks, Pixel centre, double unit, std::optional<double> degrees,
               const ResectionOptions& options)
        : centre_(centre),
          unit_(unit),
          given_(degrees ? std::optional{lens_of(*degrees, centre).focal} : std::nullopt),
          options_(options) {
        for (const Landmark& mark : landmarks) {
            frames_[mark.frame].push_back(result.landmarks.size());
            result.landmarks.push_back({mark});
        }
        std::erase_if(frames_, [](const auto& frame) { return frame.second.size() < kLeastMarks; });
    }

    void solve() {
        if (frames_.empty()) {
            result.failure = fmt::format(
                "no frame has {} landmarks, and the camera needs that many; mark 6 or more on one frame, near and far "
                "and spread over the picture",
                kLeastMarks);
            return;
        }
        for (const auto& [frame, indices] : frames_) reject_outliers(indices);
        const double focal = given_ ? *given_ : shared_focal();
        result.lens = {focal, centre_};
        double squares = 0;
        double degrees_of_freedom = given_ ? 0 : -1;
        double uncertainty = INFINITY;
        for (const auto& [frame, indices] : frames_) {
            const Resection fit = fit_frame(used(indices), centre_, focal, options_);
            result.poses[frame] = fit.pose;
            squares += fit.cost;
            degrees_of_freedom += 2.0 * static_cast<double>(used(indices).size()) - kPoseParameters;
            uncertainty = std::min(uncertainty, position_uncertainty(used(indices), result.lens, fit.pose,
                                                                     given_ ? Focal::Fixed : Focal::Free));
            for (const size_t i : indices)
                result.landmarks[i].error = reprojection_error(result.landmarks[i].landmark, result.lens, fit.pose);
        }
        result.mark_error = std::max(std::sqrt(squares / degrees_of_freedom), options_.least_click_sigma * unit_);
        if (!(result.mark_error < options_.most_click_sigma * unit_)) {
            result.failure = fmt::format(
                "the landmarks fit no camera, missing by {} pixels; check their names and places, and that the world "
                "has Y up and is right-handed",
                number_text(result.mark_error, 0));
        } else if (const double degrees = result.lens.vertical_degrees();
                   !(uncertainty * result.mark_error < options_.most_position_error) ||
                   degrees < options_.narrowest_degrees || degrees > options_.widest_degrees) {
            result.failure =
                "the landmarks are too close together, too far off or too nearly in line to place the camera; add some "
                "that are near it, some high up, and some at both sides of the picture";
        }
    }

    MarkedFrames result;

private:
    [[nodiscard]] std::vector<const Landmark*> used(const std::vector<size_t>& indices) const {
        std::vector<const Landmark*> marks;
        for (const size_t i : indices) {
            if (result.landmarks[i].used) marks.push_back(&result.landmarks[i].landmark);
        }
        return marks;
    }

    /// Leaves out one landmark at a time, for as long as the rest then fit far better. Five must be left to show that
    /// they fit.
    void reject_outliers(const std::vector<size_t>& indices) {
        while (used(indices).size() > kLeastMarks + 1) {
            const double all = fit_frame(used(indices), centre_, given_, options_).cost;
            if (all < std::pow(options_.least_outlier_error * unit_, 2)) return;
            std::pair<double, size_t> best{INFINITY, 0};
            for (const size_t i : indices) {
                if (!std::exchange(result.landmarks[i].used, false)) continue;
                best = std::min(best, {fit_frame(used(indices), centre_, given_, options_).cost, i});
                result.landmarks[i].used = true;
            }
            const double variance =
                best.first / (2.0 * static_cast<double>(used(indices).size() - 1) - (kPoseParameters + 1));
            const bool is_gross = variance > std::pow(options_.most_click_sigma * unit_, 2) &&
                                  best.first < options_.gross_outlier_cost_share * all;
            if (!is_gross && all - best.first < std::max(options_.outlier_sigmas * options_.outlier_sigmas * variance,
                                                         std::pow(options_.least_outlier_error * unit_, 2)))
                return;
            if (static_cast<double>(used(indices).size()) <=
                options_.least_inlier_share * static_cast<double>(indices.size()))
                return;
            result.landmarks[best.second].used = false;
        }
    }

    /// By golden-section search on its logarithm, in which the cost of all frames together is smooth.
    [[nodiscard]] double shared_focal() const {
        const auto cost = [&](double log_focal) {
            double sum = 0;
            for (const auto& [frame, indices] : frames_)
                sum += fit_frame(used(indices), centre_, std::exp(log_focal), options_).cost;
            return sum;
        };
        double low = std::log(lens_of(options_.widest_searched, centre_).focal);
        double high = std::log(lens_of(options_.narrowest_searched, centre_).focal);
        while (high - low > options_.log_focal_tolerance) {
            const double inset = (high - low) * (2 - std::numbers::phi);
            if (cost(low + inset) < cost(high - inset)) {
                high -= inset;
            } else {
                low += inset;
            }
        }
        return std::exp((low + high) / 2);
    }

    Pixel centre_;
    double unit_;
    std::optional<double> given_;
    Frames frames_;
    const ResectionOptions& options_;
};

/// Whether the landmarks fit far better with a free field of view than with the given one.
bool fits_better(const MarkedFrames& free, const MarkedFrames& given, const ResectionOptions& options) {
    const auto used = [](const MarkedFrames& fit) {
        return std::ranges::count(fit.landmarks, true, &LandmarkFit::used);
    };
    if (!free.failure.empty() || used(free) < options.least_to_contradict) return false;
    // A wrong lens also makes sound marks look like mis-clicks.
    return given.mark_error > options.contradiction_ratio * free.mark_error ||
           (used(given) < used(free) && given.mark_error >= free.mark_error);
}

}  // namespace

Lens lens_of(double vertical_degrees, Pixel centre) {
    return {(centre.y + 0.5) / std::tan(vertical_degrees * kDegree / 2), centre};
}

MarkedFrames solve_marked_frames(const std::vector<Landmark>& landmarks, Pixel centre, double unit,
                                 std::optional<double> degrees, const ResectionOptions& options) {
    MarkSolver solver(landmarks, centre, unit, degrees, options);
    solver.solve();
    if (!degrees) return solver.result;
    const MarkedFrames free = solve_marked_frames(landmarks, centre, unit, std::nullopt, options);
    if (fits_better(free, solver.result, options))
        return {
            fmt::format("the \"verticalFov\" of {} degrees contradicts the landmarks, which give {}; remove it, or "
                        "check that it is not the horizontal one",
                        number_text(*degrees, 1), number_text(free.lens.vertical_degrees(), 1))};
    return solver.result;
}

}  // namespace framewise
