#pragma once

#include <optional>

#include "core/vec3.h"

namespace framewise {

struct SurfaceHit {
    Vec3 point;
    Vec3 normal;  ///< Of unit length, and facing the ray.
};

/// What is solid in a recording's world: an exported scene, or flat ground.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    virtual ~Surface() = default;

    /// The first thing that the ray meets. `direction` is of unit length.
    [[nodiscard]] virtual std::optional<SurfaceHit> cast(Vec3 from, Vec3 direction) const = 0;
    /// False where it is only a level that the user gave, and knows nothing of what stands on it.
    [[nodiscard]] virtual bool is_a_scene() const = 0;

    [[nodiscard]] std::optional<SurfaceHit> under(Vec3 point) const { return cast(point, {0, -1, 0}); }
};

class FlatGround : public Surface {
public:
    explicit FlatGround(double height) : height_(height) {}

    [[nodiscard]] std::optional<SurfaceHit> cast(Vec3 from, Vec3 direction) const override {
        constexpr double kGrazing = -1e-3;
        if (direction.y > kGrazing || from.y < height_) return std::nullopt;
        return SurfaceHit{from + direction * ((height_ - from.y) / direction.y), {0, 1, 0}};
    }
    [[nodiscard]] bool is_a_scene() const override { return false; }

private:
    double height_;
};

}  // namespace framewise
