// The written reference: what was looked into, what came of it, and what is still open. Nothing is ever erased.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/reading.h"

namespace framewise {

enum class Outcome { Found, Adopted, Superseded, Rejected, DeadEnd };

[[nodiscard]] const std::vector<std::string>& outcome_names();
[[nodiscard]] std::string name_of(Outcome outcome);

struct Investigation {
    std::string id{};  ///< Ours are "<topic>/<owner>/<source>#<n>", where n goes up each time the result changes.
    std::string topic{};
    std::vector<std::string> fields{};
    std::string body{};
    std::string method{};
    std::string result{};
    Outcome outcome = Outcome::Found;
    std::optional<std::vector<Input>> inputs{};  ///< Absent from an entry that the user wrote.
    std::string superseded_by{};
    std::string stored{};  ///< The entry's JSON as it was read, which keeps whatever else the user put in it.

    /// An entry with inputs, but an id that we would not have given, is the user's too.
    [[nodiscard]] bool is_ours() const { return inputs && id.find('#') != std::string::npos; }
};

/// As investigations.json has it: ours are one for each body and field. See merged_questions.h for what people read.
struct OpenQuestion {
    std::string topic{};
    std::optional<FieldSpec> field{};  ///< Absent from the user's own. As read from the file, it has only a name.
    std::string body{};
    std::string question{};
    std::string stored{};  ///< As for an investigation.
    /// The parts of `question` after its question mark: the value for now, then each gap or hint. They are not stored.
    std::vector<std::string> remarks{};
};

struct History {
    std::vector<Investigation> investigations;
    std::vector<OpenQuestion> open_questions;
    std::string stored;  ///< The JSON of the file's other keys, such as its `note`.
};

}  // namespace framewise
