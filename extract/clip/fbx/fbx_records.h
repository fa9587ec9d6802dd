// An FBX file, binary or ASCII, is a tree of records: each has a name, some values and some children.
// Everything here throws a `FileFault` for a file that is cut short or damaged.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.h"

namespace framewise {

struct FbxValue {
    /// The binary format's letter for the type, in lower case for an array. From ASCII: 'S' or 'D', and '*' for an
    /// array.
    char type = 'D';
    double number = 0;
    std::int64_t id = 0;       ///< The same number, exactly, if it is whole.
    std::string_view bytes{};  ///< A string, or an array as it is stored.
    size_t count = 0;
    bool is_deflated = false;
};

struct FbxRecord {
    std::string_view name{};
    std::vector<FbxValue> values{};
    std::vector<FbxRecord> children{};

    /// The first child of that name. If there is none it is an empty record, so that calls can be chained.
    [[nodiscard]] const FbxRecord& operator[](std::string_view child) const;
    [[nodiscard]] explicit operator bool() const { return !name.empty(); }

    [[nodiscard]] std::string_view text(size_t index) const { return index < values.size() ? values[index].bytes : ""; }
    [[nodiscard]] std::int64_t id(size_t index) const { return index < values.size() ? values[index].id : -1; }
    [[nodiscard]] double number(size_t index, double otherwise) const {
        return index < values.size() ? values[index].number : otherwise;
    }
    /// The array that it holds. Arrays are unpacked only here, since most are meshes that nothing asks for.
    [[nodiscard]] std::vector<double> numbers() const;
};

class FbxFile {
public:
    explicit FbxFile(const Path& file);
    FbxFile(const FbxFile&) = delete;
    FbxFile& operator=(const FbxFile&) = delete;

    [[nodiscard]] const FbxRecord& top() const { return top_; }
    [[nodiscard]] int version() const { return version_; }

private:
    std::string bytes_;  ///< The records point into these.
    int version_ = 0;    ///< 7400 for FBX 7.4.
    FbxRecord top_;
};

}  // namespace framewise
