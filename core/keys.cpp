#include "core/keys.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise::schema {
namespace {

using Kind = Type::Kind;
using Adjust = std::function<void(Json&, std::string_view)>;

template <typename Member>
Type with(Type type, Member Type::* member, Member value) {
    type.*member = std::move(value);
    return type;
}

/// Null if the value is none of the choice's names.
const std::string* chosen(const Type& choice, const JsonView& value) {
    if (!value.is_text()) return nullptr;
    const std::string written = value.text();
    const auto name = std::ranges::find_if(
        choice.names, [&](const std::string& each) { return same_ignoring_case(each, trim(written)); });
    return name == choice.names.end() ? nullptr : &*name;
}

std::optional<double> quoted_number(const JsonView& value) {
    return value.is_text() ? parse_written_number(value.text()).value : std::nullopt;
}

bool looks_like(const Type& type, const JsonView& value) {
    switch (type.kind) {
        case Kind::Text:
            return value.is_text();
        case Kind::Choice:
            return chosen(type, value) != nullptr;
        case Kind::Number:
        case Kind::Integer:
            return value.raw().is_number() || quoted_number(value);
        case Kind::List:
        case Kind::Tuple:
            return value.is_array();
        case Kind::Object:
        case Kind::Map:
            return value.is_object();
        default:
            return false;
    }
}

const Type& alternative_for(const Type& either, const JsonView& value) {
    const Type* last_alike = &either.parts.back();
    for (const Type& part : either.parts) {
        // A misspelt name is still read as the choice, which suggests the right one.
        if (part.kind == Kind::Choice && value.is_text()) last_alike = &part;
        if (!looks_like(part, value)) continue;
        if (part.keys.empty() || value.find(part.keys.front().name)) return part;
        last_alike = &part;
    }
    return *last_alike;
}

/// Null for an item that the type has no place for.
const Type* item_type(const Type& type, size_t index) {
    if (type.kind == Kind::List) return &type.parts.front();
    return type.kind == Kind::Tuple && index < type.parts.size() ? &type.parts[index] : nullptr;
}

const Type* member_type(const Type& type, const std::string& key) {
    if (type.kind == Kind::Map) return &type.parts.front();
    const Key* declared = type.find(key);
    return declared == nullptr ? nullptr : &declared->type;
}

Json respelled_object(const JsonView& value, const Type& type, const Adjust& adjust) {
    const std::vector<JsonView> members = value.members();
    auto member = members.begin();
    Json object = Json::object();
    // `members` leaves the note out, and it is to keep its place.
    for (const auto& [written, raw] : value.raw().items()) {
        if (same_ignoring_case(trim(written), "note")) {
            if (!raw.is_null()) object["note"] = raw;
            continue;
        }
        const JsonView& view = *member++;
        if (raw.is_null()) continue;
        const Key* declared = type.find(view.key());
        const Type* inner = member_type(type, view.key());
        object[declared == nullptr ? view.key() : declared->name] =
            inner == nullptr ? raw : respelled(view, *inner, adjust);
    }
    return object;
}

Json respelled_as(const JsonView& value, const Type& type, const Adjust& adjust) {
    if (value.is_object() && looks_like(type, value) && !type.is_open) return respelled_object(value, type, adjust);
    if (value.is_array()) {
        Json items = Json::array();
        for (const JsonView& item : value.items()) {
            const Type* inner = item_type(type, items.size());
            items.push_back(inner == nullptr ? item.raw() : respelled(item, *inner, adjust));
        }
        return items;
    }
    if (const std::string* name = chosen(type, value)) return *name;
    if (type.kind == Kind::Boolean && value.is_text()) {
        if (const std::optional<bool> answer = parse_yes_or_no(value.text())) return *answer;
    }
    constexpr int kDecimals = 9;
    const bool is_numeric = type.kind == Kind::Number || type.kind == Kind::Integer;
    return is_numeric && quoted_number(value) ? json_number(quoted_number(value), kDecimals) : value.raw();
}

}  // namespace

Type Type::defined_as(std::string name) const {
    return with(*this, &Type::definition, std::move(name));
}

Type Type::with_role(std::string word) const {
    return with(*this, &Type::role, std::move(word));
}

Type Type::or_null() const {
    return with(*this, &Type::is_nullable, true);
}

Type Type::at_most(size_t count, std::string items) const {
    return with(with(*this, &Type::most_items, count), &Type::noun, std::move(items));
}

Type Type::open() const {
    return with(*this, &Type::is_open, true);
}

Type Type::named_by_identifiers() const {
    return with(*this, &Type::has_identifiers, true);
}

const Key* Type::find(std::string_view key) const {
    const auto found = std::ranges::find_if(keys, [&](const Key& each) { return same_ignoring_case(each.name, key); });
    return found == keys.end() ? nullptr : &*found;
}

std::vector<std::string> Type::key_names() const {
    std::vector<std::string> all;
    std::ranges::transform(keys, std::back_inserter(all), &Key::name);
    return all;
}

Absence required() {
    return {.is_an_error = true};
}

Absence by_default(std::string value) {
    return {.otherwise = std::move(value)};
}

Type text() {
    return {.kind = Kind::Text, .keys = {}};
}

Type boolean() {
    return {.kind = Kind::Boolean, .keys = {}};
}

Type number(double least, double most) {
    return {.kind = Kind::Number, .least = least, .most = most, .keys = {}};
}

Type integer_from(int least) {
    return {.kind = Kind::Integer, .least = static_cast<double>(least), .keys = {}};
}

Type choice(std::string noun, std::vector<std::string> names) {
    return {.kind = Kind::Choice, .noun = std::move(noun), .names = std::move(names), .keys = {}};
}

Type list(Type item) {
    return {.kind = Kind::List, .parts = {std::move(item)}, .keys = {}};
}

Type one_or_more(Type item) {
    return with(list(std::move(item)), &Type::may_lack_its_list, true);
}

Type tuple(std::string form, size_t count, const Type& item) {
    return tuple(std::move(form), std::vector(count, item));
}

Type tuple(std::string form, std::vector<Type> items) {
    return {.kind = Kind::Tuple, .noun = std::move(form), .parts = std::move(items), .keys = {}};
}

Type object(std::vector<Key> keys) {
    return {.kind = Kind::Object, .keys = std::move(keys)};
}

Type document(std::vector<Key> keys) {
    keys.push_back({"format", number(1, kFormat), "The version of this format.", by_default("1")});
    keys.push_back({"$schema", text(), "The path or address of this schema, for an editor."});
    return with(object(std::move(keys)), &Type::is_a_document, true);
}

Type map(Type value) {
    return {.kind = Kind::Map, .parts = {std::move(value)}, .keys = {}};
}

Type either(std::vector<Type> alternatives) {
    return {.kind = Kind::Either, .parts = std::move(alternatives), .keys = {}};
}

Type selected_by(std::string selector, std::vector<Type> objects) {
    Type type = with(either(std::move(objects)), &Type::selector, std::move(selector));
    for (const Type& part : type.parts) type.names.push_back(part.keys.front().type.names.front());
    return type;
}

Type same_as(const Type& (*target)()) {
    return {.kind = Kind::Reference, .keys = {}, .target = target};
}

const Type& resolved(const Type& type, const JsonView& value) {
    if (type.kind == Kind::Reference) return resolved(type.target(), value);
    if (type.may_lack_its_list && !value.is_array()) return resolved(type.parts.front(), value);
    const bool has_alternatives = type.kind == Kind::Either;
    if (has_alternatives && type.selector.empty()) return resolved(alternative_for(type, value), value);
    const std::optional<JsonView> selector = has_alternatives ? value.find(type.selector) : std::nullopt;
    const std::string* name = selector ? chosen(type, *selector) : nullptr;
    return name == nullptr ? type : type.parts[static_cast<size_t>(name - type.names.data())];
}

void visit(const JsonView& value, const Type& type, const std::function<void(const JsonView&, const Type&)>& see) {
    const Type& own = resolved(type, value);
    if (!looks_like(own, value)) return;
    see(value, own);
    if (value.is_array()) {
        for (size_t index = 0; const JsonView& item : value.items()) {
            if (const Type* inner = item_type(own, index++)) visit(item, *inner, see);
        }
    } else if (value.is_object()) {
        for (const JsonView& member : value.members()) {
            if (const Type* inner = member_type(own, member.key())) visit(member, *inner, see);
        }
    }
}

Json respelled(const JsonView& value, const Type& type, const Adjust& adjust) {
    const Type& own = resolved(type, value);
    Json json = respelled_as(value, own, adjust);
    if (adjust && !own.role.empty()) adjust(json, own.role);
    return json;
}

}  // namespace framewise::schema
