// Measuring exported animation clips, as `framewise clips` does, and reading a profile's fields off them.
#pragma once

#include "pipeline/api/common.h"

namespace framewise::api {

enum class LengthUnit {
    Metres,
    Normalised,  ///< Unity's humanoid units: metres divided by the human scale.
    Unstated,    ///< BVH names no unit.
};

/// A call that the engine makes as a clip plays.
struct AnimationEvent {
    std::string name;
    double seconds = 0;  ///< From the clip's start.
    int tick = 0;        ///< That, at the settings' `fps`, rounded.
    std::string data{};  ///< The text that is passed with it.
};

/// A clip with events whose root cannot be followed, as a sprite's cannot.
struct MotionlessClip {
    std::filesystem::path file;
    std::string name;
    double seconds = 0;
    std::vector<AnimationEvent> events{};
    std::string why{};  ///< It has no motion.
};

/// How one animation's root moves. Lengths are in `unit`.
struct Clip {
    std::filesystem::path file;
    std::string name;
    std::string root;
    LengthUnit unit = LengthUnit::Metres;
    double seconds = 0;
    double ground = 0;  ///< The level distance between the root's ends.
    double speed = 0;   ///< That, over `seconds`.
    double rise = 0;
    bool in_place = false;
    /// These three are empty where the file holds only the root's ends.
    std::optional<double> path_length{};     ///< Level, along the path.
    std::optional<double> turn{};            ///< Radians to the left.
    std::optional<double> apex{};            ///< The greatest height above the start.
    std::optional<double> foot_speed{};      ///< For a clip in place: the speed that its planted feet suggest.
    std::optional<double> recorded_speed{};  ///< The average that Unity stored.
    std::vector<std::string> notes{};        ///< What to know before trusting these figures.
    std::vector<AnimationEvent> events{};
};

struct Avatar {
    std::filesystem::path file;
    std::string name;
    double human_scale = 1;
};

struct Collider {
    std::filesystem::path file;
    std::string name;
    std::string kind;   ///< The component, or "mesh".
    double height = 0;  ///< From tip to tip.
    double radius = 0;
    bool is_body = true;  ///< False for a trigger, one lying on its side, or a limb's.
};

/// A field that the clips should have given, and did not.
struct MissingField {
    std::string body;
    std::string field;
    std::string why;
};

struct ClipResults : Troubles {
    std::vector<Clip> clips{};
    std::vector<Avatar> avatars{};
    std::vector<Collider> colliders{};
    /// These two are filled only under a profile. Lengths in `fields` are in metres.
    std::vector<FieldValue> fields{};
    std::vector<MissingField> missing{};
    std::vector<MotionlessClip> motionless{};
};

struct ClipSettings {
    std::string root{};             ///< The node to follow, by its name or its path. Empty finds it.
    std::optional<double> scale{};  ///< Multiplies every length, after the file's own unit, to give metres.
    std::string up{};               ///< For a BVH: "x", "y", "z", "-x", "-y" or "-z". Empty finds it.
    std::optional<GameProfile> profile{};
    /// What the clips show, whatever their names. If it is empty, they go by the names that the profile gives them.
    std::string action{};
    std::string body{};  ///< Whose `action` it is. It may be left out if the profile has one body type.
    std::string clip{};  ///< Which clip shows `action`, in files that hold several.
    WorkOptions work{};
    double fps = 60;  ///< The game's ticks a second, for events.
};

/// Each input is a file or a folder. One that cannot be read is among the `errors`, and costs only itself.
[[nodiscard]] ClipResults measure_clips(const std::vector<InputFile>& inputs, const ClipSettings& settings = {});

}  // namespace framewise::api
