// JSON that is too large to hold as a `Json`, which takes some twenty times the bytes of its text.
#pragma once

#include <map>
#include <ostream>

#include "core/json.h"

namespace framewise {

/// Writes an object a member or a list's item at a time, as `json_text` would lay it out.
class JsonWriter {
public:
    explicit JsonWriter(std::ostream& out) : out_(out) {}

    void member(std::string_view key, const Json& value);
    /// A member whose value is a list of the items that follow.
    void list(std::string_view key);
    void item(const Json& value);
    void finish();

private:
    void start_member(std::string_view key);
    void end_list();

    std::ostream& out_;
    bool has_members_ = false;
    std::optional<size_t> items_;  ///< Of the list that is open.
};

/// The keys of a document's outermost object, in lower case, each with whether its value is text; those with null are
/// left out. Only the file's start is read, which is enough to tell its kind by. Bad JSON ends the list.
[[nodiscard]] std::map<std::string, bool> leading_json_keys(const Path& file);

}  // namespace framewise
