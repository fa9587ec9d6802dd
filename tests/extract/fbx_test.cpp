#include <bit>
#include <numbers>

#include <fmt/core.h>

#include "tests/extract/clip_reading.h"
#include "tests/support/process.h"

namespace framewise {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

using Fbx = ClipReading;

/// A root that goes 3 m along Z in a one-second take.
FbxScene stroll() {
    return {{{"Root"}, {"Hips", "Root", {0, 1, 0}}}, {{"Walk", 0, 1, {{"Root", {{0, {}}, {1, {0, 0, 3}}}}}}}};
}

std::string key_attributes(unsigned flags, float out_slope = 0, float next_in_slope = 0, unsigned weights = 0) {
    return fmt::format(
        "KeyAttrFlags: *1 {{ a: {} }}\nKeyAttrDataFloat: *4 {{ a: {},{},{},0 }}\nKeyAttrRefCount: *1 {{ a: 9 }}\n",
        flags, std::bit_cast<int>(out_slope), std::bit_cast<int>(next_in_slope), weights);
}

std::string meta_of(const std::string& cuts, const std::string& meshes = "    globalScale: 1\n    useFileScale: 1\n") {
    return "fileFormatVersion: 2\nguid: 1\nModelImporter:\n  animations:\n    clipAnimations:\n" + cuts +
           "    isReadable: 0\n  meshes:\n" + meshes + "  animationType: 3\n";
}

std::string cut_of(const std::string& name, const std::string& take, int first, int last,
                   const std::string& more = "") {
    return fmt::format(
        "    - serializedVersion: 16\n      name: {}\n      takeName: {}\n      firstFrame: {}\n      lastFrame: "
        "{}\n{}",
        name, take, first, last, more);
}

TEST_F(Fbx, ATakesEndsMayFallBetweenKeysThatLieOutsideIt) {
    FbxScene scene = stroll();
    scene.takes = {{"Cut", 0.3, 0.9, {{"Root", {{-1, {0, 0, -4}}, {0.5, {0, 0, 2}}, {5, {0, 0, 20}}}}}}};
    EXPECT_NEAR(measure_root_motion(take_of(scene)).speed, 4, 1e-4);
}

TEST_F(Fbx, TwoNodesOfOneNameAreToldApart) {
    FbxScene scene{{{"outer", "", {}, {{"Lcl Scaling", {0.01, 0.01, 0.01}}}}, {"bone", "outer"}},
                   {{"Run", 0, 1, {{"bone", {{0, {}}, {1, {0, 0, 400}}}}}}}};
    const std::string text = with_replaced(fbx_text(scene), "::outer", "::bone");
    EXPECT_NEAR(motion_in("a.fbx", text).speed, 4, 1e-4);
    EXPECT_THAT(read("a.fbx", text, {.root = "bone"}).unusable_clips, ElementsAre(HasSubstr("\"/bone/bone\"")));
    EXPECT_NEAR(motion_in("a.fbx", text, {.root = "bone/bone"}).speed, 4, 1e-4);
    EXPECT_TRUE(motion_in("a.fbx", text, {.root = "/bone"}).in_place);
}

TEST_F(Fbx, LayersAddOverrideAndAreMutedByTheirSettings) {
    const auto with_layer = [&](const std::vector<std::pair<std::string, double>>& settings) {
        FbxScene scene = stroll();
        scene.takes[0].layers.push_back(settings);
        scene.takes[0].curves.push_back({"Root", {{0, {}}, {1, {0, 0, 2}}}, "Lcl Translation", 1});
        return take_of(scene);
    };
    const auto speed = [&](const std::vector<std::pair<std::string, double>>& settings) {
        return measure_root_motion(with_layer(settings)).speed;
    };
    EXPECT_NEAR(speed({}), 5, 1e-4);
    EXPECT_NEAR(speed({{"Weight", 25}}), 3.5, 1e-4);
    EXPECT_NEAR(speed({{"Mute", 1}}), 3, 1e-4);
    EXPECT_NEAR(speed({{"BlendMode", 1}}), 2, 1e-4);
    EXPECT_NEAR(speed({{"BlendMode", 2}, {"Weight", 25}}), 2.75, 1e-4);
    EXPECT_THAT(with_layer({{"Mute", 1}}).notes, ElementsAre(HasSubstr("\"Layer1\" is muted")));
    EXPECT_EQ(with_layer({{"Weight", 25}}).level_doubt, "");
    EXPECT_THAT(with_layer({{"BlendMode", 1}, {"Weight", 25}}).level_doubt, HasSubstr("programs differ"));
}

TEST_F(Fbx, AnAdditiveLayerTurnsTheBodyFurther) {
    FbxScene scene = stroll();
    scene.takes[0].layers.push_back({{"Weight", 50}});
    scene.takes[0].curves.push_back({"Root", {{0, {}}, {1, {0, 30, 0}}}, "Lcl Rotation"});
    scene.takes[0].curves.push_back({"Root", {{0, {}}, {1, {0, 120, 0}}}, "Lcl Rotation", 1});
    EXPECT_NEAR(take_of(scene).heading.back(), std::numbers::pi / 2, 1e-4);
}

TEST_F(Fbx, KeysFollowTheirInterpolation) {
    const auto height_half_way = [&](const std::string& attributes, double end_height) {
        FbxScene scene = stroll();
        scene.takes[0].curves = {
            {"Root", {{0, {}}, {1, {0, end_height, 3}}}, "Lcl Translation", 0, {"", attributes, ""}}};
        const RootTrack track = take_of(scene);
        return track.position.at(track.position.size() / 2).y;
    };
    EXPECT_NEAR(height_half_way(key_attributes(0x408, 6, -6), 0), 1.5, 1e-4);
    // Both handles reach 0.6 of the way, so each stands at 3.6.
    EXPECT_NEAR(height_half_way(key_attributes(0x3000408, 6, -6, 5999U | 5999U << 16U), 0), 2.7, 1e-3);
    EXPECT_NEAR(height_half_way(key_attributes(0x2), 2), 0, 1e-9);
    EXPECT_NEAR(height_half_way(key_attributes(0x102), 2), 2, 1e-9);
    EXPECT_NEAR(height_half_way(key_attributes(0x4), 2), 1, 1e-9);
}

TEST_F(Fbx, AutomaticTangentsBetweenFarKeysAreCalledApproximate) {
    FbxScene scene = stroll();
    scene.takes[0].curves = {
        {"Root", {{0, {}}, {0.5, {0, 1, 1}}, {1, {0, 0, 2}}}, "Lcl Translation", 0, {"", key_attributes(0x6108), ""}}};
    const RootTrack track = take_of(scene);
    EXPECT_NEAR(measure_root_motion(track).apex.value(), 1, 1e-6);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("bake")));
}

TEST_F(Fbx, ACurveGoesOnPastItsKeysIfItSaysSo) {
    const auto ground = [&](const std::string& type) {
        FbxScene scene = stroll();
        scene.takes[0].stop = 2.5;
        scene.takes[0].curves[0].more[2] = "Post-Extrapolation: { Type: " + type + "\n}\n";
        return measure_root_motion(take_of(scene)).ground;
    };
    EXPECT_NEAR(ground("C"), 3, 1e-4);
    EXPECT_NEAR(ground("K"), 7.5, 1e-4);
    EXPECT_NEAR(ground("A"), 7.5, 1e-4);
    EXPECT_NEAR(ground("A\nRepetition: 1"), 6, 1e-4);
    EXPECT_NEAR(ground("R"), 1.5, 1e-4);
}

TEST_F(Fbx, PostRotationIsInvertedAndTheRotationOrderIsKept) {
    const auto end = [&](const std::vector<std::pair<std::string, Vec3>>& properties) {
        FbxScene scene = stroll();
        scene.nodes.insert(scene.nodes.begin(), {"Rig", "", {}, properties});
        scene.nodes[1].parent = "Rig";
        return take_of(scene).position.back();
    };
    EXPECT_NEAR(end({{"PostRotation", {90, 0, 0}}}).y, 3, 1e-4);
    EXPECT_NEAR(end({{"PreRotation", {90, 0, 0}}}).y, -3, 1e-4);
    EXPECT_NEAR(end({{"PreRotation", {90, 0, 0}}, {"RotationActive", {}}}).z, 3, 1e-4);
    EXPECT_NEAR(end({{"Lcl Rotation", {90, 90, 0}}}).y, -3, 1e-4);
    EXPECT_NEAR(end({{"Lcl Rotation", {90, 90, 0}}, {"RotationOrder", {3, 0, 0}}}).x, 3, 1e-4);
}

TEST_F(Fbx, AJointMayIgnoreItsParentsScale) {
    FbxScene scene = stroll();
    scene.nodes.insert(scene.nodes.begin(), {{"Top", "", {}, {{"Lcl Scaling", {2, 2, 2}}}}, {"Joint", "Top"}});
    scene.nodes[2].parent = "Joint";
    EXPECT_NEAR(measure_root_motion(take_of(scene)).ground, 6, 1e-4);
    scene.nodes[1].properties = {{"InheritType", {2, 0, 0}}};
    EXPECT_NEAR(measure_root_motion(take_of(scene)).ground, 3, 1e-4);
}

TEST_F(Fbx, ABakedAngleThatWrapsIsNoTurnBack) {
    FbxScene scene = stroll();
    scene.takes[0].curves.push_back(
        {"Root", {{0, {0, 150, 0}}, {0.5, {0, 179, 0}}, {0.533, {0, -179, 0}}, {1, {0, -150, 0}}}, "Lcl Rotation"});
    EXPECT_NEAR(take_of(scene).heading.back(), std::numbers::pi / 3, 1e-4);
}

TEST_F(Fbx, TheHeaderChoosesTheUnitOfTime) {
    const auto with_unit = [](const std::string& text, int code) {
        return with_replaced(text, "FBXVersion: 7400",
                             fmt::format("FBXVersion: 7700\nOtherFlags: {{ TCDefinition: {} }}", code));
    };
    const std::string text = fbx_text(stroll());
    EXPECT_NEAR(motion_in("a.fbx", with_unit(text, 127)).speed, 3, 1e-6);
    EXPECT_NEAR(motion_in("a.fbx", with_unit(with_replaced(text, "46186158000", "141120000"), 0)).speed, 3, 1e-6);
}

TEST_F(Fbx, ABinaryFileReadsLikeItsTextAndIsRefusedWhenCutShort) {
    FbxScene scene = stroll();
    scene.takes[0].curves[0].keys = {{0, {1, 0, 2}}, {1, {4, 0, 8}}};
    scratch.write("text.fbx", fbx_text(scene));
    ASSERT_EQ(run_program({"assimp", "export", "text.fbx", "binary.fbx", "-ffbx"}, scratch.folder()).status, 0);
    const std::string bytes = scratch.read("binary.fbx");
    ASSERT_TRUE(bytes.starts_with("Kaydara FBX Binary"));
    const RootTrack track = read("a.fbx", bytes).clips.at(0);
    EXPECT_EQ(track.root, "Root");
    // Assimp stretches the keys' times as it writes them, so only the line that they lie on is known.
    EXPECT_NEAR(track.position.front().z, 2, 1e-4);
    EXPECT_GT(track.position.back().z, 2.1);
    EXPECT_NEAR(track.position.back().z, 2 * track.position.back().x, 1e-4);
    for (size_t length = 20; length < bytes.find("Connections") + 100; length += 311)
        EXPECT_THAT(fault_in("a.fbx", bytes.substr(0, length)), HasSubstr("cut short")) << length;
}

TEST_F(Fbx, AMetaCutsNamedClipsFromATake) {
    FbxScene scene = stroll();
    scene.takes = {{"Take 001", 0, 0.5, {{"Root", {{0, {}}, {1, {0, 0, 1}}, {2, {0, 0, 6}}}}}},
                   {"Spare", 0, 1, stroll().takes[0].curves}};
    scratch.write("a.fbx.meta", meta_of(cut_of("Walk", "Take 001", 0, 30) +
                                        cut_of("Run", "Take 001", 36, 60, "      loopBlendPositionXZ: 1\n") +
                                        cut_of("Lost", "Take 002", 0, 9)));
    const ClipFile file = read("a.fbx", fbx_text(scene));
    ASSERT_EQ(file.clips.size(), 2);
    EXPECT_EQ(file.clips[0].name, "Walk");
    EXPECT_NEAR(measure_root_motion(file.clips[0]).speed, 1, 1e-4);
    EXPECT_THAT(file.clips[0].notes, Contains(HasSubstr("\"Spare\" is left out")));
    EXPECT_NEAR(file.clips[1].seconds, 0.8, 1e-9);
    EXPECT_NEAR(measure_root_motion(file.clips[1]).speed, 5, 1e-4);
    EXPECT_THAT(file.clips[1].level_doubt, HasSubstr("Bake Into Pose"));
    EXPECT_THAT(file.unusable_clips, ElementsAre(HasSubstr("\"Take 002\", which the file lacks")));
}

TEST_F(Fbx, AMetasScaleIsAppliedUnlessTheUserGivesOne) {
    scratch.write("a.fbx.meta", meta_of("", "    globalScale: 0.5\n    useFileScale: 1\n"));
    EXPECT_NEAR(measure_root_motion(take_of(stroll())).speed, 1.5, 1e-4);
    EXPECT_NEAR(measure_root_motion(take_of(stroll(), {.scale = 2})).speed, 6, 1e-4);
    scratch.write("a.fbx.meta", meta_of(cut_of("Walk", "Walk", 0, 30)).substr(0, 140));
    EXPECT_THAT(fault_in("a.fbx", fbx_text(stroll())), HasSubstr("a.fbx.meta: cut short"));
}

}  // namespace
}  // namespace framewise
