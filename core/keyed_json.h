// A JSON value that is read by its declaration (core/keys.h), so that the reading code repeats no range, default or
// list of keys. Each value is checked when it is reached, and bad input throws an `Error` that names its file and
// place. To ask for a key that is not declared is a mistake in the code, and throws `std::logic_error`.
#pragma once

#include "core/keys.h"

namespace framewise {

class KeyedJson : public JsonView {
public:
    /// Refuses an object with an unknown key, and suggests the nearest. The type must outlive this.
    KeyedJson(const JsonView& json, const schema::Type& type);
    KeyedJson(const JsonView& json, schema::Type&& type) = delete;

    /// Of several alternatives, the one that the value is.
    [[nodiscard]] const schema::Type& type() const { return *type_; }
    [[nodiscard]] bool is_null() const;

    /// The key as it is written; empty if it is left out, whatever its default.
    [[nodiscard]] std::optional<KeyedJson> find(std::string_view key) const;
    /// The key as it is written, or else its default. Throws if it has neither.
    [[nodiscard]] KeyedJson at(std::string_view key) const;
    /// For an optional key with no default: empty if it is left out.
    [[nodiscard]] std::optional<double> find_number(std::string_view key) const;
    /// For a text whose default is not a constant, or is empty.
    [[nodiscard]] std::string text_or(std::string_view key, std::string_view otherwise) const;

    /// Of a list or a tuple.
    [[nodiscard]] std::vector<KeyedJson> items() const;
    /// Of a map. Each knows its `key()`.
    [[nodiscard]] std::vector<KeyedJson> members() const;
    /// Those under `key`; none if it is left out.
    [[nodiscard]] std::vector<KeyedJson> items(std::string_view key) const;
    [[nodiscard]] std::vector<KeyedJson> members(std::string_view key) const;

    [[nodiscard]] double number() const;
    [[nodiscard]] int integer() const;
    /// Its place among the declared names.
    [[nodiscard]] size_t choice() const;
    using JsonView::choice;

private:
    [[nodiscard]] const schema::Key& declared(std::string_view key) const;
    void require_kind(schema::Type::Kind kind) const;
    void require_few(size_t count) const;

    const schema::Type* declared_;
    const schema::Type* type_;
};

}  // namespace framewise
