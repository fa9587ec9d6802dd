// What glTF, Collada and BVH each allow beyond plain linear keys.
#include <numbers>

#include <fmt/core.h>

#include "tests/extract/clip_reading.h"

namespace framewise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

class Gltf : public ClipReading {
protected:
    /// Adds an accessor with a view of its own, and gives its index.
    int accessor(const std::string& bytes, const std::string& fields) {
        views_.push_back(
            fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", buffer.size(), bytes.size()));
        accessors_.push_back(fmt::format(R"({{"bufferView": {}, {}}})", views_.size() - 1, fields));
        buffer += bytes;
        return static_cast<int>(accessors_.size()) - 1;
    }
    int floats(const std::vector<float>& numbers, size_t width) {
        return accessor(bytes_of(numbers),
                        fmt::format(R"("componentType": 5126, "count": {}, "type": "{}")", numbers.size() / width,
                                    width == 1 ? "SCALAR" : fmt::format("VEC{}", width)));
    }
    /// Over one second.
    void channel(int node, const std::string& path, int output, const std::string& interpolation = "LINEAR") {
        channels_.push_back(
            fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})", samplers_.size(), node, path));
        samplers_.push_back(fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})", floats({0, 1}, 1),
                                        output, interpolation));
    }
    std::string text(const std::string& nodes, const std::string& uri = "") {
        return fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "nodes": [{}], "buffers": [{{"uri": "{}"}}], "bufferViews": [{}], "accessors": [{}],
            "animations": [{{"samplers": [{}], "channels": [{}]}}]}})",
            nodes, uri.empty() ? "data:application/octet-stream;base64," + base64_of(buffer) : uri, join(views_, ","),
            join(accessors_, ","), join(samplers_, ","), join(channels_, ","));
    }

    static constexpr const char* kRig = R"({"name": "Rig", "children": [1]}, {"name": "Hips"})";
    std::string buffer;

private:
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
    std::vector<std::string> samplers_;
    std::vector<std::string> channels_;
};

TEST_F(Gltf, TwoNodesOfOneNameAreToldApart) {
    channel(1, "translation", floats({0, 0, 0, 300, 0, 0}, 3));
    EXPECT_NEAR(
        motion_in("a.gltf", text(R"({"name": "n", "scale": [0.01, 0.01, 0.01], "children": [1]}, {"name": "n"})"))
            .speed,
        3, 1e-4);
}

TEST_F(Gltf, RotationKeysMayBeNormalisedIntegers) {
    channel(1, "translation", floats({0, 0, 0, 0, 0, 3}, 3));
    channel(0, "rotation",
            accessor(bytes_of<std::int8_t>({-90, 0, 0, 90, -90, 0, 0, 90}),
                     R"("componentType": 5120, "normalized": true, "count": 2, "type": "VEC4")"));
    channel(1, "rotation",
            accessor(bytes_of<std::int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170}),
                     R"("componentType": 5122, "normalized": true, "count": 2, "type": "VEC4")"));
    const RootMotion motion = motion_in("a.gltf", text(kRig));
    EXPECT_NEAR(motion.rise, 3, 1e-4);
    EXPECT_NEAR(motion.turn.value(), std::numbers::pi / 2, 1e-4);
}

TEST_F(Gltf, CubicSplinesFollowTheirTangentsAndStepsHold) {
    channel(1, "translation", floats({9, 9, 9, 0, 0, 0, 0, 6, 0, 0, -6, 0, 2, 0, 0, 9, 9, 9}, 3), "CUBICSPLINE");
    channel(0, "translation", floats({0, 0, 0, 0, -1, 0}, 3), "STEP");
    const RootMotion motion = motion_in("a.gltf", text(kRig), {.root = "Hips"});
    EXPECT_NEAR(motion.apex.value(), 1.5, 1e-4);
    EXPECT_NEAR(motion.ground, 2, 1e-4);
    EXPECT_NEAR(motion.rise, -1, 1e-4);
}

TEST_F(Gltf, ASparseAccessorChangesSomeElements) {
    const int index = accessor(bytes_of<std::uint32_t>({1}), R"("componentType": 5125, "count": 1, "type": "SCALAR")");
    const int value = floats({0, 0, 7}, 3);
    channel(
        1, "translation",
        accessor(bytes_of<float>({0, 0, 0, 0, 0, 0}), fmt::format(R"("componentType": 5126, "count": 2, "type": "VEC3",
        "sparse": {{"count": 1, "indices": {{"bufferView": {}, "componentType": 5125}}, "values": {{"bufferView": {}}}}})",
                                                                  index, value)));
    EXPECT_NEAR(motion_in("a.gltf", text(kRig)).speed, 7, 1e-4);
}

TEST_F(Gltf, ABuffersAddressIsEscapedAndStaysInItsFolder) {
    channel(1, "translation", floats({0, 0, 0, 0, 0, 3}, 3));
    scratch.write("in/走 a+b.bin", buffer);
    scratch.write("out.bin", buffer);
    EXPECT_NEAR(motion_in("in/a.gltf", text(kRig, "%E8%B5%B0%20a+b.bin")).speed, 3, 1e-4);
    EXPECT_THAT(fault_in("in/a.gltf", text(kRig, "%2E%2E/out.bin")), HasSubstr("in or under the glTF's folder"));
    EXPECT_THAT(fault_in("in/a.gltf", text(kRig, "gone.bin")), HasSubstr("its buffer \"gone.bin\""));
    scratch.write("in/short.bin", buffer.substr(0, 20));
    EXPECT_THAT(fault_in("in/a.gltf", text(kRig, "short.bin")), HasSubstr("cut short"));
    EXPECT_THAT(fault_in("a.gltf", with_replaced(text(kRig), "\"buffer\": 0,",
                                                 R"("buffer": 0, "extensions": {"EXT_meshopt_compression": {}},)")),
                HasSubstr("EXT_meshopt_compression"));
}

using Collada = ClipReading;

/// An animation of one number. `sources` are its sampler's inputs, by their semantics.
std::string dae_animation(const std::string& id, const std::string& target,
                          const std::vector<std::pair<std::string, std::string>>& sources) {
    std::string arrays;
    std::string inputs;
    for (const auto& [semantic, numbers] : sources) {
        arrays += fmt::format(R"(<source id="{0}{1}"><{2}_array>{3}</{2}_array></source>)", id, semantic,
                              semantic == "INTERPOLATION" ? "Name" : "float", numbers);
        inputs += fmt::format(R"(<input semantic="{1}" source="#{0}{1}"/>)", id, semantic);
    }
    return fmt::format(
        R"(<animation id="{0}">{1}<sampler id="{0}s">{2}</sampler><channel source="#{0}s" target="{3}"/></animation>)",
        id, arrays, inputs, target);
}

std::string dae_text(const std::string& animations, const std::string& clips = "") {
    return fmt::format(
        R"(<COLLADA><library_animations>{}</library_animations><library_animation_clips>{}</library_animation_clips>
        <library_visual_scenes><visual_scene id="v"><node id="a" name="root"><scale>0.5 0.5 0.5</scale>
          <node id="b" name="root"><translate sid="t">0 2 0</translate><rotate sid="ry">0 1 0 0</rotate></node>
        </node></visual_scene></library_visual_scenes></COLLADA>)",
        animations, clips);
}

TEST_F(Collada, AnimationClipsCutNamedRanges) {
    const ClipFile file =
        read("a.dae",
             dae_text(dae_animation("z", "b/t.Z", {{"INPUT", "0 2 3"}, {"OUTPUT", "0 4 12"}}),
                      R"(<animation_clip name="Walk" start="0.5" end="2"><instance_animation url="#z"/></animation_clip>
           <animation_clip id="Run" start="2"><instance_animation url="#z"/></animation_clip>)"));
    ASSERT_EQ(file.clips.size(), 2);
    EXPECT_EQ(file.clips[0].name, "Walk");
    EXPECT_NEAR(file.clips[0].seconds, 1.5, 1e-9);
    EXPECT_NEAR(measure_root_motion(file.clips[0]).speed, 1, 1e-6);
    EXPECT_EQ(file.clips[1].name, "Run");
    EXPECT_NEAR(measure_root_motion(file.clips[1]).speed, 4, 1e-6);
}

TEST_F(Collada, BezierKeysAndWholeTurnsAreFollowed) {
    const std::string jump = dae_animation("y", "b/t.Y",
                                           {{"INPUT", "0 1"},
                                            {"OUTPUT", "0 0"},
                                            {"INTERPOLATION", "BEZIER BEZIER"},
                                            {"IN_TANGENT", "0 0 0.75 4"},
                                            {"OUT_TANGENT", "0.25 4 1 0"}});
    const ClipFile file =
        read("a.dae", dae_text(jump + dae_animation("r", "b/ry.ANGLE", {{"INPUT", "0 1"}, {"OUTPUT", "0 360"}})));
    ASSERT_EQ(file.clips.size(), 1);
    EXPECT_NEAR(measure_root_motion(file.clips[0]).apex.value(), 1.5, 1e-4);
    EXPECT_NEAR(file.clips[0].heading.back(), 2 * std::numbers::pi, 1e-4);
}

TEST_F(Collada, TwoAnimationsOfOneThingAreTwoTakes) {
    const auto along_z = [](const char* id, const char* values) {
        return dae_animation(id, "b/t.Z", {{"INPUT", "0 1"}, {"OUTPUT", values}});
    };
    const ClipFile file = read("a.dae", dae_text(along_z("walk", "0 2") + along_z("run", "0 8")));
    ASSERT_EQ(file.clips.size(), 2);
    EXPECT_EQ(file.clips[1].name, "run");
    EXPECT_NEAR(measure_root_motion(file.clips[1]).speed, 4, 1e-6);
}

using Bvh = ClipReading;

/// A root with position alone, and a leg that hangs from it by `leg`.
std::string bvh_text(const std::string& leg, size_t stated_frames, const std::vector<std::string>& frames) {
    return fmt::format(
        "HIERARCHY\nROOT Bip01 Pelvis {{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
        "JOINT Bip01 L Thigh\n{{\nOFFSET 0 0 0\nCHANNELS 1 Xrotation\nJOINT Bip01 L Foot\n{{\nOFFSET {}\n}}\n}}\n}}\n"
        "MOTION\nFrames: {}\nFrame Time: 0.5\n{}\n",
        leg, stated_frames, join(frames, "\n"));
}

TEST_F(Bvh, ReadsNamesWithSpacesAndARootWithPositionAlone) {
    const RootTrack track = read("a.bvh", bvh_text("0 -1 0", 2, {"0 1 0 0", "0 1 2 0"})).clips.at(0);
    EXPECT_EQ(track.root, "Bip01 Pelvis");
    EXPECT_NEAR(measure_root_motion(track).speed, 4, 1e-9);
    EXPECT_THAT(track.notes, IsEmpty());
}

TEST_F(Bvh, FramesPastTheHeadersCountAreReadButSpareColumnsAreRefused) {
    const RootTrack track = read("a.bvh", bvh_text("0 -1 0", 2, {"0 1 0 0", "0 1 1 0", "0 1 3 0"})).clips.at(0);
    EXPECT_EQ(track.seconds, 1);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("says 2 frames, and it holds 3")));
    EXPECT_THAT(fault_in("a.bvh", bvh_text("0 -1 0", 2, {"0 1 0 0 0 0", "0 1 1 0 0 0"})), HasSubstr("another length"));
}

TEST_F(Bvh, ALeadingRestPoseIsLeftOut) {
    for (const char* first : {"0 0 0 0", "0 1 9 -90"}) {
        const RootTrack track =
            read("a.bvh", bvh_text("0 -1 0", 5, {first, "0 1 9 10", "0 1 9.1 10", "0 1 9.2 10", "0 1 9.3 10"}))
                .clips.at(0);
        EXPECT_NEAR(measure_root_motion(track).speed, 0.2, 1e-9) << first;
        EXPECT_THAT(track.notes, ElementsAre(HasSubstr("first frame")));
    }
}

TEST_F(Bvh, TheUpAxisIsFoundFromTheSkeletonOrGiven) {
    const std::string text = bvh_text("0 0 -1", 2, {"0 0 1 0", "0 -2 1.5 0"});
    const RootTrack track = read("a.bvh", text).clips.at(0);
    EXPECT_NEAR(measure_root_motion(track).ground, 2, 1e-9);
    EXPECT_NEAR(measure_root_motion(track).rise, 0.5, 1e-9);
    EXPECT_THAT(track.notes, ElementsAre(HasSubstr("Z up")));
    EXPECT_NEAR(motion_in("a.bvh", text, {.up = "y"}).rise, -2, 1e-9);
    EXPECT_NEAR(motion_in("a.bvh", text, {.up = "-z"}).rise, -0.5, 1e-9);
}

TEST_F(Bvh, ABodyThatLiesDownIsASwimmerOnlyIfItGoesLengthwise) {
    const RootTrack swimmer = read("a.bvh", bvh_text("0 -1 0", 2, {"0 1 0 90", "0 1 2 90"})).clips.at(0);
    EXPECT_NEAR(measure_root_motion(swimmer).ground, 2, 1e-9);
    EXPECT_EQ(swimmer.level_doubt, "");
    EXPECT_THAT(swimmer.notes, IsEmpty());
    EXPECT_THAT(read("a.bvh", bvh_text("0 -1 0", 2, {"0 0 1 90", "0 2 1 90"})).clips.at(0).level_doubt,
                HasSubstr("may be Z up"));
}

}  // namespace
}  // namespace framewise
