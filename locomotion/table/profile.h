// All that framewise knows about one game.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/built_in_file.h"
#include "core/files.h"
#include "core/reading.h"

namespace framewise {

class JsonView;

constexpr size_t kMostBodies = 200;

using FieldValues = std::map<Field, double>;

struct BodyType {
    std::string name;
    std::string name_in_clips;
    std::optional<double> human_scale;
};

enum class ClipMeasure { Speed, Seconds, Rise, RisePerSecond, Apex };

struct ClipRule {
    Field field{};
    std::string action;
    ClipMeasure measure{};
};

struct Profile {
    std::string name;
    std::vector<BodyType> bodies;
    std::string clip_pattern;  ///< Holds "{body}" and "{action}".
    std::vector<ClipRule> clip_rules;
    FieldValues provisional;  ///< Has every locomotion and stamina field.
    std::vector<Reading> published;
    std::set<Field> open;  ///< Fields whose published figure is too rough to close the question.

    [[nodiscard]] std::string clip_name(const BodyType& body, const std::string& action) const;
    /// The body type that a JSON text names. Throws an `Error` for any other.
    [[nodiscard]] const BodyType& body_named(const JsonView& text) const;
};

/// The first is the default.
[[nodiscard]] std::vector<BuiltInFile> built_in_profiles();

/// A built-in profile by name, or else a profile file by its path from `document`. An empty name gives the default.
[[nodiscard]] Profile load_profile(const std::string& name, const Path& document);

}  // namespace framewise
