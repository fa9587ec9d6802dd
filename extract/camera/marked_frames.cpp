#include "extract/camera/marked_frames.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include <Eigen/Cholesky>
#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kNarrowest = 10;  // Degrees.
constexpr double kWidest = 130;
/// In pixels of a 720-line picture: a careful click, one that is never a mis-click, and marks that fit no camera.
constexpr double kCarefulClick = 0.7;
constexpr double kMisclick = 5;
constexpr double kNoFit = 6;
/// The camera's place, as a share of its distance from the marks. With more error, no figure would be of use.
constexpr double kWeakest = 0.12;
constexpr double kBehind = 1e4;  // The miss of a mark that is behind the camera.

using Frames = std::map<int, std::vector<size_t>>;

/// The camera's place that brings rays in these directions nearest to their marks.
Vec3 place_for(const Pose& turned, const Lens& lens, const std::vector<const Landmark*>& marks) {
    Eigen::Matrix3d normal = Eigen::Matrix3d::Identity() * 1e-9;
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    const Vec3 origin = marks.front()->world;
    for (const Landmark* mark : marks) {
        const Vec3 ray = lens.ray(turned, mark->pixel);
        const Vec3 point = mark->world - origin;
        const Eigen::Vector3d along(ray.x, ray.y, ray.z);
        const Eigen::Matrix3d across = Eigen::Matrix3d::Identity() - along * along.transpose();
        normal += across;
        sum += across * Eigen::Vector3d(point.x, point.y, point.z);
    }
    const Eigen::Vector3d place = normal.ldlt().solve(sum);
    return origin + Vec3{place.x(), place.y(), place.z()};
}

double miss_of(const Landmark& mark, const Lens& lens, const Pose& pose) {
    const std::optional<Pixel> pixel = lens.project(pose, mark.world);
    return pixel ? distance(*pixel, mark.pixel) : kBehind;
}

/// Least squares for one frame: place, yaw, pitch, and the logarithm of the focal length. The roll is taken as none.
class Resection {
public:
    using Unknowns = Eigen::Matrix<double, 6, 1>;

    Resection(std::vector<const Landmark*> marks, Pixel centre) : marks_(std::move(marks)), centre_(centre) {}

    void search(double focal) {
        constexpr int kYaws = 24;
        double least = INFINITY;
        for (int i = 0; i < kYaws * 7; ++i) {
            const int row = i / kYaws;
            Pose turned{{}, 2 * std::numbers::pi * (i % kYaws) / kYaws, (row - 4) * 20 * kDegree};
            turned.position = place_for(turned, {focal, centre_}, marks_);
            const Unknowns tried(turned.position.x, turned.position.y, turned.position.z, turned.yaw, turned.pitch,
                                 std::log(focal));
            if (const double cost = misses(tried).squaredNorm(); cost < least) {
                least = cost;
                best = tried;
            }
        }
    }

    /// Returns the sum of the squared misses.
    double refine(bool with_focal) {
        double damping = 1e-3;
        for (int round = 0; round < 40 && damping < 1e6; ++round) {
            const Eigen::VectorXd now = misses(best);
            const Eigen::MatrixXd slopes = slopes_at_best(with_focal);
            Eigen::Matrix<double, 6, 6> normal = slopes.transpose() * slopes;
            normal.diagonal() = normal.diagonal() * (1 + damping) + Unknowns::Constant(1e-9);
            const Unknowns tried = best - normal.ldlt().solve(slopes.transpose() * now);
            const double gain = now.squaredNorm() - misses(tried).squaredNorm();
            damping *= gain > 0 ? 0.1 : 10;
            if (gain > 0) best = tried;
            if (std::abs(gain) < 1e-6) break;
        }
        return misses(best).squaredNorm();
    }

    /// The error of the camera's place for each pixel of error in a click, as a share of the nearer marks' distance.
    [[nodiscard]] double weakness(bool with_focal) const {
        const Eigen::MatrixXd slopes = slopes_at_best(with_focal);
        const Eigen::Matrix<double, 6, 6> normal =
            slopes.transpose() * slopes + Eigen::Matrix<double, 6, 6>::Identity() * 1e-9;
        const Eigen::Matrix<double, 6, 6> covariance = normal.ldlt().solve(Eigen::Matrix<double, 6, 6>::Identity());
        double nearest = INFINITY;
        for (const Landmark* mark : marks_) nearest = std::min(nearest, length(mark->world - pose().position));
        return std::sqrt(std::abs(covariance.diagonal().head<3>().sum())) / nearest;
    }

    [[nodiscard]] Pose pose() const { return pose_of(best); }
    Unknowns best = Unknowns::Zero();

private:
    static Pose pose_of(const Unknowns& x) { return {{x[0], x[1], x[2]}, x[3], x[4]}; }

    [[nodiscard]] Eigen::VectorXd misses(const Unknowns& x) const {
        Eigen::VectorXd all(2 * marks_.size());
        Eigen::Index row = 0;
        for (const Landmark* mark : marks_) {
            const Pixel pixel =
                Lens{std::exp(x[5]), centre_}.project(pose_of(x), mark->world).value_or(Pixel{kBehind, kBehind});
            all[row++] = pixel.x - mark->pixel.x;
            all[row++] = pixel.y - mark->pixel.y;
        }
        return all;
    }

    [[nodiscard]] Eigen::MatrixXd slopes_at_best(bool with_focal) const {
        constexpr double kNudge = 1e-6;
        const Eigen::VectorXd now = misses(best);
        Eigen::MatrixXd slopes = Eigen::MatrixXd::Zero(now.size(), 6);
        for (Eigen::Index i = 0; i < (with_focal ? 6 : 5); ++i)
            slopes.col(i) = (misses(best + Unknowns::Unit(i) * kNudge) - now) / kNudge;
        return slopes;
    }

    std::vector<const Landmark*> marks_;
    Pixel centre_;
};

struct FrameFit {
    Resection resection;
    double cost = INFINITY;
};

/// With the focal length held, or solved from a few starts if it is not given.
FrameFit fit_frame(const std::vector<const Landmark*>& marks, Pixel centre, std::optional<double> focal) {
    FrameFit best{{marks, centre}};
    for (const double degrees : focal ? std::vector{0.0} : std::vector{35.0, 60.0, 90.0}) {
        Resection resection(marks, centre);
        resection.search(focal ? *focal : lens_of(degrees, centre).focal);
        if (const double cost = resection.refine(!focal); cost < best.cost) best = {resection, cost};
    }
    return best;
}

class MarkSolver {
public:
    MarkSolver(const std::vector<Landmark>& landmarks, Pixel centre, double unit, std::optional<double> degrees)
        : centre_(centre),
          unit_(unit),
          given_(degrees ? std::optional{lens_of(*degrees, centre).focal} : std::nullopt) {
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
        for (const auto& [frame, indices] : frames_) drop_misclicks(indices);
        const double focal = given_ ? *given_ : shared_focal();
        result.lens = {focal, centre_};
        double squares = 0;
        double freedom = given_ ? 0 : -1;
        double weakness = INFINITY;
        for (const auto& [frame, indices] : frames_) {
            const FrameFit fit = fit_frame(used(indices), centre_, focal);
            result.poses[frame] = fit.resection.pose();
            squares += fit.cost;
            freedom += 2.0 * static_cast<double>(used(indices).size()) - 5;
            weakness = std::min(weakness, fit.resection.weakness(!given_));
            for (const size_t i : indices)
                result.landmarks[i].error = miss_of(result.landmarks[i].landmark, result.lens, fit.resection.pose());
        }
        result.mark_error = std::max(std::sqrt(squares / freedom), kCarefulClick * unit_);
        if (!(result.mark_error < kNoFit * unit_)) {
            result.failure = fmt::format(
                "the landmarks fit no camera, missing by {} pixels; check their names and places, and that the world "
                "has Y up and is right-handed",
                number_text(result.mark_error, 0));
        } else if (const double degrees = result.lens.vertical_degrees();
                   !(weakness * result.mark_error < kWeakest) || degrees < kNarrowest || degrees > kWidest) {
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

    /// A mis-click is a mark without which the rest fit far better. Five must be left to show that they do fit.
    void drop_misclicks(const std::vector<size_t>& indices) {
        constexpr double kTimesTheRest = 5;
        while (used(indices).size() > kLeastMarks + 1) {
            const double all = fit_frame(used(indices), centre_, given_).cost;
            if (all < std::pow(kMisclick * unit_, 2)) return;
            std::pair<double, size_t> best{INFINITY, 0};
            for (const size_t i : indices) {
                if (!std::exchange(result.landmarks[i].used, false)) continue;
                best = std::min(best, {fit_frame(used(indices), centre_, given_).cost, i});
                result.landmarks[i].used = true;
            }
            const double variance = best.first / (2.0 * static_cast<double>(used(indices).size()) - 8);
            const bool is_gross =
                variance > std::pow(kNoFit * unit_, 2) && best.first < 0.7 * all;  // Perhaps one of two.
            if (!is_gross &&
                all - best.first < std::max(kTimesTheRest * kTimesTheRest * variance, std::pow(kMisclick * unit_, 2)))
                return;
            if (4 * used(indices).size() <= 3 * indices.size()) return;
            result.landmarks[best.second].used = false;
        }
    }

    /// By golden section on the logarithm, which the misses of all frames together are smooth in.
    [[nodiscard]] double shared_focal() const {
        const auto cost = [&](double log_focal) {
            double sum = 0;
            for (const auto& [frame, indices] : frames_)
                sum += fit_frame(used(indices), centre_, std::exp(log_focal)).cost;
            return sum;
        };
        double low = std::log(lens_of(kWidest + 10, centre_).focal);
        double high = std::log(lens_of(kNarrowest / 2, centre_).focal);
        while (high - low > 1e-3) {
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
};

/// Whether the marks fit far better with a field of view of their own choosing than with the one that was given.
bool fits_better(const MarkedFrames& free, const MarkedFrames& given) {
    constexpr double kTimesBetter = 2;
    constexpr long kLeastToJudge = 6;  // Fewer marks may fit a free lens well by chance.
    const auto used = [](const MarkedFrames& fit) {
        return std::ranges::count(fit.landmarks, true, &LandmarkFit::used);
    };
    if (!free.failure.empty() || used(free) < kLeastToJudge) return false;
    // A wrong lens also makes sound marks look like mis-clicks.
    return given.mark_error > kTimesBetter * free.mark_error ||
           (used(given) < used(free) && given.mark_error >= free.mark_error);
}

}  // namespace

Lens lens_of(double vertical_degrees, Pixel centre) {
    return {(centre.y + 0.5) / std::tan(vertical_degrees * kDegree / 2), centre};
}

MarkedFrames solve_marked_frames(const std::vector<Landmark>& landmarks, Pixel centre, double unit,
                                 std::optional<double> degrees) {
    MarkSolver solver(landmarks, centre, unit, degrees);
    solver.solve();
    if (!degrees) return solver.result;
    const MarkedFrames free = solve_marked_frames(landmarks, centre, unit, std::nullopt);
    if (fits_better(free, solver.result))
        return {
            fmt::format("the \"verticalFov\" of {} degrees contradicts the landmarks, which give {}; remove it, or "
                        "check that it is not the horizontal one",
                        number_text(*degrees, 1), number_text(free.lens.vertical_degrees(), 1))};
    return solver.result;
}

}  // namespace framewise
