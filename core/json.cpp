#include "core/json.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"

namespace framewise {
namespace {

/// A first pass that builds nothing: it finds what is wrong with a text before memory or stack is spent on it.
class Screening : public Json::json_sax_t {
public:
    std::string fault;
    std::string repeated_key;  ///< In any letter case.
    std::string exactly_repeated_key;

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(size_t /*size*/) override { return enter(); }
    bool start_array(size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        const auto [known, is_new] = keys_.back().try_emplace(lower(name), name);
        if (!is_new && repeated_key.empty()) repeated_key = name;
        if (!is_new && known->second == name) exactly_repeated_key = name;
        if (keys_.back().size() > kMostJsonKeys) {
            fault = fmt::format("an object has more than the limit of {} keys", kMostJsonKeys);
        }
        return fault.empty();
    }

    bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        fault = json_fault(error.what());
        return false;
    }

private:
    bool enter() {
        keys_.emplace_back();
        if (keys_.size() > kMostJsonDepth) fault = fmt::format("nested deeper than the limit of {}", kMostJsonDepth);
        return fault.empty();
    }

    bool leave() {
        keys_.pop_back();
        return true;
    }

    std::vector<std::map<std::string, std::string>> keys_;
};

std::string repeated_text(const std::string& key) {
    return fmt::format("the key \"{}\" appears twice in one object; keep one", key);
}

}  // namespace

struct JsonView::Document {
    Path file;
    Json root;
    std::string repeated_key;
    std::string exactly_repeated_key;
};

JsonView::JsonView(std::shared_ptr<const Document> document, const Json& value, std::string pointer, std::string key)
    : document_(std::move(document)), value_(&value), pointer_(std::move(pointer)), key_(std::move(key)) {}

JsonView JsonView::read(const Path& file) {
    return parse(read_bytes(file, kMostJsonBytes), file);
}

JsonView JsonView::parse(std::string bytes, const Path& file) {
    const std::string text = decode_text(std::move(bytes));
    if (trim(text).empty()) throw Error(file.generic_string(), "the file is empty");
    if (text.find('\0') != std::string::npos) throw Error(file.generic_string(), "not JSON: it holds binary data");
    Screening screening;
    if (!Json::sax_parse(text, &screening, Json::input_format_t::json, true, true)) {
        throw Error(file.generic_string(), screening.fault);
    }
    const auto document = std::make_shared<const Document>(
        Document{file, Json::parse(text, nullptr, true, true), screening.repeated_key, screening.exactly_repeated_key});
    return {document, document->root, "", ""};
}

bool JsonView::is_object() const {
    return value_->is_object();
}
bool JsonView::is_array() const {
    return value_->is_array();
}
bool JsonView::is_text() const {
    return value_->is_string();
}
const Path& JsonView::file() const {
    return document_->file;
}

JsonView JsonView::child(const Json& value, const std::string& key) const {
    return {document_, value, pointer_ + "/" + key, key};
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
    if (!is_object()) return std::nullopt;
    for (auto member = value_->begin(); member != value_->end(); ++member) {
        if (same_ignoring_case(trim(member.key()), key) && !member->is_null()) return child(*member, member.key());
    }
    return std::nullopt;
}

JsonView JsonView::at(std::string_view key) const {
    if (!is_object()) expected("an object");
    std::optional<JsonView> found = find(key);
    if (!found) fail(fmt::format("\"{}\" is missing", key));
    return *found;
}

std::vector<JsonView> JsonView::items() const {
    if (!is_array()) expected("a list");
    std::vector<JsonView> views;
    for (const Json& item : *value_) views.push_back(child(item, std::to_string(views.size())));
    return views;
}

std::vector<JsonView> JsonView::items(std::string_view key) const {
    const std::optional<JsonView> list = find(key);
    return list ? list->items() : std::vector<JsonView>{};
}

std::vector<JsonView> JsonView::members() const {
    if (!is_object()) expected("an object");
    std::vector<JsonView> views;
    for (auto member = value_->begin(); member != value_->end(); ++member) {
        const std::string key(trim(member.key()));
        if (!same_ignoring_case(key, "note")) views.push_back(child(*member, key));
    }
    return views;
}

std::string JsonView::text() const {
    if (!is_text()) expected("text");
    return value_->get<std::string>();
}

std::string JsonView::text_or(std::string_view key, std::string_view otherwise) const {
    const std::optional<JsonView> found = find(key);
    return found ? found->text() : std::string(otherwise);
}

bool JsonView::boolean() const {
    if (value_->is_boolean()) return value_->get<bool>();
    const std::optional<bool> value = parse_yes_or_no(is_text() ? text() : value_->dump());
    if (!value) expected("true or false");
    return *value;
}

double JsonView::number() const {
    if (value_->is_number()) return value_->get<double>();
    if (!is_text()) expected("a number");
    const WrittenNumber number = parse_written_number(text());
    if (!number.value) fail(number.fault);
    return *number.value;
}

double JsonView::number_between(double least, double most) const {
    const double value = number();
    if (value < least || value > most) {
        expected(fmt::format("a number from {} to {}", number_text(least, 9), number_text(most, 9)));
    }
    return value;
}

int JsonView::integer_from(int least) const {
    constexpr int kMost = 1'000'000'000;
    const double value = number_between(least, kMost);
    if (value != std::floor(value)) expected("a whole number");
    return static_cast<int>(value);
}

size_t JsonView::choice(std::string_view kind, const std::vector<std::string>& names) const {
    const std::string name = text();
    for (size_t i = 0; i < names.size(); ++i) {
        if (same_ignoring_case(names[i], trim(name))) return i;
    }
    fail(unknown_name(kind, name, names));
}

void JsonView::allow_keys(std::vector<std::string> keys) const {
    keys.emplace_back("note");
    for (const JsonView& member : members()) {
        const auto is_it = [&](const std::string& key) { return same_ignoring_case(key, member.key()); };
        if (std::ranges::none_of(keys, is_it)) fail(unknown_name("key", member.key(), keys));
    }
}

void JsonView::require_format(std::vector<std::string> keys) const {
    if (const auto format = find("format"); format && format->integer_from(1) > kFormat) {
        fail(fmt::format("format {} needs a later framewise; this one reads format {}", format->integer_from(1),
                         kFormat));
    }
    if (!document_->repeated_key.empty()) fail(repeated_text(document_->repeated_key));
    keys.insert(keys.end(), {"format", "$schema"});
    allow_keys(std::move(keys));
}

void JsonView::require_no_repeated_key() const {
    if (!document_->exactly_repeated_key.empty()) fail(repeated_text(document_->exactly_repeated_key));
}

void JsonView::fail(std::string_view cause) const {
    throw Error(file().generic_string(),
                pointer_.empty() ? std::string(cause) : fmt::format("{}: {}", pointer_, cause));
}

void JsonView::expected(std::string_view what) const {
    constexpr size_t kLongestShown = 60;
    const std::string found = value_->dump(-1, ' ', true, Json::error_handler_t::replace);
    fail(fmt::format("expected {}, found {}{}", what, found.substr(0, kLongestShown),
                     found.size() > kLongestShown ? "..." : ""));
}

std::string json_fault(std::string_view message) {
    constexpr size_t kLongestShown = 200;
    const bool cut_short = message.find("end of input;") != std::string_view::npos ||
                           message.find("missing closing quote") != std::string_view::npos;
    return fmt::format("{}: {}", cut_short ? "the JSON is cut short" : "not valid JSON",
                       message.substr(message.find("] ") + 2, kLongestShown));
}

std::string json_text(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string json_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_quoted(std::string_view text) {
    return json_line(text);
}

Json json_number(std::optional<double> value, int decimals) {
    if (!value || !std::isfinite(*value)) return nullptr;
    const double result = rounded(*value, decimals);
    if (result == std::floor(result) && std::abs(result) < std::numeric_limits<int>::max())
        return static_cast<int>(result);
    return result;
}

}  // namespace framewise
