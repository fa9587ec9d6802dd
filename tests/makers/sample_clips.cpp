#include "tests/makers/sample_clips.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace framewise {
namespace {

constexpr double kPi = std::numbers::pi;

/// Relative to the knee. For the first half of the cycle the foot is planted, and recedes at the body's speed.
FbxCurve foot_curve(const std::string& node, const Motion& motion, double phase) {
    FbxCurve curve{node, {}};
    const int keys = static_cast<int>(std::lround(motion.seconds * 15)) * 2;
    const double reach = motion.stride * motion.seconds / 4;
    for (int key = 0; key <= keys; ++key) {
        const double cycle = std::fmod(1.0 * key / keys + phase, 1);
        const double lift = cycle > 0.5 ? 0.15 * std::sin((cycle - 0.5) * 2 * kPi) : 0;
        curve.keys.emplace_back(motion.seconds * key / keys,
                                Vec3{0, lift - 0.45, reach * (std::abs(4 * cycle - 2) - 1)});
    }
    return curve;
}

Motion forward(const std::string& name, double speed, double seconds) {
    return {name, seconds, {0, 0, speed * seconds}};
}
Motion on_foot(const std::string& name, double speed, double seconds) {
    return {name, seconds, {0, 0, speed * seconds}, speed};
}

std::vector<Motion> body_motions(const std::string& body, double size) {
    const std::string clip = "Ani_Avatar_" + body + "_";
    return {on_foot(clip + "WalkCycle", 1.4 * size, 1.2), on_foot(clip + "RunCycle", 4.6 * size, 0.6),
            on_foot(clip + "SprintCycle", 7 * size, 0.4), forward(clip + "SprintBS", 9 * size, 0.8),
            {clip + "ClimbU", 1, {0, 0.9 * size, 0}},     {clip + "ClimbDashU", 1, {0, 2.8 * size, 0}},
            forward(clip + "SwimF", 1.6 * size, 1.5),     forward(clip + "SwimDash", 3.2 * size, 1),
            {clip + "SwimDie", 2.5, {0, -0.8, 0}}};
}

}  // namespace

FbxScene walker(const std::vector<Motion>& motions) {
    FbxScene scene{
        {{"Root"}, {"Hips", "Root", {0, 0.9, 0}}, {"Spine", "Hips", {0, 0.3, 0}}, {"Head", "Spine", {0, 0.4, 0}}}};
    for (const auto& [side, x] : {std::pair<std::string, double>{"Left", 0.1}, {"Right", -0.1}}) {
        scene.nodes.push_back({side + "Leg", "Hips", {x, -0.45, 0}});
        scene.nodes.push_back({side + "Foot", side + "Leg", {0, -0.45, 0}});
    }
    for (const Motion& motion : motions) {
        FbxTake take{motion.name, 0, motion.seconds, {{"Root", {{0, {}}, {motion.seconds, motion.travel}}}}};
        if (motion.stride > 0) {
            take.curves.push_back(foot_curve("LeftFoot", motion, 0));
            take.curves.push_back(foot_curve("RightFoot", motion, 0.5));
        }
        scene.takes.push_back(take);
    }
    return scene;
}

FbxNode capsule_mesh(const std::string& name, double height, double radius) {
    constexpr int kSides = 8;
    FbxNode node{name};
    const auto rim = [&](int side, double y) {
        return Vec3{radius * std::cos(2 * kPi * side / kSides), y, radius * std::sin(2 * kPi * side / kSides)};
    };
    const double top = height - radius;
    for (int side = 0; side < kSides; ++side) {
        node.triangles.insert(node.triangles.end(),
                              {Vec3{}, rim(side, radius), rim(side + 1, radius), rim(side, radius), rim(side, top),
                               rim(side + 1, top), rim(side, radius), rim(side + 1, top), rim(side + 1, radius),
                               Vec3{0, height, 0}, rim(side + 1, top), rim(side, top)});
    }
    return node;
}

std::map<std::string, std::string> sample_clips() {
    std::map<std::string, std::string> files;
    // One body has a file a clip, named by the file.
    for (Motion motion : body_motions("Girl", 1)) {
        const std::string file = "girl/" + std::exchange(motion.name, "Take 001") + ".fbx";
        files[file] = fbx_text(walker({motion}));
    }
    // The others have all their takes in one file. This one has a collider too.
    FbxScene boy = walker(body_motions("Boy", 1.05));
    boy.nodes.push_back(capsule_mesh("Collider", 1.7, 0.28));
    files["Boy.fbx"] = fbx_text(boy);
    // This one lacks its SwimDash.
    std::vector<Motion> lady = body_motions("Lady", 1.15);
    std::erase_if(lady, [](const Motion& motion) { return motion.name.ends_with("SwimDash"); });
    files["Lady.fbx"] = fbx_text(walker(lady));
    return files;
}

}  // namespace framewise
