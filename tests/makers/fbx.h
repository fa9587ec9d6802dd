// Writes ASCII FBX 7.4 directly, so that the reader is tested against something other than Assimp's own exporter.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/vec3.h"

namespace framewise {

struct FbxNode {
    std::string name;
    std::string parent{};
    Vec3 translation{};
    std::vector<std::pair<std::string, Vec3>> properties{};  ///< Such as PreRotation.
    std::vector<Vec3> triangles{};
};

struct FbxCurve {
    std::string node;
    std::vector<std::pair<double, Vec3>> keys;
    std::string property = "Lcl Translation";
    size_t layer = 0;
    std::array<std::string, 3> more{};  ///< Further records of the X, Y and Z curves, such as their tangents.
};

struct FbxTake {
    std::string name;
    double start = 0;
    double stop = 0;
    std::vector<FbxCurve> curves{};
    std::vector<std::vector<std::pair<std::string, double>>> layers{{}};  ///< The properties of each, such as Weight.
};

struct FbxScene {
    std::vector<FbxNode> nodes;
    std::vector<FbxTake> takes{};
    double centimetres_per_unit = 100;
    int up_axis = 1;
};

[[nodiscard]] std::string fbx_text(const FbxScene& scene);

}  // namespace framewise
