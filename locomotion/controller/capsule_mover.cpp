#include "locomotion/controller/capsule_mover.h"

#include <algorithm>
#include <utility>

namespace framewise {
namespace {

/// The gap, in metres, that is kept to every surface, so that no sweep starts in touch with one.
constexpr double kSkin = 0.002;
/// A corner of three planes takes three slides, and the ground a fourth.
constexpr int kMostSlides = 4;
/// A contact whose normal rises less than this is with a wall, and holds nothing up.
constexpr double kSheer = 1e-3;
/// Two normals are one face's if their dot product is above this.
constexpr double kSameFace = 0.99999;
constexpr double kRoundingNoise = 1e-6;

/// Turned a hair outwards, so that rounding does not bring it back into the surface.
Vec3 along_surface(Vec3 move, Vec3 normal) {
    return move - normal * (dot(move, normal) - kRoundingNoise * length(move));
}

/// Tilted to lie in the ground, with its level part unchanged.
Vec3 over_ground(Vec3 move, Vec3 normal) {
    return {move.x, -dot(level(move), normal) / normal.y, move.z};
}

}  // namespace

CapsuleMover::CapsuleMover(const Collision& world, Limits limits, Vec3 feet)
    : world_(&world),
      limits_(limits),
      least_upness_(std::max(std::cos(std::min(limits.steepest, 2.0)) - kRoundingNoise, kSheer)),
      feet_(feet),
      footing_{feet} {}

std::optional<SweepHit> CapsuleMover::sweep(Vec3 move) const {
    if (length(move) == 0) return std::nullopt;
    return world_->sweep(limits_.capsule, feet_ + Vec3{0, kSkin, 0}, move);
}

std::optional<SweepHit> CapsuleMover::advance(Vec3 move) {
    std::optional<SweepHit> hit = sweep(move);
    if (hit) hit->fraction = std::max(hit->fraction - kSkin / std::max(-dot(move, hit->normal), kRoundingNoise), 0.0);
    feet_ = feet_ + move * (hit ? hit->fraction : 1);
    return hit;
}

std::optional<SweepHit> CapsuleMover::slide(Vec3 move) {
    std::optional<SweepHit> last;
    for (int count = 0; count < kMostSlides; ++count) {
        const std::optional<SweepHit> hit = advance(move);
        if (!hit) break;
        last = hit;
        const Vec3 left = move * (1 - hit->fraction);
        move = along_surface(left, hit->normal);
        // Speed on the level must not carry it up what it could not walk up.
        if (!is_walkable(hit->normal) && hit->normal.y > kSheer && move.y > std::max(left.y, 0.0))
            move = along_surface(level(left), unit(level(hit->normal))) + Vec3{0, left.y, 0};
    }
    return last;
}

std::optional<SweepHit> CapsuleMover::walk(Vec3 move) {
    std::optional<SweepHit> blocker;
    for (int count = 0; count < kMostSlides; ++count) {
        const std::optional<SweepHit> hit = advance(over_ground(move, footing_.normal));
        if (!hit) break;
        move = move * (1 - hit->fraction);
        if (is_walkable(hit->normal) && dot(face_at(*hit), hit->normal) > kSameFace) {
            footing_ = {hit->point, hit->normal};
            continue;
        }
        if (step_up(move)) break;
        if (!blocker) blocker = hit;
        move = along_surface(move, unit(level(hit->normal)));
    }
    return blocker;
}

bool CapsuleMover::step_up(Vec3 move) {
    const Vec3 from = feet_;
    const Footing before = footing_;
    advance({0, limits_.step_height + kSkin + std::max(over_ground(move, footing_.normal).y, 0.0), 0});
    advance(move);
    if (length(level(feet_ - from)) > kRoundingNoise && settle(feet_.y - from.y + limits_.step_height)) {
        const Footing after = std::exchange(footing_, before);
        if (rise_to(after.point) <= limits_.step_height + kRoundingNoise) {
            footing_ = after;
            return true;
        }
    }
    feet_ = from;
    return false;
}

bool CapsuleMover::settle(double reach) {
    const double down = reach + 3 * kSkin;
    const std::optional<SweepHit> hit = sweep({0, -down, 0});
    if (!hit || hit->normal.y < kSheer) return false;
    const double rest = feet_.y + kSkin - down * hit->fraction;
    const Vec3 face = face_at(*hit);
    const bool is_on_an_edge = is_walkable(face) && hit->point.y - rest <= limits_.step_height + kSkin;
    if (!is_on_an_edge && !is_walkable(hit->normal)) return false;
    feet_.y = rest;
    footing_ = {hit->point, is_walkable(face) ? face : hit->normal};
    return true;
}

std::optional<Vec3> CapsuleMover::settle_on_steep(double reach) {
    constexpr double kNearlySheer = 0.02;  // Beside a steeper face than this, the body falls.
    const Vec3 down{0, -reach - kSkin / kNearlySheer, 0};
    const std::optional<SweepHit> hit = sweep(down);
    if (!hit || hit->normal.y < kNearlySheer || is_walkable(face_at(*hit))) return std::nullopt;
    if (-down.y * hit->fraction > reach + 2 * kSkin / hit->normal.y) return std::nullopt;
    advance(down);
    return hit->normal;
}

Vec3 CapsuleMover::face_at(const SweepHit& hit) const {
    constexpr double kBeyond = kSkin;
    constexpr double kReach = 10 * kSkin;
    if (hit.normal.y > 1 - kRoundingNoise) return hit.normal;
    const Vec3 above = hit.point - unit(level(hit.normal)) * kBeyond + Vec3{0, kReach, 0};
    return world_->face_along(above, {0, -2 * kReach, 0}).value_or(hit.normal);
}

/// Above the plane of the ground, so that a slope adds nothing to a step.
double CapsuleMover::rise_to(Vec3 point) const {
    return dot(point - footing_.point, footing_.normal) / footing_.normal.y;
}

}  // namespace framewise
