#include "core/json_stream.h"

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {
namespace {

void write_indented(std::ostream& out, const Json& value, std::string_view indent) {
    const std::string text = json_text(value);
    std::string indented;
    for (const char c : trim(text)) {
        indented += c;
        if (c == '\n') indented += indent;
    }
    out << indented;
}

class KeyLister : public Json::json_sax_t {
public:
    std::map<std::string, bool> keys;

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return add(false); }
    bool number_integer(number_integer_t /*value*/) override { return add(false); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return add(false); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return add(false); }
    bool string(string_t& /*value*/) override { return add(true); }
    bool binary(binary_t& /*value*/) override { return add(false); }
    bool start_object(size_t /*size*/) override { return enter(); }
    bool start_array(size_t /*size*/) override { return depth_ > 0 && enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }
    bool key(string_t& name) override {
        if (depth_ == 1) key_ = lower(trim(name));
        return true;
    }
    bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& /*error*/) override {
        return false;
    }

private:
    bool add(bool is_text) {
        if (depth_ == 1) keys.try_emplace(key_, is_text);
        return true;
    }

    bool enter() {
        add(false);
        ++depth_;
        return true;
    }

    bool leave() {
        --depth_;
        return true;
    }

    size_t depth_ = 0;
    std::string key_;
};

}  // namespace

void JsonWriter::member(std::string_view key, const Json& value) {
    start_member(key);
    write_indented(out_, value, "  ");
}

void JsonWriter::list(std::string_view key) {
    start_member(key);
    items_ = 0;
}

void JsonWriter::item(const Json& value) {
    out_ << (items_ == size_t{0} ? "[\n    " : ",\n    ");
    ++items_.value();
    write_indented(out_, value, "    ");
}

void JsonWriter::finish() {
    end_list();
    out_ << (has_members_ ? "\n}\n" : "{}\n");
}

void JsonWriter::start_member(std::string_view key) {
    end_list();
    out_ << (has_members_ ? ",\n  " : "{\n  ") << json_quoted(key) << ": ";
    has_members_ = true;
}

void JsonWriter::end_list() {
    if (items_) out_ << (*items_ == 0 ? "[]" : "\n  ]");
    items_.reset();
}

std::map<std::string, bool> leading_json_keys(const Path& file) {
    constexpr size_t kHeadBytes = 2 * kMebibyte;  // Holds a whole spec or table that is at its limits.
    const std::uintmax_t size = require_file(file, kMostJsonBytes);
    const std::string head = read_head(file, std::min<size_t>(size, kHeadBytes));
    KeyLister lister;
    Json::sax_parse(decode_text(head), &lister, Json::input_format_t::json, true, true);
    return lister.keys;
}

}  // namespace framewise
