#include "core/json_schema.h"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

namespace framewise {
namespace {

using schema::Type;
using Kind = Type::Kind;

class SchemaWriter {
public:
    /// In its place, or as a reference to its definition.
    Json use(const Type& type) {
        if (type.kind == Kind::Reference) return use(type.target());
        Json json = type.definition.empty() ? describe(type) : define(type);
        return type.is_nullable ? any_of({json, typed("null")}) : json;
    }

    std::map<std::string, Json> definitions;

private:
    static Json typed(const char* name) { return {{"type", name}}; }

    static Json any_of(const std::vector<Json>& alternatives) { return {{"anyOf", alternatives}}; }

    Json define(const Type& type) {
        // It is entered before it is described, since it may contain itself.
        if (definitions.try_emplace(type.definition).second) definitions[type.definition] = describe(type);
        return {{"$ref", "#/$defs/" + type.definition}};
    }

    std::vector<Json> use_parts(const Type& type) {
        std::vector<Json> parts;
        for (const Type& part : type.parts) parts.push_back(use(part));
        return parts;
    }

    Json describe(const Type& type) {
        constexpr int kDecimals = 6;
        switch (type.kind) {
            case Kind::Text:
                return typed("string");
            case Kind::Boolean:
                return typed("boolean");
            case Kind::Number:
                return {{"type", "number"},
                        {"minimum", json_number(type.least, kDecimals)},
                        {"maximum", json_number(type.most, kDecimals)}};
            case Kind::Integer:
                return {{"type", "integer"}, {"minimum", json_number(type.least)}};
            case Kind::Choice:
                return {{"enum", type.names}};
            case Kind::List:
                return describe_list(type);
            case Kind::Tuple:
                return describe_tuple(type);
            case Kind::Object:
                return describe_object(type);
            case Kind::Map:
                return describe_map(type);
            case Kind::Either:
                return any_of(use_parts(type));
            default:
                return Json::object();
        }
    }

    Json describe_list(const Type& type) {
        const Json item = use(type.parts.front());
        Json json{{"type", "array"}, {"items", item}};
        if (type.most_items != Type{}.most_items) json["maxItems"] = type.most_items;
        return type.may_lack_its_list ? any_of({json, item}) : json;
    }

    Json describe_tuple(const Type& type) {
        const std::vector<Json> parts = use_parts(type);
        Json json = typed("array");
        if (std::ranges::count(parts, parts.front()) == std::ssize(parts)) {
            json["items"] = parts.front();
        } else {
            json["prefixItems"] = parts;
        }
        json["minItems"] = parts.size();
        json["maxItems"] = parts.size();
        return json;
    }

    Json describe_object(const Type& type) {
        Json properties = Json::object();
        std::vector<std::string> required;
        for (const auto& [name, inner, help, absence] : type.keys) {
            Json property{{"description", help}};
            property.update(use(inner));
            if (!absence.otherwise.empty())
                property["default"] = schema::respelled(JsonView::parse(json_quoted(absence.otherwise), name), inner);
            properties[name] = property;
            if (absence.is_an_error) required.push_back(name);
        }
        properties["note"] = Json::object();
        Json json{{"type", "object"}, {"properties", properties}};
        if (!required.empty()) json["required"] = required;
        if (!type.is_open) json["additionalProperties"] = false;
        return json;
    }

    Json describe_map(const Type& type) {
        Json json = typed("object");
        json["properties"]["note"] = Json::object();
        json["additionalProperties"] = use(type.parts.front());
        if (type.has_identifiers) json["propertyNames"]["pattern"] = "^[A-Za-z][A-Za-z0-9_]*$";
        return json;
    }
};

}  // namespace

Json json_schema(const std::string& title, const Type& type) {
    SchemaWriter writer;
    Json json{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", title}};
    json.update(writer.use(type));
    if (!writer.definitions.empty()) json["$defs"] = writer.definitions;
    return json;
}

}  // namespace framewise
