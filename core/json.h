// Reading JSON as people save it. A `JsonView` knows its file and its place in it, so every complaint names both.
// Keys match in any letter case, null counts as absent, and a number may be quoted, with a point or a comma.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/files.h"

namespace framewise {

/// Keeps the order of keys, so that what a user wrote comes back as they wrote it.
using Json = nlohmann::ordered_json;

constexpr std::uintmax_t kMostJsonBytes = 256 * kMebibyte;
constexpr int kMostJsonDepth = 100;
/// In one object. Looking a key up in an ordered object is linear, so a huge one would take quadratic time to build.
constexpr size_t kMostJsonKeys = 20'000;

/// The version of every stored format.
constexpr int kFormat = 1;

class JsonView {
public:
    [[nodiscard]] static JsonView read(const Path& file);
    [[nodiscard]] static JsonView parse(std::string bytes, const Path& file);

    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_text() const;

    /// Empty if this is no object or lacks the key.
    [[nodiscard]] std::optional<JsonView> find(std::string_view key) const;
    [[nodiscard]] JsonView at(std::string_view key) const;
    [[nodiscard]] std::vector<JsonView> items() const;
    /// The items of the list under `key`; none if it is absent.
    [[nodiscard]] std::vector<JsonView> items(std::string_view key) const;
    /// An object's values but `note`. Each knows its `key()`.
    [[nodiscard]] std::vector<JsonView> members() const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_or(std::string_view key, std::string_view otherwise) const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] double number_between(double least, double most) const;
    [[nodiscard]] int integer_from(int least) const;
    /// Which of the names this text is, in any letter case.
    [[nodiscard]] size_t choice(std::string_view kind, const std::vector<std::string>& names) const;
    [[nodiscard]] Path path() const { return path_from(file(), text()); }

    /// Requires an object whose keys are among these, or `note`.
    void allow_keys(std::vector<std::string> keys) const;
    /// The same for the top of one of our own files, which must also be of a known format and repeat no key.
    void require_format(std::vector<std::string> keys) const;

    /// For other people's files, where "F" and "f" may be two keys. The parser would keep only the last of a pair.
    void require_no_repeated_key() const;

    [[noreturn]] void fail(std::string_view cause) const;

    [[nodiscard]] const Path& file() const;
    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] const std::string& pointer() const { return pointer_; }
    [[nodiscard]] const Json& raw() const { return *value_; }

private:
    struct Document;

    JsonView(std::shared_ptr<const Document> document, const Json& value, std::string pointer, std::string key);
    [[nodiscard]] JsonView child(const Json& value, const std::string& key) const;
    [[noreturn]] void expected(std::string_view what) const;

    std::shared_ptr<const Document> document_;
    const Json* value_;
    std::string pointer_;
    std::string key_;
};

/// The parser's message, as the cause of an `Error`.
[[nodiscard]] std::string json_fault(std::string_view message);

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_text(const Json& value);

/// The same on one line, with no spaces and no newline.
[[nodiscard]] std::string json_line(const Json& value);

/// The text as a JSON string, quotes included.
[[nodiscard]] std::string json_quoted(std::string_view text);

/// Rounded, whole numbers without a point, and null where there is none.
[[nodiscard]] Json json_number(std::optional<double> value, int decimals = 6);

}  // namespace framewise
