#include "extract/clip/unity_clip.h"

#include <algorithm>
#include <map>
#include <numbers>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/assimp_scene.h"
#include "extract/clip/rig.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/unity_curve.h"

namespace framewise {
namespace {

/// Unity is left-handed: mirroring X makes it right-handed.
Eigen::Affine3d world_from_unity() {
    return Eigen::Affine3d(Eigen::Scaling(-1.0, 1.0, 1.0));
}

Eigen::Vector3d vector_at(const std::vector<UnityCurve>& xyz, double t) {
    return {xyz[0].at(t), xyz[1].at(t), xyz[2].at(t)};
}

Eigen::Quaterniond quaternion_at(const std::vector<UnityCurve>& xyzw, double t) {
    const Eigen::Quaterniond q(xyzw[3].at(t), xyzw[0].at(t), xyzw[1].at(t), xyzw[2].at(t));
    return q.norm() > 0 ? q.normalized() : Eigen::Quaterniond::Identity();
}

/// Degrees, applied about Z, then X, then Y.
Eigen::Quaterniond euler_at(const std::vector<UnityCurve>& xyz, double t) {
    const Eigen::Vector3d angles = vector_at(xyz, t) * std::numbers::pi / 180;
    return Eigen::AngleAxisd(angles.y(), Eigen::Vector3d::UnitY()) *
           Eigen::AngleAxisd(angles.x(), Eigen::Vector3d::UnitX()) *
           Eigen::AngleAxisd(angles.z(), Eigen::Vector3d::UnitZ());
}

template <typename Read>
auto sampled(const std::vector<UnityCurve>& curves, const std::vector<double>& times, Read read) {
    std::vector<Key<decltype(read(curves, 0.0))>> keys;
    const bool keyed = std::ranges::any_of(curves, [](const UnityCurve& curve) { return curve.keys.size() > 1; });
    for (const double seconds : times) {
        keys.push_back({seconds, read(curves, seconds)});
        if (!keyed) break;
    }
    return keys;
}

/// The Animator's own curves, such as RootT.x, parsed only when asked for.
class AnimatorCurves {
public:
    explicit AnimatorCurves(const UnityBlock& clip) {
        for (const UnityBlock& entry : clip.items("m_FloatCurves"))
            entries_.emplace(entry.at("attribute").text(), entry);
    }

    [[nodiscard]] bool has(const std::string& prefix) const {
        const auto entry = entries_.lower_bound(prefix);
        return entry != entries_.end() && entry->first.starts_with(prefix);
    }

    /// Exporters drop an axis that never moves, which then reads as 0.
    [[nodiscard]] std::vector<UnityCurve> read(const std::string& name, std::string_view parts) const {
        std::vector<UnityCurve> curves;
        for (const char part : parts) {
            const auto entry = entries_.find(name + "." + part);
            curves.push_back(entry == entries_.end() ? UnityCurve{} : read_unity_curves(entry->second, "").front());
        }
        return curves;
    }

    [[nodiscard]] bool travels(const std::string& name, const Rig& span) const {
        const std::vector<UnityCurve> curves = read(name, "xyz");
        return (vector_at(curves, span.stop) - vector_at(curves, span.start)).norm() >= kInPlaceDistance;
    }

private:
    std::map<std::string, UnityBlock> entries_;
};

/// "RootT" or "MotionT", or empty where the root is to be found among the transforms.
std::string animator_root(const AnimatorCurves& curves, const Rig& span, const std::string& asked) {
    for (const char* name : {"RootT", "MotionT"}) {
        if (same_ignoring_case(asked, name) && curves.has(name)) return name;
    }
    if (!asked.empty()) return "";
    if (!curves.has("RootT.")) return curves.has("MotionT.") ? "MotionT" : "";
    return curves.has("MotionT.") && !curves.travels("RootT", span) && curves.travels("MotionT", span) ? "MotionT"
                                                                                                       : "RootT";
}

void add_animator_nodes(Rig& rig, const AnimatorCurves& curves, const std::string& root) {
    const std::vector<double> times = sample_times(rig.start, rig.stop);
    const std::string rotation = root.substr(0, root.size() - 1) + "Q";
    rig.nodes.push_back({.name = root,
                         .position = sampled(curves.read(root, "xyz"), times, vector_at),
                         .rotation = sampled(curves.read(rotation, "xyzw"), times, quaternion_at)});
    // A humanoid's foot goals are stored relative to its body.
    for (const char* foot : {"LeftFootT", "RightFootT"}) {
        if (root != "RootT" || !curves.has(foot)) continue;
        rig.nodes.push_back(
            {.name = foot, .parent = 0, .position = sampled(curves.read(foot, "xyz"), times, vector_at)});
    }
}

void add_transform_nodes(Rig& rig, const UnityBlock& clip) {
    const std::vector<double> times = sample_times(rig.start, rig.stop);
    rig.nodes.push_back({.name = "(the animated object)"});
    std::map<std::pair<int, std::string>, int> children;
    const auto node_of = [&](const UnityBlock& entry) -> RigNode& {
        int index = 0;
        const std::vector<std::string> path = split(entry.at("path").text(), "/");
        constexpr size_t kMostSamples = 20'000'000;
        if (path.size() > kMostSceneDepth ||
            rig.nodes.size() > std::min(kMostSceneNodes, kMostSamples / times.size())) {
            throw UnityFault{"the clip is past the limit on nodes, their depth, or nodes times length"};
        }
        for (const std::string& name : path) {
            const auto [child, added] = children.emplace(std::pair{index, name}, rig.size());
            if (added) rig.nodes.push_back({.name = name, .parent = index, .offset_known = false});
            index = child->second;
        }
        return rig.nodes[static_cast<size_t>(index)];
    };
    for (const UnityBlock& entry : clip.items("m_PositionCurves")) {
        RigNode& node = node_of(entry);
        node.position = sampled(read_unity_curves(entry, "xyz"), times, vector_at);
        node.offset_known = true;
    }
    for (const UnityBlock& entry : clip.items("m_RotationCurves")) {
        node_of(entry).rotation = sampled(read_unity_curves(entry, "xyzw"), times, quaternion_at);
    }
    for (const UnityBlock& entry : clip.items("m_EulerCurves")) {
        node_of(entry).rotation = sampled(read_unity_curves(entry, "xyz"), times, euler_at);
    }
    for (const UnityBlock& entry : clip.items("m_ScaleCurves")) {
        node_of(entry).scale = sampled(read_unity_curves(entry, "xyz"), times, vector_at);
    }
}

std::optional<double> recorded_speed(const UnityBlock& clip) {
    const std::optional<UnityBlock> muscles = clip.find("m_MuscleClip");
    const std::optional<UnityBlock> average = muscles.value_or(clip).find("m_AverageSpeed");
    if (!average || !is_finite(level(average->vector()))) return std::nullopt;
    return length(level(average->vector()));
}

/// A clip holds curves but no hierarchy, so a parent that it does not animate may turn or scale what hangs from it.
std::optional<std::string> note_on_parents(const Rig& rig, const std::string& root) {
    const auto found = std::ranges::find(rig.nodes, root, &RigNode::name);
    for (int i = found->parent; i > 0; i = rig.node(i).parent) {
        if (!rig.node(i).rotation.empty()) continue;
        return fmt::format(
            "the clip does not say how \"{}\", above the root, is turned or scaled; it is taken as neither",
            rig.node(i).name);
    }
    return std::nullopt;
}

}  // namespace

RootTrack read_unity_clip(const UnityBlock& clip, const ClipOptions& options) {
    const UnityBlock settings = clip.at("m_AnimationClipSettings");
    Rig rig{.nodes = {},
            .world_from_file = world_from_unity(),
            .start = settings.at("m_StartTime").number(),
            .stop = settings.at("m_StopTime").number()};
    // Unity writes more after the span. If nothing follows, the file may have been cut in the middle of the number.
    if (settings.ends_file_with("m_StopTime")) throw UnityFault{"cut short: it ends at m_StopTime"};
    require_span(rig.start, rig.stop);

    const AnimatorCurves curves(clip);
    const bool has_positions = !clip.items("m_PositionCurves").empty();
    const bool has_muscles = curves.has("LeftFootT") || curves.has("Spine ") || curves.has("Left Upper Leg ");
    const std::string root = animator_root(curves, rig, options.root);
    if (root.empty() && (options.root.empty() ? has_muscles || !has_positions : !has_positions)) {
        if (curves.has("RootT.")) throw UnusableTake{"for the root, " + unknown_name("node", options.root, {"RootT"})};
        throw UnusableTake{
            "it holds no motion data: it has neither RootT curves nor a position curve. Export it with its root motion "
            "and without compression, or as AssetStudio's JSON, which keeps the root's ends"};
    }
    if (root.empty()) {
        add_transform_nodes(rig, clip);
    } else {
        add_animator_nodes(rig, curves, root);
    }

    RootTrack track = track_root(rig, {root.empty() ? options.root : root, options.scale});
    // A generic clip has RootT curves too, beside its bones' own, and those are in metres already.
    if (!root.empty() && (has_muscles || !has_positions)) track.units = ClipUnits::Normalised;
    if (const auto speed = recorded_speed(clip)) track.recorded_speed = *speed * options.scale.value_or(1);
    if (const auto note = note_on_parents(rig, track.root)) track.notes.push_back(*note);
    return track;
}

}  // namespace framewise
