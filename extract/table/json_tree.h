// Other people's JSON, held in little more memory than its text, with its records counted as it is read.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "core/files.h"

namespace framewise {

class JsonTree {
public:
    /// A value, by its place in the document. The whole document is `kRoot`.
    using Node = std::uint32_t;
    static constexpr Node kRoot = 0;

    enum class Kind : std::uint8_t {
        Null,
        Number,
        Text,   ///< Also true and false.
        Cells,  ///< A list of none but those, which has one text and no children.
        List,
        Object,
    };

    /// An object is a record if `marks_a_record` accepts the key of one of its cells. Throws an `Error` for bad JSON,
    /// a repeated key, and as soon as a limit is passed: that of a table's rows holds for the outermost records.
    JsonTree(const std::string& text, const Path& file, const std::function<bool(const std::string&)>& marks_a_record,
             const std::string& row_noun);

    [[nodiscard]] Kind kind(Node node) const { return nodes_[node].kind; }
    [[nodiscard]] bool is_cell(Node node) const { return kind(node) < Kind::List; }
    /// Empty for an item of a list.
    [[nodiscard]] const std::string& key(Node node) const { return keys_[key_number(node)]; }
    /// The same for equal keys, and under `key_count()`.
    [[nodiscard]] size_t key_number(Node node) const { return nodes_[node].key; }
    [[nodiscard]] size_t key_count() const { return keys_.size(); }
    /// Of a cell, trimmed; empty for null, and for what is no cell.
    [[nodiscard]] std::string_view text(Node node) const { return is_cell(node) ? &texts_[nodes_[node].place] : ""; }
    [[nodiscard]] std::vector<Node> children(Node node) const;
    /// The member of that key in any letter case, unless it is null.
    [[nodiscard]] std::optional<Node> find(Node object, std::string_view wanted) const;

private:
    class Reader;

    struct Entry {
        std::uint32_t key = 0;
        std::uint32_t place = 0;  ///< Of a cell's text, or else of the node after the last descendant.
        Kind kind = Kind::Null;
    };

    std::deque<Entry> nodes_;
    std::vector<std::string> keys_;
    std::string texts_;  ///< Each ends in a NUL.
};

}  // namespace framewise
