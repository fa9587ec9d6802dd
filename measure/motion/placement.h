// Places the subject in the world. Its chest gives a ray on each frame, and all that is unknown is how far along it the
// body is. Ground, a wall or water says so where the body is on one; in between, that distance changes evenly.
#pragma once

#include "core/signals/body_path.h"
#include "core/signals/body_series.h"
#include "core/signals/surface.h"

namespace framewise {

/// What the body is on during an action. `Unknown` is judged from its height.
enum class Support { Unknown, Ground, Wall, Water, Air };

struct SubjectView {
    std::vector<double> seconds{};
    std::vector<Outline> outlines{};
    std::vector<Support> supports{};  ///< One for each frame, as the reads' actions say.
    Mark mark{};
    Pixel feet{};
    const Surface* surface = nullptr;
    std::optional<double> water_level{};
};

struct PlacedFrame {
    Vec3 feet;
    Pixel chest;
    /// Nothing tells how far off it is, and the camera does not follow it either.
    bool is_adrift = false;
};

struct Placement {
    std::string failure{};
    std::vector<std::optional<PlacedFrame>> frames{};

    /// The frames that are placed, from `first` to `last`.
    [[nodiscard]] BodyPath path(const std::vector<double>& seconds, int first, int last) const;
};

/// `stretch` multiplies its distance from the camera, to see what an error in that does.
[[nodiscard]] Placement place_subject(const SubjectView& view, const CameraPath& camera, double stretch = 1);

}  // namespace framewise
