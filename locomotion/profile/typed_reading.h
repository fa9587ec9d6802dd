#pragma once

#include "core/keyed_json.h"
#include "locomotion/profile/profile_file.h"

namespace framewise {

/// No speed, length, time or cost is larger. It keeps trials finite.
constexpr double kMostFieldValue = 1e6;

/// Only a change of height may be negative.
[[nodiscard]] double least_value_of(const FieldSpec& field);
/// Of any field. `read_field_value` narrows it to the one at hand.
[[nodiscard]] schema::Type field_value_type();
[[nodiscard]] double read_field_value(const JsonView& json, const FieldSpec& field);

/// A figure that someone typed into a project or a profile: `{field, body, value, uncertainty, from}`, or a bracket
/// with `low` and `high` in place of the value.
[[nodiscard]] schema::Type typed_reading_type();
[[nodiscard]] Reading read_typed_reading(const KeyedJson& entry, const Profile& profile, const Origin& origin);

}  // namespace framewise
