// What an exported file holds, with its format's units and axes taken out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/vec3.h"

namespace framewise {

/// A root that ends this near its start, in metres, is in place.
constexpr double kInPlaceDistance = 0.05;

enum class ClipUnits {
    Metres,
    Normalised,  ///< Unity's humanoid units: metres divided by the human scale.
    Unstated,    ///< BVH names no unit.
};

/// A call that the engine makes as a clip plays, such as the one that turns a hitbox on.
struct ClipEvent {
    std::string name;
    double seconds = 0;  ///< From the clip's start.
    std::string data{};  ///< The text that is passed with it.
};

/// All that frame data needs of a clip.
struct ClipTiming {
    std::string name;
    double seconds = 0;
    std::vector<ClipEvent> events{};  ///< In order of time.
    std::string why_no_motion{};      ///< Set for a clip whose root cannot be followed.
};

/// One clip. All tracks are sampled together, at even steps from its start to its end.
struct RootTrack {
    std::string name;
    std::string root;
    ClipUnits units = ClipUnits::Metres;
    double seconds = 0;
    std::vector<Vec3> position{};
    bool ends_only = false;                 ///< The file holds nothing between the first position and the last.
    std::vector<double> heading{};          ///< Radians turned to the left since the start; empty if not held.
    std::vector<std::vector<Vec3>> feet{};  ///< A track for each joint that may touch the ground.
    std::optional<double> recorded_speed{};
    std::optional<double> skeleton_size{};  ///< The diagonal of the box round the joints, to catch a slip of units.
    std::vector<std::string> notes{};
    /// Why the level travel, or the rise, may not be what the game plays. Empty where nothing says so.
    std::string level_doubt{};
    std::string rise_doubt{};
    std::vector<ClipEvent> events{};  ///< In order of time.
};

struct HumanScale {
    std::string name;
    double scale = 1;
};

struct Capsule {
    std::string name;
    std::string kind;   ///< The component or "mesh".
    double height = 0;  ///< From tip to tip.
    double radius = 0;
    bool is_body = true;  ///< False for a trigger, one lying on its side, or a limb's.
};

struct ClipFile {
    std::vector<RootTrack> clips{};
    std::vector<std::string> unusable_clips{};  ///< For each, its name and why it cannot be measured.
    std::vector<HumanScale> avatars{};
    std::vector<Capsule> capsules{};
    std::vector<ClipTiming> motionless{};  ///< Clips with events and no root to follow, as a sprite's are.

    [[nodiscard]] bool empty() const {
        return clips.empty() && unusable_clips.empty() && avatars.empty() && capsules.empty() && motionless.empty();
    }
};

}  // namespace framewise
