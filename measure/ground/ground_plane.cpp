#include "measure/ground/ground_plane.h"

#include <algorithm>

namespace framewise {
namespace {

/// Tukey's biweight, which is 0 from three tolerances.
double inlier_weight(double share_off, const GroundPlaneOptions& options) {
    const double off = share_off / (3 * options.tolerance);
    const double left = std::max(1 - off * off, 0.0);
    return left * left;
}

double support_of(const GroundPlane& plane, std::span<const GroundVote> votes, const GroundPlaneOptions& options) {
    double support = 0;
    for (const auto& [offset, weight, may_hide] : votes) {
        const double over = (offset.y - plane.height_at(offset)) / -plane.point.y;
        support +=
            weight * (may_hide && over > options.hiding_share ? -options.cost_of_hiding : inlier_weight(over, options));
    }
    return support;
}

}  // namespace

GroundPlane level_ground(std::span<const GroundVote> votes, const GroundPlaneOptions& options) {
    GroundPlane best;
    for (const GroundVote& vote : votes) {
        if (vote.offset.y >= 0) continue;
        GroundPlane plane{vote.offset};
        plane.support = support_of(plane, votes, options);
        if (plane.support > best.support) best = plane;
    }
    return best;
}

GroundPlane tilted_ground(GroundPlane plane, Vec3 feet, std::span<const GroundVote> votes,
                          const GroundPlaneOptions& options) {
    plane.point = {feet.x, plane.height_at(feet), feet.z};
    for (int round = 0; round < options.rounds && plane.point.y < 0; ++round) {
        const auto weight_of = [&](const GroundVote& vote) {
            return vote.weight * inlier_weight((vote.offset.y - plane.height_at(vote.offset)) / plane.point.y, options);
        };
        double total = 0;
        Vec3 mean;
        plane.inliers = 0;
        for (const GroundVote& vote : votes) {
            total += weight_of(vote);
            mean = mean + vote.offset * weight_of(vote);
            plane.inliers += int{weight_of(vote) > 0};
        }
        if (total <= 0) return {};
        mean = mean / total;
        // The two slopes' normal equations, with a prior of level ground.
        const double noise = options.tolerance * -plane.point.y;
        double xx = std::pow(noise / options.slope_sigma, 2);
        double zz = xx;
        double xz = 0;
        Vec3 by_height;
        for (const GroundVote& vote : votes) {
            const Vec3 off = vote.offset - mean;
            xx += weight_of(vote) * off.x * off.x;
            zz += weight_of(vote) * off.z * off.z;
            xz += weight_of(vote) * off.x * off.z;
            by_height = by_height + off * (weight_of(vote) * off.y);
        }
        const double determinant = xx * zz - xz * xz;
        plane.rise_x = (zz * by_height.x - xz * by_height.z) / determinant;
        plane.rise_z = (xx * by_height.z - xz * by_height.x) / determinant;
        const Vec3 reach = feet - mean;
        plane.point.y = mean.y + plane.rise_x * reach.x + plane.rise_z * reach.z;
        const double leverage =
            (zz * reach.x * reach.x - 2 * xz * reach.x * reach.z + xx * reach.z * reach.z) / determinant;
        plane.height_sigma = options.tolerance * std::sqrt(1 / total + leverage);
        plane.rise_z_sigma = noise * std::sqrt(xx / determinant);
    }
    plane.support = plane.point.y < 0 ? support_of(plane, votes, options) : 0;
    return plane;
}

}  // namespace framewise
