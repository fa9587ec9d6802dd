// How the capsule gets through the world, whatever it is doing. A step is judged by the height of the point of contact,
// and a slope by the face beyond that point, so the capsule's round bottom neither rides up an edge nor slips off one.
#pragma once

#include <optional>

#include "locomotion/controller/collision.h"

namespace framewise {

struct Footing {
    Vec3 point;
    Vec3 normal{0, 1, 0};  ///< Of the face, even where the capsule rests on its edge.
};

class CapsuleMover {
public:
    struct Limits {
        CapsuleSize capsule;
        double step_height = 0;
        double steepest = 0;  ///< Radians.
    };

    CapsuleMover(const Collision& world, Limits limits, Vec3 feet);

    [[nodiscard]] Vec3 feet() const { return feet_; }
    void place(Vec3 feet) { feet_ = feet; }

    [[nodiscard]] std::optional<SweepHit> sweep(Vec3 move) const;
    /// Moves as far as it can in a straight line, and returns what stopped it.
    std::optional<SweepHit> advance(Vec3 move);
    /// Moves along whatever it meets, and returns the last of those.
    std::optional<SweepHit> slide(Vec3 move);
    /// Covers a level distance over slopes and steps, and returns what blocked it. Follow it with `settle`.
    std::optional<SweepHit> walk(Vec3 move);

    /// Comes to rest on ground that is no more than `reach` below. False, with no move, if there is none to stand on.
    bool settle(double reach);
    /// The same on a face too steep to stand on, whose normal it returns.
    std::optional<Vec3> settle_on_steep(double reach);
    /// With nothing underfoot, steps are measured from the feet.
    void lose_footing() { footing_ = {feet_}; }

    [[nodiscard]] bool is_walkable(Vec3 normal) const { return normal.y >= least_upness_; }

private:
    [[nodiscard]] Vec3 face_at(const SweepHit& hit) const;
    [[nodiscard]] double rise_to(Vec3 point) const;
    bool step_up(Vec3 move);

    const Collision* world_;
    Limits limits_;
    double least_upness_;
    Vec3 feet_;
    Footing footing_;
};

}  // namespace framewise
