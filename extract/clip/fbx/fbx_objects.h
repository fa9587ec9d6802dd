// An FBX's objects lie in one flat list, and connections say what belongs to what: a curve to one axis of a curve node,
// that to a property of a model and to a layer, and the layer to a stack, which is a take.
#pragma once

#include <map>
#include <optional>

#include <Eigen/Geometry>

#include "extract/clip/fbx/fbx_records.h"

namespace framewise {

struct FbxConnection {
    const FbxRecord* object;
    std::string_view property;  ///< Of the owner; empty for a connection to the owner as a whole.
};

class FbxObjects {
public:
    explicit FbxObjects(const Path& file);

    [[nodiscard]] const FbxRecord& top() const { return file_.top(); }
    /// The objects of a kind, such as "Model", that are connected to the owner, in the file's order. The scene is 0.
    [[nodiscard]] std::vector<FbxConnection> connected(std::int64_t owner, std::string_view kind) const;

    /// The object's own value, or else the default that the file gives its kind.
    [[nodiscard]] std::optional<double> number(const FbxRecord& object, std::string_view property) const;
    [[nodiscard]] Eigen::Vector3d vector(const FbxRecord& object, std::string_view property,
                                         double otherwise = 0) const;

    [[nodiscard]] double seconds(double file_time) const { return file_time / time_per_second_; }
    [[nodiscard]] double frames_per_second() const;
    [[nodiscard]] double metres_per_unit() const;
    /// To metres, Y up, right-handed.
    [[nodiscard]] Eigen::Affine3d world_from_file() const;

private:
    [[nodiscard]] const FbxRecord* find_property(const FbxRecord& object, std::string_view property) const;
    [[nodiscard]] double setting(std::string_view property, double otherwise) const;

    FbxFile file_;
    std::map<std::int64_t, std::vector<FbxConnection>> connections_;
    std::map<std::string_view, const FbxRecord*> defaults_;
    double time_per_second_ = 46'186'158'000;
};

/// Without the name of its kind, which FBX joins to it.
[[nodiscard]] std::string name_of(const FbxRecord& object);

}  // namespace framewise
