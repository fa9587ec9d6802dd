#include "core/keyed_json.h"

#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {

using Kind = schema::Type::Kind;

KeyedJson::KeyedJson(const JsonView& json, const schema::Type& type)
    : JsonView(json), declared_(&type), type_(&schema::resolved(type, json)) {
    if (type.is_nullable && is_null()) return;
    // Its selector is missing, or names no alternative. This says which.
    if (type_->kind == Kind::Either) static_cast<void>(json.at(type_->selector).choice(type_->selector, type_->names));
    if (type_->kind != Kind::Object || type_->is_open) return;
    std::vector<std::string> names = type_->key_names();
    // A slip in the key that picks an alternative ends here, at the last one, and should still get its suggestion.
    const schema::Type& whole = type.kind == Kind::Reference ? type.target() : type;
    if (whole.kind == Kind::Either && type_ == &whole.parts.back()) {
        for (const schema::Type& other : whole.parts) {
            if (!other.keys.empty()) names.push_back(other.keys.front().name);
        }
    }
    type_->is_a_document ? require_format(std::move(names)) : allow_keys(std::move(names));
}

bool KeyedJson::is_null() const {
    return raw().is_null();
}

std::optional<KeyedJson> KeyedJson::find(std::string_view key) const {
    const schema::Type& inner = declared(key).type;
    const std::optional<JsonView> value = JsonView::find(key);
    return value ? std::optional(KeyedJson(*value, inner)) : std::nullopt;
}

KeyedJson KeyedJson::at(std::string_view key) const {
    const schema::Key& own = declared(key);
    if (JsonView::find(key) || own.absence.otherwise.empty()) return {JsonView::at(key), own.type};
    return {parse(json_quoted(own.absence.otherwise), file()), own.type};
}

std::optional<double> KeyedJson::find_number(std::string_view key) const {
    const std::optional<KeyedJson> value = find(key);
    return value ? std::optional(value->number()) : std::nullopt;
}

std::string KeyedJson::text_or(std::string_view key, std::string_view otherwise) const {
    return JsonView::text_or(declared(key).name, otherwise);
}

std::vector<KeyedJson> KeyedJson::items() const {
    if (declared_->may_lack_its_list && !is_array()) return {KeyedJson(*this, declared_->parts.front())};
    const bool is_a_tuple = type_->kind == Kind::Tuple;
    if (!is_a_tuple) require_kind(Kind::List);
    if (is_a_tuple && (!is_array() || raw().size() != type_->parts.size())) fail("expected " + type_->noun);
    if (is_array()) require_few(raw().size());
    std::vector<KeyedJson> all;
    for (const JsonView& item : JsonView::items()) all.emplace_back(item, type_->parts[is_a_tuple ? all.size() : 0]);
    return all;
}

std::vector<KeyedJson> KeyedJson::members() const {
    require_kind(Kind::Map);
    const std::vector<JsonView> views = JsonView::members();
    require_few(views.size());
    std::vector<KeyedJson> all;
    for (const JsonView& member : views) {
        if (type_->has_identifiers && !is_identifier(member.key()))
            member.fail("this name is to be a letter, then letters, digits or _");
        all.emplace_back(member, type_->parts.front());
    }
    return all;
}

std::vector<KeyedJson> KeyedJson::items(std::string_view key) const {
    const std::optional<KeyedJson> list = find(key);
    return list ? list->items() : std::vector<KeyedJson>{};
}

std::vector<KeyedJson> KeyedJson::members(std::string_view key) const {
    const std::optional<KeyedJson> map = find(key);
    return map ? map->members() : std::vector<KeyedJson>{};
}

double KeyedJson::number() const {
    require_kind(Kind::Number);
    return number_between(type_->least, type_->most);
}

int KeyedJson::integer() const {
    require_kind(Kind::Integer);
    return integer_from(static_cast<int>(type_->least));
}

size_t KeyedJson::choice() const {
    require_kind(Kind::Choice);
    return choice(type_->noun, type_->names);
}

const schema::Key& KeyedJson::declared(std::string_view key) const {
    const schema::Key* found = type_->find(key);
    if (found == nullptr) throw std::logic_error(fmt::format("the key {}/{} is not declared", pointer(), key));
    return *found;
}

void KeyedJson::require_kind(Kind kind) const {
    if (type_->kind != kind) throw std::logic_error(pointer() + " is not read as the type that is declared for it");
}

void KeyedJson::require_few(size_t count) const {
    if (count > type_->most_items) fail(fmt::format("more than the limit of {} {}", type_->most_items, type_->noun));
}

}  // namespace framewise
