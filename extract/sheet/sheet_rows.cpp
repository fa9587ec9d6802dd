#include "extract/sheet/sheet_rows.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

using Node = JsonTree::Node;
using Kind = JsonTree::Kind;

/// What a move inherits from the objects round it.
struct Context {
    std::string character{};
    std::vector<std::string> titles{};
    bool lists_characters = false;
};

class RowFinder {
public:
    RowFinder(const JsonTree& tree, const HeadingNames& names, const Path& file)
        : tree_(tree), names_(names), file_(file), headings_(tree.key_count()), is_looked_up_(tree.key_count()) {
        result_.tables.emplace_back();
    }

    TextTables read() {
        // Our own JSON has more after its moves, and much in them that is worked out.
        const std::optional<Node> moves = tree_.find(JsonTree::kRoot, "moves");
        is_ours_ = moves && tree_.find(JsonTree::kRoot, "convention");
        const Node top = is_ours_ ? *moves : JsonTree::kRoot;
        if (is_move(top)) {
            add(top, "", {});
        } else {
            search(top, {});
        }
        for (const auto& [heading, column] : {std::pair{kKeyHeading, key_column_}, {kOwnerHeading, owner_column_}}) {
            if (column) table().heading[*column] = heading;
        }
        if (result_.loose.size() >= kMostTableRows)
            result_.warnings.emplace_back("there is too much outside its moves for all of that to be compared");
        return std::move(result_);
    }

private:
    TextTable& table() { return result_.tables[0]; }

    const std::optional<Heading>& heading_of(Node node) {
        const size_t key = tree_.key_number(node);
        if (!is_looked_up_[key]) headings_[key] = names_.named(tree_.key(node));
        is_looked_up_[key] = true;
        return headings_[key];
    }

    [[nodiscard]] bool is_triple(Node node) const {
        const std::string_view text = tree_.text(node);
        return std::ranges::count(text, '/') == 2 && parse_number(text.substr(0, text.find('/')));
    }

    /// The first cell of an object that has this role.
    std::optional<Node> cell_with(Node object, Role role) {
        for (const Node child : tree_.children(object)) {
            if (!tree_.text(child).empty() && heading_of(child) && heading_of(child)->role == role) return child;
        }
        return std::nullopt;
    }

    bool has_timing(Node node) {
        return std::ranges::any_of(tree_.children(node), [&](Node child) {
            if (!tree_.is_cell(child) || !heading_of(child)) return false;
            return heading_of(child)->role == Role::Triple ? is_triple(child) : heading_of(child)->is_timing();
        });
    }

    /// `"frames": {"startup": 5}`.
    bool is_timing_group(Node node) {
        return tree_.kind(node) == Kind::Object && heading_of(node) && heading_of(node)->role == Role::Triple &&
               has_timing(node);
    }

    bool is_move(Node node) {
        if (tree_.kind(node) != Kind::Object) return false;
        // A character may have a "speed" beside its moves.
        if (const std::optional<Node> moves = tree_.find(node, "moves"); moves && !tree_.is_cell(*moves)) return false;
        return has_timing(node) ||
               std::ranges::any_of(tree_.children(node), [&](Node child) { return is_timing_group(child); });
    }

    Context context_within(Node node, Context context) {
        const std::optional<Node> name = cell_with(node, Role::Name);
        const std::string label(name ? tree_.text(*name) : tree_.key(node));
        if (const std::optional<Node> character = cell_with(node, Role::Character)) {
            context.character = tree_.text(*character);
        } else if (context.lists_characters || tree_.find(node, "moves")) {
            if (context.character.empty() || context.lists_characters) context.character = label;
        }
        const std::string key = lower(tree_.key(node));
        context.lists_characters = key == "characters" || key == "fighters" || key == "roster";
        // Only a key is sure to stay when the file is edited; the document's own name may hold its version.
        if (node != JsonTree::kRoot) context.titles.push_back(label);
        return context;
    }

    void search(Node node, const Context& outer) {
        const Context context = context_within(node, outer);
        const std::vector<Node> children = tree_.children(node);
        // A move with no timing at all, such as a taunt, is known by the company that it keeps.
        const bool holds_moves = std::ranges::any_of(children, [&](Node child) { return is_move(child); });
        for (const Node child : children) {
            const std::string& key = tree_.key(child);
            if (is_move(child) || (is_triple(child) && !key.empty()) ||
                (holds_moves && !tree_.is_cell(child) && cell_with(child, Role::Name) && !has_moves_within(child))) {
                add(child, key, context);
            } else if (tree_.is_cell(child)) {
                if (node != JsonTree::kRoot) add_loose(child, context);
            } else {
                search(child, context);
            }
        }
    }

    bool has_moves_within(Node node) {
        return std::ranges::any_of(tree_.children(node),
                                   [&](Node child) { return is_move(child) || has_moves_within(child); });
    }

    void add_loose(Node cell, const Context& context) {
        if (tree_.text(cell).empty() || result_.loose.size() >= kMostTableRows) return;
        std::string& text = result_.loose[{join(context.titles, "."), tree_.key(cell)}];
        text.append(text.empty() ? "" : "; ").append(tree_.text(cell));
    }

    size_t new_column(const std::string& heading) {
        if (table().heading.size() == kMostCsvColumns)
            throw Error(file_.generic_string(),
                        fmt::format("its moves have more than the limit of {} keys", kMostCsvColumns));
        table().heading.push_back(heading);
        last_rows_.push_back(0);
        return table().heading.size() - 1;
    }

    /// False if the row has that cell already.
    bool set(const std::string& heading, std::string_view text) {
        auto column = columns_.find(heading);
        if (column == columns_.end()) {
            // "Startup" in one move and "startup" in the next are one column; "F" and "f" may well be two.
            // Our own JSON has a "name", and may have kept the sheet's "Name" too.
            const std::string plain = !is_ours_ && names_.named(heading) ? lower(heading) : heading;
            if (!columns_.contains(plain)) columns_[plain] = new_column(heading);
            column = columns_.try_emplace(heading, columns_[plain]).first;
        }
        if (text.empty()) return true;
        const size_t row = table().rows.size() + 1;
        if (std::exchange(last_rows_[column->second], row) == row) return false;
        cells_.add(column->second, text);
        return true;
    }

    void set_members(Node node, const std::string& prefix) {
        size_t number = 0;
        for (const Node child : tree_.children(node)) {
            const std::string path =
                prefix + (tree_.kind(node) == Kind::List ? std::to_string(++number) : tree_.key(child));
            if (!tree_.is_cell(child)) {
                if (!prefix.empty() || !is_timing_group(child)) set_members(child, path + ".");
            } else if (!set(path, tree_.text(child))) {
                set(path + " (again)", tree_.text(child));
            }
        }
        if (!prefix.empty()) return;
        for (const Node child : tree_.children(node)) {
            if (is_timing_group(child)) set_members(child, "");
        }
    }

    /// Our own JSON keeps a cell that is not one number beside its null.
    void set_our_members(Node move) {
        for (const Node child : tree_.children(move)) {
            if (tree_.is_cell(child) && heading_of(child)) set(tree_.key(child), tree_.text(child));
            if (tree_.key(child) != "cells" && tree_.key(child) != "others") continue;
            for (const Node cell : tree_.children(child))
                set(tree_.key(cell), tree_.text(tree_.find(cell, "text").value_or(cell)));
        }
    }

    void add(Node move, const std::string& key, const Context& context) {
        if (table().rows.size() == kMostTableRows) refuse_too_many_rows(file_, "move");
        cells_.clear();
        if (tree_.is_cell(move)) {
            set("frames", tree_.text(move));
        } else if (is_ours_) {
            set_our_members(move);
        } else {
            set_members(move, "");
        }
        for (const auto& [column, text] : {std::pair{&key_column_, &key}, {&owner_column_, &context.character}}) {
            if (text->empty()) continue;
            if (!*column) *column = new_column("");
            cells_.add(**column, with_replaced(*text, std::string_view("\0", 1), " "));
        }
        if (result_.sections.back() != context.titles) result_.sections.push_back(context.titles);
        table().rows.push_back({table().rows.size() + 1, result_.sections.size() - 1, cells_});
    }

    const JsonTree& tree_;
    const HeadingNames& names_;
    const Path& file_;
    std::vector<std::optional<Heading>> headings_;  ///< By key.
    std::vector<bool> is_looked_up_;
    bool is_ours_ = false;
    TextTables result_;
    std::unordered_map<std::string, size_t> columns_;
    std::vector<size_t> last_rows_;  ///< By column: the number of the last row that has it.
    std::optional<size_t> key_column_;
    std::optional<size_t> owner_column_;
    TextCells cells_;
};

}  // namespace

bool marks_a_move(const HeadingNames& names, const std::string& key) {
    const std::optional<Heading> heading = names.named(key);
    return heading && heading->is_timing();
}

TextTables rows_of_json(const JsonTree& tree, const HeadingNames& names, const Path& file) {
    return RowFinder(tree, names, file).read();
}

}  // namespace framewise
