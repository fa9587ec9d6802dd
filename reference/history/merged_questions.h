// The history keeps a question for each body and field. People are asked each field's question once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reference/history/history.h"

namespace framewise {

struct MergedQuestion {
    std::optional<FieldSpec> field;  ///< Absent from the user's own.
    /// "runSpeed (TallMale, TallFemale): what is the steady running speed? Provisionally 5 m/s."
    std::string text;
    /// What holds for only some of its bodies: "TallMale: there is no clip Run."
    std::vector<std::string> details{};
};

/// The user's own first, then ours in the order of the profile's fields.
[[nodiscard]] std::vector<MergedQuestion> merged_questions(const std::vector<OpenQuestion>& questions);

}  // namespace framewise
