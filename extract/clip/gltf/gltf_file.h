// A glTF is JSON that describes arrays of numbers (accessors) in binary buffers. A GLB holds the JSON and one buffer.
#pragma once

#include <map>
#include <optional>

#include "core/json.h"

namespace framewise {

/// Everything here throws an `Error` or a `FileFault` for a file that breaks the format.
class GltfFile {
public:
    explicit GltfFile(const Path& file);

    [[nodiscard]] const JsonView& json() const { return json_; }
    /// One of the top-level lists, such as "nodes".
    [[nodiscard]] const std::vector<JsonView>& list(const std::string& name);
    /// A place in that list, as the file gives one.
    [[nodiscard]] size_t index_in(const std::string& name, const JsonView& index);
    [[nodiscard]] const JsonView& item(const std::string& name, const JsonView& index) {
        return list(name)[index_in(name, index)];
    }

    /// The accessor's elements, each of `width` numbers, one after another.
    [[nodiscard]] std::vector<double> numbers(const JsonView& accessor_index, size_t width);

private:
    [[nodiscard]] const std::string& buffer(const JsonView& index);
    [[nodiscard]] std::vector<double> stored_numbers(const JsonView& place, const JsonView& typed, size_t count,
                                                     size_t width);

    std::optional<std::string> binary_chunk_;
    JsonView json_;
    std::map<std::string, std::vector<JsonView>> lists_;
    std::map<size_t, std::string> buffers_;
};

/// A file may name any other. All that a glTF gets is `.bin` files in or under its own folder.
[[nodiscard]] bool may_open_as_buffer(const Path& gltf, const Path& buffer);

}  // namespace framewise
