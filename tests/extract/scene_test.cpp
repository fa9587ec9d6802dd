#include <fmt/core.h>
#include <gmock/gmock.h>

#include "extract/scene/scene_mesh.h"
#include "extract/scene/triangulation.h"
#include "pipeline/scene_world.h"
#include "tests/makers/fbx.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::HasSubstr;
using Corners = std::vector<std::pair<double, double>>;

double area_of(const std::vector<Vec3>& face) {
    std::vector<Vec3> triangles;
    EXPECT_TRUE(triangulate(face, triangles));
    double area = 0;
    for (size_t i = 0; i < triangles.size(); i += 3) {
        const Vec3 a = triangles[i + 1] - triangles[i];
        const Vec3 b = triangles[i + 2] - triangles[i];
        area += std::sqrt(std::max(dot(a, a) * dot(b, b) - dot(a, b) * dot(a, b), 0.0)) / 2;
    }
    return area;
}

TEST(Triangulation, KeepsAFacesAreaFromAnyFirstCornerEitherWayRoundAndInAnyPlane) {
    const std::vector<std::pair<Corners, double>> faces{
        {{{0, 0}, {2, 1}, {4, 0}, {2, 4}}, 6},                                  // A dart.
        {{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},  // A U.
        {{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}, 3},  // An L, with corners in line.
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},  // A hole.
        {{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 2},                                                  // Crossed.
        {{{0, 0}, {1, 0}, {2, 0}, {3, 0}}, 0},
        {{{0, 0}, {1, 0}}, 0}};
    for (const auto& [corners, area] : faces) {
        for (const Vec3 across : {Vec3{0, 0, 1}, Vec3{0, -1, 0}, Vec3{0, 0.6, 0.8}}) {
            std::vector<Vec3> face;
            for (const auto& [x, y] : corners) face.push_back(Vec3{x + 500, 30, -200} + across * y);
            for (size_t turn = 0; turn < 2 * face.size(); ++turn) {
                EXPECT_NEAR(area_of(face), area, 1e-4) << corners.size() << " corners, turn " << turn;
                std::ranges::rotate(face, face.begin() + 1);
                if (turn + 1 == face.size()) std::ranges::reverse(face);
            }
        }
    }
}

TEST(SceneFiles, AConcaveBentFaceIsNoRoofInAnyFormatAndNorAreLinesAndPoints) {
    const Scratch scratch;
    scratch.write("u.obj",
                  "v 0 1 0\nv 3 1 0\nv 3 1.2 3\nv 2 1.2 3\nv 2 1 1\nv 1 1 1\nv 1 0.9 3\nv 0 0.9 3\n"
                  "f 1 2 3 4 5 6 7 8\nl 4 5 6 7 4\np 4 5 7\n");
    const std::string list = "0 1 0\n3 1 0\n3 1.2 3\n2 1.2 3\n2 1 1\n1 1 1\n1 0.9 3\n0 0.9 3\n8 0 1 2 3 4 5 6 7\n";
    scratch.write("u.off", "OFF\n8 1 0\n" + list);
    scratch.write("u.ply",
                  "ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\n"
                  "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
                      list);
    ASSERT_EQ(run_program({"assimp", "export", "u.ply", "u.dae"}, scratch.folder()).status, 0);
    for (const char* name : {"u.obj", "u.off", "u.ply", "u.dae"}) {
        const Scene scene = read_scene(scratch / name);
        const World world = read_world(scratch / name, [](const std::string&) { return false; });
        for (const auto& [x, is_solid] : {std::pair{0.5, true}, {1.5, false}, {2.5, true}}) {
            EXPECT_EQ(scene.surface->under({x, 5, 1.6}).has_value(), is_solid) << name << x;
            EXPECT_EQ(world.face_along({x, 5, 1.6}, {0, -9, 0}).has_value(), is_solid) << name << x;
        }
    }
}

TEST(SceneFiles, AModelsPostRotationIsInverted) {
    const Scratch scratch;
    // A wall at z = 2 becomes a floor 2 m up. Turned the other way it would lie 2 m down.
    const FbxNode wall{"Wall", "", {}, {{"PostRotation", {90, 0, 0}}}, {{-5, -5, 2}, {5, -5, 2}, {0, 5, 2}}};
    const Scene scene = read_scene(scratch.write("a.fbx", fbx_text({{wall}})));
    EXPECT_NEAR(scene.surface->under({0, 5, 0}).value().point.y, 2, 1e-4);
}

TEST(SceneFiles, AGltfsBufferMayBeEscapedButItsMeshesNotPacked) {
    const Scratch scratch;
    scratch.write("a.obj", "v -5 1 -5\nv 5 1 -5\nv 0 1 5\nf 1 2 3\n");
    ASSERT_EQ(run_program({"assimp", "export", "a.obj", "a.gltf", "-fgltf2"}, scratch.folder()).status, 0);
    std::filesystem::rename(scratch / "a.bin", scratch / "my level.bin");
    const std::string text = with_replaced(scratch.read("a.gltf"), "a.bin", "my%20level.bin");
    EXPECT_NEAR(read_scene(scratch.write("a.gltf", text)).surface->under({0, 5, 0}).value().point.y, 1, 1e-4);
    scratch.write("a.gltf", R"({"extensionsRequired": ["KHR_mesh_quantization"],)" + text.substr(1));
    EXPECT_THAT(error_of([&] { static_cast<void>(read_scene(scratch / "a.gltf")); }), HasSubstr("-noq"));
}

TEST(SceneFiles, OneThatWouldLoseFacesIsRefused) {
    const Scratch scratch;
    const auto error = [&](const std::string& name, const std::string& text) {
        return error_of([&] { static_cast<void>(read_scene(scratch.write(name, text))); });
    };
    std::string corners;
    for (int i = 0; i < 10; ++i) corners += fmt::format("{} 0 {}\n", i, i * i);
    EXPECT_THAT(error("a.off", "OFF\n# 1 1\n10 2 0\n" + corners + "3 0 1 2\n10 0 1 2 3 4 5 6 7 8 9\n"),
                HasSubstr("only 1 of its 2 faces"));
    EXPECT_THAT(error("a.ply",
                      "ply\nformat ascii 1.0\nelement vertex 10\nproperty float x\nproperty float y\nproperty float z\n"
                      "element tristrips 1\nproperty list int int vertex_indices\nend_header\n" +
                          corners + "5 0 1 2 3 4\n"),
                HasSubstr("triangle strips"));
    EXPECT_THAT(error("a.obj", "o floor\nv 0 0 0\nv 1 0 0\nv 1 nan 1\nv 0 0 1\nf 1 2 3 4\n"),
                HasSubstr("\"floor\" has a corner that is not a finite"));
}

}  // namespace
}  // namespace framewise
