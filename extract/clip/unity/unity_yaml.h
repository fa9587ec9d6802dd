// Unity's text assets are YAML with quirks that yaml-cpp rejects, and far too large to parse whole: 335 ms for a
// 1.3 MB clip. A `UnityBlock` finds its way by indentation alone, and only the blocks that are needed get parsed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec3.h"
#include "extract/clip/clip_file.h"

namespace YAML {
class Node;
}

namespace framewise {

/// A run of whole lines: one `key: ...` with all that is indented under it, or one item of a list.
class UnityBlock {
public:
    UnityBlock(std::string_view text, size_t indent) : text_(text), indent_(indent) {}

    /// The block under this one with that key.
    [[nodiscard]] std::optional<UnityBlock> find(std::string_view key) const;
    /// The same, throwing a `FileFault` if there is none.
    [[nodiscard]] UnityBlock at(std::string_view key) const;
    /// The items of the list under `key`; none if it is absent.
    [[nodiscard]] std::vector<UnityBlock> items(std::string_view key) const;
    /// Whether the text stops on that key's line, with no newline after it.
    [[nodiscard]] bool ends_file_with(std::string_view key) const { return !at(key).text_.ends_with('\n'); }

    /// What follows this block's key, parsed.
    [[nodiscard]] YAML::Node value() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number() const;
    /// Quick, and empty for anything but a bare number.
    [[nodiscard]] std::optional<double> plain_number() const;
    [[nodiscard]] double number_or(std::string_view key, double otherwise) const;
    [[nodiscard]] Vec3 vector() const;
    /// The object that a `{fileID: n}` points to.
    [[nodiscard]] std::string reference() const;

private:
    std::string_view text_;
    size_t indent_;  ///< The column of this block's key, or of its dash.
};

/// One `--- !u!74 &7400000` section.
struct UnityObject {
    std::string type;
    std::string id;
    bool stripped = false;
    UnityBlock block;
};

/// Views into `text`, which must outlive them.
[[nodiscard]] std::vector<UnityObject> split_unity_objects(std::string_view text);

/// Reads "Infinity" as Unity writes it. Throws a `FileFault` for anything that is not a number.
[[nodiscard]] double unity_number(const YAML::Node& scalar);

}  // namespace framewise
