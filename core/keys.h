// The keys of our JSON files are declared once, as data: each with its type, one line of help and its default.
//
//     schema::object({{"box", box_type(), "Where it is.", schema::required()},
//                     {"fill", schema::number(0.1, 1), "How full it is.", schema::by_default("1")}})
//
// `KeyedJson` reads a file by its declaration, and `json_schema` publishes the same declaration as a JSON Schema.
#pragma once

#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.h"

namespace framewise::schema {

struct Key;

/// What a JSON value may be. The functions below make one.
struct Type {
    enum class Kind { Anything, Text, Boolean, Number, Integer, Choice, List, Tuple, Object, Map, Either, Reference };

    Kind kind = Kind::Anything;
    double least = 0;
    double most = 0;
    size_t most_items = std::numeric_limits<size_t>::max();
    std::string noun{};                ///< What a message calls a choice, a tuple, or a list's items.
    std::vector<std::string> names{};  ///< Of a choice.
    std::vector<Type> parts{};         ///< A list's or a map's one type of item, a tuple's items, or the alternatives.
    std::vector<Key> keys;             ///< Of an object. It has no {}, for which Clang would need `Key` whole.
    std::string selector{};            ///< The key whose value picks one of the alternatives.
    const Type& (*target)() = nullptr;
    std::string definition{};
    std::string role{};
    bool is_nullable = false;
    bool is_open = false;
    bool is_a_document = false;
    bool may_lack_its_list = false;
    bool has_identifiers = false;

    /// Gives it a name in the schema's `$defs`, for a type that is used more than once.
    [[nodiscard]] Type defined_as(std::string name) const;
    /// A word by which code that visits a document finds values of this type, such as those that name a file.
    [[nodiscard]] Type with_role(std::string word) const;
    /// Null has a meaning here, or is written by us.
    [[nodiscard]] Type or_null() const;
    /// For a list or a map.
    [[nodiscard]] Type at_most(size_t count, std::string items) const;
    /// For an object that may have other keys. It is never respelled.
    [[nodiscard]] Type open() const;
    /// For a map whose keys become names in source code.
    [[nodiscard]] Type named_by_identifiers() const;

    /// In any letter case. Null if it declares no such key.
    [[nodiscard]] const Key* find(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> key_names() const;
};

/// What it means that a key is left out. If neither is set, the code that reads the key decides.
struct Absence {
    bool is_an_error = false;
    std::string otherwise{};
};

[[nodiscard]] Absence required();
/// The value as a user might quote it: "60", "false" or "{body}_{action}".
[[nodiscard]] Absence by_default(std::string value);

struct Key {
    std::string name;
    Type type;
    std::string help;
    Absence absence{};
};

[[nodiscard]] Type text();
[[nodiscard]] Type boolean();
[[nodiscard]] Type number(double least, double most);
[[nodiscard]] Type integer_from(int least);
/// `noun` completes "unknown ...".
[[nodiscard]] Type choice(std::string noun, std::vector<std::string> names);
[[nodiscard]] Type list(Type item);
/// A list, or one item without it.
[[nodiscard]] Type one_or_more(Type item);
/// A list of `count` items. `form` completes "expected ...", as "[x, y]" does.
[[nodiscard]] Type tuple(std::string form, size_t count, const Type& item);
[[nodiscard]] Type tuple(std::string form, std::vector<Type> items);
/// Every object may also have a `note`.
[[nodiscard]] Type object(std::vector<Key> keys);
/// The object at the top of a file, which may also have `format` and `$schema`.
[[nodiscard]] Type document(std::vector<Key> keys);
/// An object whose keys the user chooses.
[[nodiscard]] Type map(Type value);
/// The first that a value looks like, or else the last. Objects are told apart by their first keys.
[[nodiscard]] Type either(std::vector<Type> alternatives);
/// Objects whose first key, `selector`, is a choice of one name: that of the alternative.
[[nodiscard]] Type selected_by(std::string selector, std::vector<Type> objects);
/// For a type that contains itself. The target must be `defined_as` something.
[[nodiscard]] Type same_as(const Type& (*target)());

/// The type that this value is to be read as: never a reference, and alternatives only if its selector names none.
[[nodiscard]] const Type& resolved(const Type& type, const JsonView& value);

/// Calls `see` on the value and on each declared value within it. What does not fit the type is passed over.
void visit(const JsonView& value, const Type& type, const std::function<void(const JsonView&, const Type&)>& see);

/// The value as we would write it: keys and choices in their declared letter case, no quoted numbers, and no null keys.
/// What does not fit the type is kept as it is. `adjust` may then change each value that has a role.
[[nodiscard]] Json respelled(const JsonView& value, const Type& type,
                             const std::function<void(Json&, std::string_view role)>& adjust = {});

}  // namespace framewise::schema
