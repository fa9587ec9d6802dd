#include <numbers>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "extract/clip/clip_file.h"
#include "extract/clip/unity/unity_curve.h"
#include "measure/clip/root_motion.h"
#include "tests/makers/unity_text.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ClipFile read(const std::string& name, const std::string& content, const ClipOptions& options = {}) {
    const Scratch scratch;
    return read_clip_file(scratch.write(name, content), options);
}

TEST(UnityClip, AHumanoidsRootIsNormalisedUntilItIsScaled) {
    const std::string text = unity_humanoid_clip("@Run: fast", 3, 0.5);
    const RootTrack track = read("a.anim", text).clips.at(0);
    EXPECT_EQ(track.name, "@Run: fast");
    EXPECT_EQ(track.root, "RootT");
    EXPECT_EQ(track.units, ClipUnits::Normalised);
    EXPECT_NEAR(measure_root_motion(track).speed, 6, 1e-6);
    const RootTrack scaled =
        read("a.anim", "\xEF\xBB\xBF" + with_replaced(text, "\n", "\r\n"), {.scale = 0.5}).clips.at(0);
    EXPECT_EQ(scaled.units, ClipUnits::Metres);
    EXPECT_NEAR(measure_root_motion(scaled).speed, 3, 1e-6);
}

TEST(UnityClip, AGenericClipIsInMetres) {
    const std::string bones = unity_position_curve("Rig/Hips", {0, 1, 0}, {0, 1, 2}, 1) +
                              unity_position_curve("Rig/Hips/Hand", {}, {5, 0, 0}, 1);
    const RootTrack track = read("a.anim", unity_clip("Run", 1, "", bones)).clips.at(0);
    EXPECT_EQ(track.root, "Hips");
    EXPECT_NEAR(measure_root_motion(track).ground, 2, 1e-6);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("\"Rig\"")));
    EXPECT_EQ(read("a.anim", unity_clip("Run", 1, unity_float_curve("RootT.z", 0, 2, 1), bones)).clips.at(0).units,
              ClipUnits::Metres);
}

std::string with_setting(const std::string& clip, const std::string& setting) {
    return with_replaced(clip, "    m_LoopTime", "    " + setting + ": 1\n    m_LoopTime");
}

/// One entry of `m_EulerCurves`, under its key.
std::string euler_curves(const std::string& path, Vec3 from, Vec3 to, int order) {
    return "  m_EulerCurves:\n" +
           with_replaced(unity_position_curve(path, from, to, 1), "      m_PreInfinity",
                         "      m_RotationOrder: " + std::to_string(order) + "\n      m_PreInfinity");
}

TEST(UnityClip, FollowsMotionTAndSaysWhereRootTDiffers) {
    const std::string body = unity_float_curve("RootT.y", 1, 0.5, 1) + unity_float_curve("RootT.z", 0, 4.6, 1);
    const std::string text = unity_clip("Run", 1, body + unity_float_curve("MotionT.z", 0, 4, 1));
    const RootTrack track = read("a.anim", text).clips.at(0);
    EXPECT_EQ(track.root, "MotionT");
    EXPECT_NEAR(measure_root_motion(track).speed, 4, 1e-6);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("covers 4.6 and rises -0.5")));
    EXPECT_NEAR(measure_root_motion(read("a.anim", text, {.root = "RootT"}).clips.at(0)).speed, 4.6, 1e-6);
}

TEST(UnityClip, EulerAnglesFollowTheirRotationOrder) {
    const auto end = [](int order) {
        const std::string clip = unity_clip("Run", 1, "", unity_position_curve("Rig/Hips", {}, {3, 0, 0}, 1));
        return read("a.anim", clip + euler_curves("Rig", {90, 0, 90}, {90, 0, 90}, order)).clips.at(0).position.back();
    };
    EXPECT_NEAR(end(0).y, 3, 1e-6);
    EXPECT_NEAR(end(4).z, 3, 1e-6);
}

TEST(UnityClip, UnpacksCompressedRotations) {
    // No turn at 0 s, and at 1 s (100 hundredths) a quarter turn about Y: W left out, and 9, 10 and 10 bits of X, Y, Z.
    const auto packed = [](unsigned y) {
        const unsigned bits = 3U | 256U << 3U | y << 12U | 512U << 22U;
        return fmt::format("{:02x}{:02x}{:02x}{:02x}", bits & 255U, bits >> 8U & 255U, bits >> 16U & 255U, bits >> 24U);
    };
    const std::string curves =
        "  m_CompressedRotationCurves:\n  - m_Path: Hips\n    m_Times:\n      m_NumItems: 2\n      m_Data: 0064\n"
        "      m_BitSize: 8\n    m_Values:\n      m_NumItems: 2\n      m_Data: " +
        packed(512) + packed(873) + "\n";
    const std::string clip = unity_clip("Turn", 1, "", unity_position_curve("Hips", {}, {0, 0, 1}, 1));
    EXPECT_NEAR(read("a.anim", clip + curves).clips.at(0).heading.back(), -std::numbers::pi / 2, 0.01);
    EXPECT_THAT(error_of([&] { read("a.anim", clip + with_replaced(curves, "0064", "00")); }),
                HasSubstr("lacks some of its bits"));
}

TEST(UnityClip, MirrorSwapsAHumanoidsLeftAndRight) {
    const std::string text = unity_clip("Turn", 1,
                                        unity_float_curve("RootT.x", 0, 2, 1) + unity_float_curve("RootQ.y", 0, 1, 1) +
                                            unity_float_curve("RootQ.w", 1, 1, 1));
    const RootTrack plain = read("a.anim", text).clips.at(0);
    const RootTrack mirrored = read("a.anim", with_setting(text, "m_Mirror")).clips.at(0);
    EXPECT_NEAR(plain.heading.back(), -std::numbers::pi / 2, 1e-6);
    EXPECT_NEAR(mirrored.heading.back(), std::numbers::pi / 2, 1e-6);
    EXPECT_NEAR(mirrored.position.back().x, -plain.position.back().x, 1e-9);
}

TEST(UnityClip, TravelThatIsBakedIntoThePoseIsInDoubtUnlessTheRootIsNamed) {
    const std::string text = unity_humanoid_clip("Run", 3, 1);
    const RootTrack baked = read("a.anim", with_setting(text, "m_LoopBlendPositionXZ")).clips.at(0);
    EXPECT_THAT(baked.level_doubt, HasSubstr("Bake Into Pose"));
    EXPECT_EQ(baked.rise_doubt, "");
    EXPECT_EQ(read("a.anim", with_setting(text, "m_LoopBlendPositionY")).clips.at(0).level_doubt, "");
    EXPECT_EQ(read("a.anim", with_setting(text, "m_LoopBlendPositionXZ"), {.root = "RootT"}).clips.at(0).level_doubt,
              "");
}

TEST(UnityClip, KeysPastTheStopTimeLengthenALegacyClipAndAreNamedInAnother) {
    const std::string text = unity_clip("Run", 1, "", unity_position_curve("Hips", {}, {0, 0, 6}, 3));
    const RootTrack cut = read("a.anim", text).clips.at(0);
    EXPECT_EQ(cut.seconds, 1);
    EXPECT_THAT(cut.notes, ElementsAre(HasSubstr("run on to 3 s")));
    const RootTrack legacy = read("a.anim", text + "  m_Legacy: 1\n").clips.at(0);
    EXPECT_EQ(legacy.seconds, 3);
    EXPECT_NEAR(measure_root_motion(legacy).ground, 6, 1e-6);
}

TEST(UnityClip, CurvesFollowTheirTangentsAndSteps) {
    EXPECT_NEAR((Curve{{{0, 0, 0, 4}, {1, 0, -4, 0}}}.at(0.5)), 1, 1e-9);
    const std::string stepped = with_replaced(unity_humanoid_clip("Run", 3, 1), "Slope: 3", "Slope: Infinity");
    const RootTrack track = read("a.anim", stepped).clips.at(0);
    EXPECT_EQ(track.position[track.position.size() / 2].z, 0);
    EXPECT_EQ(track.position.back().z, 3);
}

TEST(UnityClip, SaysWhatToExportWhereThereIsNoRoot) {
    const ClipFile file = read("a.anim", unity_clip("Blink", 1, unity_float_curve("Spine Front-Back", 0, 1, 1)));
    EXPECT_THAT(file.unusable_clips, ElementsAre(HasSubstr("Export it with its root motion")));
}

TEST(UnityClip, ATruncatedFileIsAnErrorOrStillRight) {
    const std::string text = unity_humanoid_clip("Run", 3, 1.25);
    const size_t span_ends = text.find("    m_LoopTime");
    for (size_t length = 1; length < span_ends; length += length + 40 < span_ends ? 13 : 1) {
        EXPECT_THAT(error_of([&] { read("a.anim", text.substr(0, length)); }), HasSubstr("a.anim: ")) << length;
    }
    EXPECT_EQ(read("a.anim", text.substr(0, span_ends)).clips.at(0).seconds, 1.25);
}

TEST(UnityJson, ReadsTheEndsAndTheRecordedSpeedInEitherCase) {
    const std::string text = R"({"m_Name": "Run", "m_MuscleClip": {"m_StartTime": 0.5, "m_StopTime": 1.5,
        "m_StartX": {"t": {"X": 0, "Y": 1, "Z": 0}}, "m_StopX": {"t": {"x": 3, "y": 1.5, "z": 4}},
        "m_AverageSpeed": {"X": 3.03, "Y": "NaN", "Z": 4.04}}})";
    const RootTrack track = read("a.json", text, {.scale = 2}).clips.at(0);
    EXPECT_NEAR(measure_root_motion(track).speed, 10, 1e-9);
    EXPECT_NEAR(measure_root_motion(track).rise, 1, 1e-9);
    EXPECT_NEAR(*track.recorded_speed, 10.1, 1e-9);
    EXPECT_FALSE(measure_root_motion(track).apex);
    EXPECT_FALSE(read("a.json", with_replaced(text, "3.03", "\"NaN\"")).clips.at(0).recorded_speed);
    EXPECT_THAT(read("a.json", with_replaced(text, "\"x\": 3", "\"x\": \"NaN\"")).unusable_clips,
                ElementsAre(HasSubstr("no motion data")));
    EXPECT_TRUE(read("a.json", R"({"other": 1})").empty());
}

TEST(UnityJson, FollowsTheMotionsEndsAndHeedsBakeIntoPose) {
    const std::string text = R"({"m_MuscleClip": {"m_StartTime": 0, "m_StopTime": 1, "m_LoopBlendPositionXZ": true,
        "m_StartX": {"t": {"x": 0, "y": 1, "z": 0}}, "m_StopX": {"t": {"x": 0, "y": 1, "z": 5}},
        "m_MotionStartX": {"t": {"x": 0, "y": 0, "z": 0}}, "m_MotionStopX": {"t": {"x": 0, "y": 0, "z": 4}}}})";
    EXPECT_NEAR(measure_root_motion(read("a.json", text).clips.at(0)).speed, 4, 1e-9);
    EXPECT_THAT(read("a.json", with_replaced(text, "\"z\": 4", "\"z\": 0")).clips.at(0).level_doubt,
                HasSubstr("Bake Into Pose"));
}

TEST(UnityAvatar, GivesTheHumanScaleAndNotABones) {
    EXPECT_EQ(read("a.asset", unity_avatar("Girl", 0.925)).avatars.at(0).scale, 0.925);
    EXPECT_EQ(read("a.json", R"({"m_Avatar": {"m_Human": {"m_Scale": 1.06}}})").avatars.at(0).scale, 1.06);
}

TEST(UnityCollider, IsScaledByItsTransformsAndToldFromATrigger) {
    const std::string prefab = R"(%YAML 1.1
--- !u!1 &1
GameObject:
  m_Name: Girl
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_LocalScale: {x: 1, y: 2, z: 1.5}
  m_Father: {fileID: 3}
--- !u!4 &3 stripped
Transform:
  m_PrefabInstance: {fileID: 9}
--- !u!136 &4
CapsuleCollider:
  m_GameObject: {fileID: 1}
  m_IsTrigger: 1
  m_Radius: 1
  m_Height: 3
  m_Direction: 1
--- !u!143 &5
CharacterController:
  m_GameObject: {fileID: 1}
  m_Height: 0.8
  m_Radius: 0.2
)";
    const std::vector<Capsule> capsules = read("a.prefab", prefab).capsules;
    ASSERT_EQ(capsules.size(), 2);
    EXPECT_FALSE(capsules[0].is_body);
    EXPECT_TRUE(capsules[1].is_body);
    EXPECT_EQ(capsules[1].name, "Girl");
    EXPECT_NEAR(capsules[1].height, 1.6, 1e-9);
    EXPECT_NEAR(capsules[1].radius, 0.3, 1e-9);
    EXPECT_TRUE(read("a.prefab", with_replaced(prefab.substr(0, prefab.find("--- !u!143")), "Trigger: 1", "Trigger: 0"))
                    .capsules.at(0)
                    .is_body);
}

}  // namespace
}  // namespace framewise
