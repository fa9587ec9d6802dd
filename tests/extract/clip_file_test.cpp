#include <numbers>

#include <gmock/gmock.h>

#include "locomotion/table/clip_doubts.h"
#include "tests/extract/clip_reading.h"
#include "tests/makers/sample_clips.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kBvh = R"(HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  End Site
  {
    OFFSET 0 10 0
  }
}
MOTION
Frames: 3
Frame Time: 0.25
0 90 0 0 0 0
0 120 50 0 0 45
0 100 100 0 0 90
)";

using Clips = ClipReading;

TEST_F(Clips, ReadsEveryTakeFromTheTopmostNodeThatTravels) {
    const ClipFile file = read("a.FBX", fbx_text(walker({{"Run", 0.5, {3, 0, 4}, 10}, {"Climb", 2, {0, 1.5, 0}}})));
    ASSERT_EQ(file.clips.size(), 2);
    EXPECT_EQ(file.clips[0].root, "Root");
    EXPECT_NEAR(measure_root_motion(file.clips[0]).speed, 10, 1e-4);
    EXPECT_EQ(file.clips[1].name, "Climb");
    EXPECT_NEAR(measure_root_motion(file.clips[1]).rise, 1.5, 1e-4);
    EXPECT_FALSE(measure_root_motion(file.clips[1]).in_place);
}

TEST_F(Clips, NormalisesInchesAndZUp) {
    FbxScene scene = walker({{"Run", 1, {0, 100, 10}}});
    scene.centimetres_per_unit = 2.54;
    scene.up_axis = 2;
    const RootMotion motion = measure_root_motion(take_of(scene));
    EXPECT_NEAR(motion.ground, 2.54, 1e-4);
    EXPECT_NEAR(motion.rise, 0.254, 1e-4);
}

TEST_F(Clips, TakesTheHipsOfACycleInPlaceAndNotesWhatElseTravels) {
    FbxScene scene = walker({{"Walk", 1.2, {}, 1.5}});
    scene.nodes.push_back({"Dolly"});
    scene.takes[0].curves.push_back({"Dolly", {{0, {}}, {1.2, {9, 0, 0}}}});
    const RootTrack track = take_of(scene);
    EXPECT_EQ(track.root, "Hips");
    EXPECT_TRUE(measure_root_motion(track).in_place);
    EXPECT_NEAR(measure_root_motion(track).foot_speed.value(), 1.5, 0.03);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("Dolly")));
    EXPECT_NEAR(measure_root_motion(take_of(scene, {.root = "dolly"})).ground, 9, 1e-4);
    EXPECT_THAT(read("a.fbx", fbx_text(scene), {.root = "Hipz"}).unusable_clips,
                ElementsAre(HasSubstr("did you mean \"Hips\"")));
}

TEST_F(Clips, PreRotationDoesNotTurnTheTravelEvenBesideANodeWithPivots) {
    FbxScene scene = walker({{"Run", 1, {0, 0, 3}, 3}});
    scene.nodes[0].properties = {{"PreRotation", {-90, 0, 0}}};
    scene.nodes.push_back({"Door", "", {}, {{"RotationPivot", {1, 0, 0}}, {"ScalingOffset", {0.5, 0, 0}}}});
    scene.takes[0].curves.push_back({"Door", {{0, {}}, {1, {0, 90, 0}}}, "Lcl Rotation"});
    const RootMotion motion = measure_root_motion(take_of(scene));
    EXPECT_NEAR(motion.ground, 3, 1e-4);
    EXPECT_NEAR(motion.rise, 0, 1e-4);
    // The door's origin is 0.5 from its hinge, and swings a quarter turn about it.
    EXPECT_NEAR(measure_root_motion(take_of(scene, {.root = "Door"})).ground, 0.5 * std::numbers::sqrt2, 1e-3);
}

TEST_F(Clips, AnFbxTakeSpansItsOwnStartAndStop) {
    FbxScene scene = walker({});
    scene.takes = {{"Cut", 1, 3, {{"Root", {{0, {}}, {1, {0, 0, 5}}, {2, {0, 0, 6}}}}}}};
    const RootTrack track = take_of(scene);
    EXPECT_NEAR(track.seconds, 2, 1e-6);
    EXPECT_NEAR(measure_root_motion(track).ground, 1, 1e-4);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("cover only 1 s")));
}

TEST_F(Clips, ATakeWhoseKeysLieOutsideItIsNotCalledInPlace) {
    FbxScene scene = walker({});
    scene.takes = {{"Run", 0, 1, {{"Root", {{3, {}}, {4, {0, 0, 5}}}}}}};
    const ClipFile file = read("a.fbx", fbx_text(scene));
    EXPECT_TRUE(file.clips.empty());
    EXPECT_THAT(file.unusable_clips, ElementsAre(HasSubstr("no motion data")));
    scene.takes[0].curves.push_back({"Hips", {{0, {}}}});
    EXPECT_THAT(read("a.fbx", fbx_text(scene)).unusable_clips, ElementsAre(HasSubstr("Export it again")));
}

TEST_F(Clips, ReadsBvhWithItsPathTurnAndApex) {
    const RootTrack track = read("hop.bvh", kBvh, {.scale = 0.01}).clips.at(0);
    const RootMotion motion = measure_root_motion(track);
    EXPECT_EQ(track.name, "hop");
    EXPECT_NEAR(motion.speed, 2, 1e-4);
    EXPECT_NEAR(*motion.path_length, 1, 1e-4);
    EXPECT_NEAR(*motion.apex, 0.3, 1e-4);
    EXPECT_NEAR(*motion.turn, std::numbers::pi / 2, 1e-4);
    const std::string as_saved = "\xEF\xBB\xBF" + with_replaced(with_replaced(kBvh, "\n", "\r\n"), "0.25", "0,25");
    EXPECT_NEAR(read("hop.bvh", as_saved).clips.at(0).seconds, 0.5, 1e-6);
    EXPECT_EQ(read("hop.bvh", kBvh).clips.at(0).units, ClipUnits::Unstated);
}

TEST_F(Clips, AGltfTakeSpansItsKeys) {
    const std::vector<float> data{0.5, 1.5, 0, 0, 0, 0, 0, 200};
    scratch.write("keys.bin", std::string(reinterpret_cast<const char*>(data.data()), 32));
    const ClipFile file = read("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Armature", "scale": [0.01, 0.01, 0.01], "children": [1]}, {"name": "Hips"}],
        "buffers": [{"uri": "keys.bin", "byteLength": 32}], "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0.5], "max": [1.5]},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "animations": [{"name": "run", "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})");
    EXPECT_NEAR(file.clips.at(0).seconds, 1, 1e-6);
    EXPECT_NEAR(measure_root_motion(file.clips.at(0)).speed, 2, 1e-4);
}

TEST_F(Clips, ReadsColladaByItsUnitAndUpAxis) {
    const ClipFile file = read("a.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
        <library_animations><animation id="move">
          <source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common>
            <accessor source="#ta" count="2" stride="1"><param name="TIME" type="float"/></accessor></technique_common></source>
          <source id="m"><float_array id="ma" count="32">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 300 0 0 1 50 0 0 0 1</float_array>
            <technique_common><accessor source="#ma" count="2" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor>
            </technique_common></source>
          <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#m"/></sampler>
          <channel source="#s" target="h/transform"/></animation></library_animations>
        <library_visual_scenes><visual_scene id="v"><node id="h" name="Hips" type="JOINT">
          <matrix sid="transform">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#v"/></scene></COLLADA>)");
    const RootMotion motion = measure_root_motion(file.clips.at(0));
    EXPECT_EQ(file.clips[0].root, "Hips");
    EXPECT_NEAR(motion.speed, 1.5, 1e-4);
    EXPECT_NEAR(motion.rise, 0.5, 1e-4);
}

TEST_F(Clips, ReadsAColliderMeshButNotABoxOrABodyMesh) {
    FbxNode box{"BoxCollider"};
    box.triangles = {{-1, 0, -1}, {1, 3, 1}, {-1, 3, 1}};
    const ClipFile file =
        read("a.fbx", fbx_text({{capsule_mesh("UCP_Body", 170, 30), capsule_mesh("Skin", 180, 40), box}, {}, 1}));
    ASSERT_EQ(file.capsules.size(), 1);
    EXPECT_NEAR(file.capsules[0].height, 1.7, 1e-4);
    EXPECT_NEAR(file.capsules[0].radius, 0.3, 1e-4);
}

TEST_F(Clips, NamesWhatIsWrongWithAFile) {
    const std::string fbx = fbx_text(walker({{"Run", 1, {0, 0, 3}, 3}}));
    EXPECT_THAT(fault_in("a.fbx", with_replaced(fbx, "7400", "6100")), HasSubstr("FBX 6.1"));
    EXPECT_THAT(fault_in("a.fbx", std::string("Kaydara FBX Binary  \0\x1a\0\xd4\x17\0\0", 27)), HasSubstr("FBX 6.1"));
    EXPECT_THAT(fault_in("a.fbx", kBvh), HasSubstr("not an FBX"));
    EXPECT_THAT(fault_in("a.glb", fbx), HasSubstr("not glTF"));
    EXPECT_THAT(fault_in("a.bvh", with_replaced(kBvh, "Frames: 3", "Frames: 900000000")), HasSubstr("cut short"));
    EXPECT_THAT(fault_in("a.png", fbx), HasSubstr("expected FBX"));
    for (size_t length = 200; length + 3 < fbx.size(); length += 97) {
        EXPECT_THAT(fault_in("a.fbx", fbx.substr(0, length)), HasSubstr("cut short")) << length;
    }
}

TEST_F(Clips, SwayAndDriftAreNoSpeed) {
    const auto motion = [&](Vec3 travel, double stride_speed) {
        return measure_root_motion(take_of(walker({{"Run", 0.8, travel, stride_speed}})));
    };
    EXPECT_TRUE(motion({0, 0, 0.08}, 0).level_is_drift);
    EXPECT_FALSE(motion({0, 0, 1.2}, 1.5).level_is_drift);
    // Further than sway, but the feet run on the spot.
    const RootMotion treadmill = motion({0, 0, 0.45}, 3);
    EXPECT_TRUE(treadmill.level_is_drift);
    EXPECT_THAT(level_doubt(take_of(walker({{"Run", 0.8, {0, 0, 0.08}}})), treadmill), HasSubstr("made in place"));
}

TEST_F(Clips, ALeapOrAPathThatDoublesBackPutsTheSpeedInDoubt) {
    const auto doubt = [&](const std::vector<std::pair<double, Vec3>>& keys) {
        const RootTrack track = take_of({{{"Root"}}, {{"Run", 0, 1, {{"Root", keys}}}}});
        return level_doubt(track, measure_root_motion(track));
    };
    EXPECT_THAT(doubt({{0, {}}, {1.0 / 30, {0, 0, 3}}, {1, {0, 0, 5}}}), HasSubstr("leaps"));
    EXPECT_THAT(doubt({{0, {}}, {29.0 / 30, {0, 0, 3}}, {1, {}}}), HasSubstr("leaps"));
    EXPECT_THAT(doubt({{0, {}}, {0.7, {0, 0, 3}}, {1, {0, 0, 2}}}), HasSubstr("doubles back"));
    // A dodge: fast for a fifth of a second, then nearly still.
    EXPECT_EQ(doubt({{0, {}}, {0.2, {0, 0, 3}}, {1, {0, 0, 3.2}}}), "");
}

TEST(SampleClips, AreWhatTheMakerWrites) {
    ASSERT_EQ(sample_clips().size(), find_files(source_file("recordings/clips"), {".fbx"}).size());
    for (const auto& [name, text] : sample_clips())
        EXPECT_EQ(read_bytes(source_file("recordings/clips/" + name), kMebibyte), text) << name;
}

}  // namespace
}  // namespace framewise
