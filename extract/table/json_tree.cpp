#include "extract/table/json_tree.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"
#include "extract/table/text_tables.h"

namespace framewise {

class JsonTree::Reader final : public Json::json_sax_t {
public:
    Reader(JsonTree& tree, const Path& file, const std::function<bool(const std::string&)>& marks_a_record,
           const std::string& row_noun)
        : tree_(tree), file_(file), marks_a_record_(marks_a_record), row_noun_(row_noun) {
        number_of("");
    }

    bool null() override { return add(Kind::Null, ""); }
    bool boolean(bool value) override { return add(Kind::Text, value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(Kind::Number, std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Kind::Number, std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return add(Kind::Number, text); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool string(string_t& text) override {
        if (text.find('\0') != std::string::npos) std::ranges::replace(text, '\0', ' ');
        return add(Kind::Text, trim(text));
    }
    bool start_object(size_t /*size*/) override { return enter(Kind::Object); }
    bool start_array(size_t /*size*/) override { return enter(Kind::List); }
    bool key(string_t& name) override {
        key_ = number_of(name);
        open_keys_.push_back(key_);
        if (open_keys_.size() - levels_.back().first_key > kMostJsonKeys)
            throw Error(file_.generic_string(),
                        fmt::format("an object has more than the limit of {} keys", kMostJsonKeys));
        return true;
    }
    bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        throw Error(file_.generic_string(), json_fault(error.what()));
    }

    bool end_object() override {
        const Level level = leave();
        const auto first = open_keys_.begin() + static_cast<std::ptrdiff_t>(level.first_key);
        for (auto key = first; key != open_keys_.end(); ++key) {
            if (std::exchange(last_object_[*key], level.node) == level.node) {
                throw Error(file_.generic_string(),
                            fmt::format("the key \"{}\" appears twice in one object; keep one", tree_.keys_[*key]));
            }
        }
        open_keys_.erase(first, open_keys_.end());
        if (!level.is_record) return true;
        // Those within it were parts of it.
        records_ = level.records_before + 1;
        const bool is_outermost = std::ranges::none_of(levels_, &Level::is_record);
        if (records_ > kMostTableRows && is_outermost) refuse_too_many_rows(file_, row_noun_);
        return true;
    }

    bool end_array() override {
        const Level level = leave();
        if (!level.is_flat) return true;
        // A list of figures is one for each hit; a list of sentences is notes.
        const std::string_view separator = level.is_numbers ? ", " : "\n";
        std::string text;
        for (Node item = level.node + 1; item < tree_.nodes_.size(); ++item)
            text.append(item > level.node + 1 ? separator : "").append(tree_.text(item));
        key_ = tree_.nodes_[level.node].key;
        tree_.nodes_.resize(level.node);
        tree_.texts_.resize(level.first_text);
        return add(Kind::Cells, text);
    }

private:
    struct Level {
        Node node = 0;
        size_t first_key = 0;
        size_t first_text = 0;
        size_t records_before = 0;
        bool is_record = false;
        bool is_flat = true;
        bool is_numbers = true;
    };

    std::uint32_t number_of(const std::string& name) {
        const auto [entry, is_new] = numbers_.try_emplace(name, tree_.keys_.size());
        if (is_new) {
            tree_.keys_.push_back(name);
            marks_.emplace_back();
            last_object_.push_back(UINT32_MAX);
        }
        return entry->second;
    }

    bool add(Kind kind, std::string_view text) {
        if (!levels_.empty()) {
            if (!marks_[key_]) marks_[key_] = marks_a_record_(tree_.keys_[key_]);
            levels_.back().is_record |= *marks_[key_];
            levels_.back().is_numbers &= kind == Kind::Number;
        }
        tree_.nodes_.push_back({std::exchange(key_, 0), static_cast<std::uint32_t>(tree_.texts_.size()), kind});
        tree_.texts_.append(text).push_back('\0');
        return true;
    }

    bool enter(Kind kind) {
        if (!levels_.empty()) levels_.back().is_flat = false;
        levels_.push_back({static_cast<Node>(tree_.nodes_.size()), open_keys_.size(), tree_.texts_.size(), records_});
        if (levels_.size() > kMostJsonDepth)
            throw Error(file_.generic_string(), fmt::format("nested deeper than the limit of {}", kMostJsonDepth));
        tree_.nodes_.push_back({std::exchange(key_, 0), 0, kind});
        return true;
    }

    Level leave() {
        const Level level = levels_.back();
        levels_.pop_back();
        tree_.nodes_[level.node].place = static_cast<Node>(tree_.nodes_.size());
        return level;
    }

    JsonTree& tree_;
    const Path& file_;
    const std::function<bool(const std::string&)>& marks_a_record_;
    const std::string& row_noun_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::vector<std::optional<bool>> marks_;  ///< By key: whether it marks a record, once that has been asked.
    std::vector<Node> last_object_;           ///< By key: the last object to close that had it.
    std::vector<std::uint32_t> open_keys_;
    std::vector<Level> levels_;
    std::uint32_t key_ = 0;
    size_t records_ = 0;
};

JsonTree::JsonTree(const std::string& text, const Path& file,
                   const std::function<bool(const std::string&)>& marks_a_record, const std::string& row_noun) {
    if (trim(text).empty()) throw Error(file.generic_string(), "the file is empty");
    texts_.reserve(text.size());
    Reader reader(*this, file, marks_a_record, row_noun);
    Json::sax_parse(text, &reader, Json::input_format_t::json, true, true);
}

std::vector<JsonTree::Node> JsonTree::children(Node node) const {
    std::vector<Node> found;
    if (is_cell(node)) return found;
    for (Node child = node + 1; child < nodes_[node].place; child = is_cell(child) ? child + 1 : nodes_[child].place)
        found.push_back(child);
    return found;
}

std::optional<JsonTree::Node> JsonTree::find(Node object, std::string_view wanted) const {
    for (const Node child : children(object)) {
        if (same_ignoring_case(trim(key(child)), wanted) && kind(child) != Kind::Null) return child;
    }
    return std::nullopt;
}

}  // namespace framewise
