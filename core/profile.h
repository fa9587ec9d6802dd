// A profile is all that framewise knows about one game: its body types, what a body can do (actions), and which figure
// of which action goes by what name (fields). docs/profiles.md describes the file.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/reading.h"
#include "core/vec3.h"

namespace framewise {

class JsonView;

constexpr size_t kMostBodies = 200;

/// By the field's name.
using FieldValues = std::map<std::string, double>;

struct BodyType {
    std::string name;
    std::string name_in_clips;
    std::optional<double> human_scale;
};

/// Its move and what it holds last until the next one. What it presses is for one step.
struct ScriptInput {
    double at = 0;  ///< Seconds.
    Vec3 move{};
    std::vector<std::string> hold{};
    std::vector<std::string> press{};
};

struct ScriptBox {
    Vec3 center;
    Vec3 size;
    double pitch = 0;
    bool climbable = false;
};

/// Where an action takes place, if its trial is to be sized by the table and not played as written.
enum class Setting { Floor, Air, Water, Wall, Slope };

[[nodiscard]] const std::vector<std::string>& setting_names();

struct ScriptStep {
    int until = 0;  ///< Seconds from the start of the recording.
    std::string what;
};

/// What a person does to record an action.
struct RecordingScript {
    std::string title;
    std::string where;
    std::vector<ScriptStep> steps;

    /// The seconds that a step takes up, as "3 to 8".
    [[nodiscard]] std::string seconds_of(size_t step) const;
};

struct Action {
    std::string name;
    std::vector<std::string> needs{};  ///< What an engine must support to be given its trial.
    std::vector<ScriptInput> inputs{};
    std::optional<double> seconds{};
    std::optional<std::vector<ScriptBox>> boxes{};  ///< Flat ground if empty.
    std::optional<double> water_level{};
    Vec3 start{};
    std::optional<Setting> setting{};
    std::string after{};  ///< The action that leads into it, such as the run up to a wall.
    std::optional<RecordingScript> recording{};
};

/// Which clip gives a field, where the game's clips have names of their own.
struct ClipRule {
    std::string field;
    std::string clip;  ///< Stands for "{action}" in the clip's name.
    FigureKind figure{};
    bool is_declared = true;  ///< The profile names the clip, so its absence is worth a word.
};

struct Profile {
    std::string name;
    std::vector<BodyType> bodies{};
    std::vector<Action> actions{};
    std::vector<FieldSpec> fields{};
    std::string clip_pattern = "{body}_{action}";
    std::vector<ClipRule> clip_rules{};
    FieldValues provisional{};
    std::vector<Reading> published{};
    std::set<std::string> open{};  ///< Fields whose published figure is too rough to close the question.
    /// Added to an attack's halt while the victim's poise holds.
    double defense_halt_seconds = 0;
    /// The JSON by which a lock says what its fields are. Empty where they are the default profile's.
    std::string in_a_lock{};
    /// Changes whenever any file that it was read from does.
    std::string fingerprint{};

    [[nodiscard]] std::vector<FieldSpec> fields_of(Topic topic) const;
    /// The fields that a recording of the action can show, on its path or else on the meter.
    [[nodiscard]] std::vector<FieldSpec> filmed_fields(std::string_view action, bool on_the_meter) const;
    /// These two match in any letter case, and give null for a name that the profile lacks.
    [[nodiscard]] const FieldSpec* find_field(std::string_view field) const;
    [[nodiscard]] const Action* find_action(std::string_view action) const;
    /// Throws an `Error` about `file` for a name that the profile lacks.
    [[nodiscard]] const FieldSpec& field_named(std::string_view field, const std::string& file) const;
    /// The body type, or the action, that a JSON text names. Throws an `Error` for any other.
    [[nodiscard]] const BodyType& body_named(const JsonView& text) const;
    [[nodiscard]] const Action& action_named(const JsonView& text) const;

    [[nodiscard]] std::string clip_name(const BodyType& body, const std::string& clip) const;
};

}  // namespace framewise
