#include "tests/makers/unity_text.h"

#include <fmt/core.h>

namespace framewise {
namespace {

constexpr const char* kHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

std::string curve(const std::string& from, const std::string& to, const std::string& slope, double seconds) {
    const auto key = [&](double time, const std::string& value) {
        return fmt::format(
            "      - serializedVersion: 3\n        time: {}\n        value: {}\n        inSlope: {}\n        outSlope: "
            "{}\n",
            time, value, slope, slope);
    };
    return "  - curve:\n      serializedVersion: 2\n      m_Curve:\n" + key(0, from) + key(seconds, to) +
           "      m_PreInfinity: 2\n";
}

std::string vector_text(Vec3 v) {
    return fmt::format("{{x: {}, y: {}, z: {}}}", v.x, v.y, v.z);
}
std::string list(const std::string& key, const std::string& items) {
    return "  " + key + (items.empty() ? ": []\n" : ":\n" + items);
}

}  // namespace

std::string unity_float_curve(const std::string& attribute, double from, double to, double seconds) {
    return curve(fmt::format("{}", from), fmt::format("{}", to), fmt::format("{}", (to - from) / seconds), seconds) +
           "    attribute: " + attribute + "\n    path: \n    classID: 95\n";
}

std::string unity_position_curve(const std::string& path, Vec3 from, Vec3 to, double seconds) {
    return curve(vector_text(from), vector_text(to), vector_text((to - from) / seconds), seconds) +
           "    path: " + path + "\n";
}

std::string unity_clip(const std::string& name, double seconds, const std::string& float_curves,
                       const std::string& position_curves) {
    return fmt::format(
        "{}--- !u!74 &7400000\nAnimationClip:\n  m_Name: {}\n{}{}  m_AnimationClipSettings:\n    m_StartTime: 0\n"
        "    m_StopTime: {}\n    m_LoopTime: 1\n  m_Events: []\n",
        kHeader, name, list("m_PositionCurves", position_curves), list("m_FloatCurves", float_curves), seconds);
}

std::string unity_humanoid_clip(const std::string& name, double distance, double seconds) {
    return unity_clip(name, seconds,
                      unity_float_curve("RootT.y", 1, 1, seconds) + unity_float_curve("RootT.z", 0, distance, seconds) +
                          unity_float_curve("Spine Front-Back", 0, 0, seconds));
}

std::string unity_avatar(const std::string& name, double human_scale) {
    return fmt::format(
        "{}--- !u!90 &9000000\nAvatar:\n  m_Name: {}\n  m_Avatar:\n    m_Human:\n      data:\n        m_RootX:\n"
        "          m_Scale: {{x: 7, y: 7, z: 7}}\n        m_Scale: {}\n        m_ArmTwist: 0.5\n",
        kHeader, name, human_scale);
}

}  // namespace framewise
