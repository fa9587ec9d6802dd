#include "mark/scene_mesh.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "pipeline/batch/assimp_guard.h"

namespace framewise {

Json scene_mesh_json(const Path& file) {
    constexpr size_t kMostTriangles = 200'000;  // A page draws so many several times a second with no graphics card.
    constexpr int kDecimals = 4;
    static_cast<void>(read_guarded_scene(file));
    std::vector<std::pair<double, SceneNode>> nodes;  // Each with its reach from its first corner.
    for_each_scene_node(file, [&](const SceneNode& node) {
        double reach = 0;
        for (const Vec3& corner : node.corners) reach = std::max(reach, length(corner - node.corners.front()));
        if (!node.corners.empty()) nodes.emplace_back(reach, node);
    });
    std::ranges::stable_sort(nodes, std::greater<>{}, [](const auto& each) { return each.first; });
    Json corners = Json::array();
    Json listed = Json::array();
    size_t left_out = 0;
    for (const auto& [reach, node] : nodes) {
        const size_t triangles = std::min(node.corners.size() / 3, kMostTriangles - corners.size() / 9);
        left_out += node.corners.size() / 3 - triangles;
        if (triangles > 0) listed.push_back({{"name", node.name}, {"triangles", triangles}});
        for (size_t i = 0; i < 3 * triangles; ++i) {
            for (const double part : {node.corners[i].x, node.corners[i].y, node.corners[i].z})
                corners.push_back(json_number(part, kDecimals));
        }
    }
    return {{"corners", std::move(corners)}, {"nodes", listed}, {"leftOut", left_out}};
}

}  // namespace framewise
