// A spec as the page edits it, and back.
#pragma once

#include "core/json.h"
#include "pipeline/spec/layers.h"

namespace framewise {

/// With keys and keywords in their usual letter case, numbers as numbers, no nulls, and pixels in `picture`'s own.
[[nodiscard]] Json editable(const JsonView& spec, Box picture);

/// What the specs under the first of the layers give to this video, in the same form.
[[nodiscard]] Json inherited(const SpecLayers& layers, const Path& video, Box picture);

/// The text to store. What the page has not changed stays as the person wrote it.
[[nodiscard]] std::string stored_text(const std::optional<JsonView>& before, const Json& edited, Box picture);

}  // namespace framewise
