#include "extract/clip/unity/unity_clip.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/rig.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/transforms.h"
#include "extract/clip/unity/unity_curve.h"
#include "extract/clip/unity/unity_root_settings.h"

namespace framewise {
namespace {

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
    [[nodiscard]] std::vector<Curve> read(const std::string& name, std::string_view parts) const {
        std::vector<Curve> curves;
        for (const char part : parts) {
            const auto entry = entries_.find(name + "." + part);
            curves.push_back(entry == entries_.end() ? Curve{} : read_unity_curves(entry->second, "").front());
        }
        return curves;
    }

    [[nodiscard]] Vec3 travel(const std::string& name, const Rig& span) const {
        const std::vector<Curve> curves = read(name, "xyz");
        return to_vec3(vector_at(curves, span.stop) - vector_at(curves, span.start));
    }

private:
    std::map<std::string, UnityBlock> entries_;
};

/// "RootT" or "MotionT", or empty where the root is to be found among the transforms. RootT is the body's centre of
/// mass. Where a clip has MotionT too, that is what Unity moves the game object by.
std::string animator_root(const AnimatorCurves& curves, const std::string& asked) {
    for (const std::string name : {"MotionT", "RootT"}) {
        if ((asked.empty() || same_ignoring_case(asked, name)) && curves.has(name + ".")) return name;
    }
    return "";
}

void add_animator_nodes(Rig& rig, const AnimatorCurves& curves, const std::string& root) {
    const auto add = [&](const std::string& name, int parent, bool turns) {
        RigNode node{.name = name, .parent = parent};
        const std::string rotation = name.substr(0, name.size() - 1) + "Q";
        animate(node, {curves.read(name, "xyz"), turns ? curves.read(rotation, "xyzw") : std::vector<Curve>{}});
        return rig.add(std::move(node));
    };
    const int body = add(root, -1, true);
    // A humanoid's foot goals are stored relative to its body.
    for (const char* foot : {"LeftFootT", "RightFootT"}) {
        if (root == "RootT" && curves.has(foot)) add(foot, body, false);
    }
    if (root != "MotionT" || !curves.has("RootT.")) return;
    rig.nodes.front().keys = hull(rig.nodes.front().keys, span_of(curves.read("RootT", "xyz")));
    const Vec3 other = curves.travel("RootT", rig);
    if (length(other - curves.travel("MotionT", rig)) > kInPlaceDistance) {
        rig.notes.push_back(
            fmt::format("Unity moves the body by MotionT. RootT, its centre of mass, covers {} and rises {} in the "
                        "clip's units: to follow that, name it as the root",
                        number_text(length(level(other)), 2), number_text(other.y, 2)));
    }
}

void add_transform_nodes(Rig& rig, const UnityBlock& clip) {
    rig.add({.name = "(the animated object)"});
    std::map<std::pair<int, std::string>, int> children;
    std::map<int, TransformCurves> animated;
    const auto curves_at = [&](const UnityBlock& path) -> TransformCurves& {
        int index = 0;
        for (const std::string& name : split(path.text(), "/")) {
            const auto [child, added] = children.emplace(std::pair{index, name}, rig.size());
            if (added) rig.add({.name = name, .parent = index, .offset_known = false});
            index = child->second;
        }
        return animated[index];
    };
    for (const UnityBlock& entry : clip.items("m_PositionCurves"))
        curves_at(entry.at("path")).position = read_unity_curves(entry, "xyz");
    for (const UnityBlock& entry : clip.items("m_RotationCurves"))
        curves_at(entry.at("path")).rotation = read_unity_curves(entry, "xyzw");
    for (const UnityBlock& entry : clip.items("m_CompressedRotationCurves"))
        curves_at(entry.at("m_Path")).rotation = read_packed_rotation(entry);
    for (const UnityBlock& entry : clip.items("m_ScaleCurves"))
        curves_at(entry.at("path")).scale = read_unity_curves(entry, "xyz");
    for (const UnityBlock& entry : clip.items("m_EulerCurves")) {
        constexpr double kZxy = 4;
        TransformCurves& curves = curves_at(entry.at("path"));
        curves.rotation = read_unity_curves(entry, "xyz");
        curves.rotation_order = entry.at("curve").number_or("m_RotationOrder", kZxy);
    }
    for (int index = 1; index < rig.size(); ++index) {
        // A clip holds no hierarchy, so a parent that it does not turn may still be turned or scaled.
        RigNode& node = rig.nodes[static_cast<size_t>(index)];
        if (node.parent > 0 && animated[node.parent].rotation.empty()) {
            node.note = fmt::format(
                "the clip does not say how \"{}\", above the root, is turned or scaled; it is taken as neither",
                rig.node(node.parent).name);
        }
    }
    for (auto& [index, curves] : animated) {
        RigNode& node = rig.nodes[static_cast<size_t>(index)];
        node.offset_known |= !curves.position.empty();
        animate(node, std::move(curves));
    }
}

/// A legacy clip ends on its last key, whatever m_StopTime says. Any other stops at m_StopTime.
void settle_span(Rig& rig, const UnityBlock& clip, bool is_legacy) {
    std::optional<TimeSpan> keys;
    for (const RigNode& node : rig.nodes) keys = hull(keys, node.keys);
    for (const UnityBlock& entry : is_legacy ? clip.items("m_FloatCurves") : std::vector<UnityBlock>{})
        keys = hull(keys, span_of(read_unity_curves(entry, "")));
    constexpr double kSameEnd = 0.011;  // Packed rotations round their times to 0.01 s.
    if (!keys || std::abs(keys->stop - rig.stop) <= kSameEnd) return;
    if (is_legacy) {
        rig.notes.push_back(
            fmt::format("a legacy clip ends on its last key, at {} s, and not at its m_StopTime of {} s",
                        number_text(keys->stop, 3), number_text(rig.stop, 3)));
        rig.stop = keys->stop;
    } else if (keys->stop > rig.stop) {
        rig.notes.push_back(
            fmt::format("its keys run on to {} s, past its stop time of {} s, and that part is not measured",
                        number_text(keys->stop, 3), number_text(rig.stop, 3)));
    }
}

std::optional<double> recorded_speed(const UnityBlock& clip) {
    const std::optional<UnityBlock> muscles = clip.find("m_MuscleClip");
    const std::optional<UnityBlock> average = muscles.value_or(clip).find("m_AverageSpeed");
    if (!average || !is_finite(level(average->vector()))) return std::nullopt;
    return length(level(average->vector()));
}

}  // namespace

RootTrack read_unity_clip(const UnityBlock& clip, const ClipOptions& options) {
    const UnityBlock settings = clip.at("m_AnimationClipSettings");
    // Unity is left-handed: mirroring X makes it right-handed.
    Rig rig{.nodes = {},
            .world_from_file = Eigen::Affine3d(Eigen::Scaling(-1.0, 1.0, 1.0)),
            .start = settings.at("m_StartTime").number(),
            .stop = settings.at("m_StopTime").number()};
    // Unity writes more after the span. If nothing follows, the file may have been cut in the middle of the number.
    if (settings.ends_file_with("m_StopTime")) throw FileFault{"cut short: it ends at m_StopTime"};
    const bool is_legacy = clip.number_or("m_Legacy", clip.number_or("m_AnimationType", 0) == 1 ? 1 : 0) != 0;
    if (!is_legacy) require_span(rig.start, rig.stop);

    const AnimatorCurves curves(clip);
    const bool has_positions = !clip.items("m_PositionCurves").empty();
    const bool has_muscles = curves.has("LeftFootT") || curves.has("Spine ") || curves.has("Left Upper Leg ");
    const std::string root = animator_root(curves, options.root);
    if (root.empty() && (options.root.empty() ? has_muscles || !has_positions : !has_positions)) {
        if (curves.has("RootT.")) throw UnusableClip{"for the root, " + unknown_name("node", options.root, {"RootT"})};
        throw UnusableClip{
            "it holds no motion data: it has neither RootT curves nor a position curve. Export it with its root motion "
            "and without compression, or as AssetStudio's JSON, which keeps the root's ends"};
    }
    if (root.empty()) {
        add_transform_nodes(rig, clip);
    } else {
        add_animator_nodes(rig, curves, root);
    }
    settle_span(rig, clip, is_legacy);

    RootTrack track = track_root(rig, {root.empty() ? options.root : root, options.scale});
    // A generic clip has RootT curves too, beside its bones' own, and those are in metres already.
    const bool is_humanoid = !root.empty() && (has_muscles || !has_positions);
    if (is_humanoid) track.units = ClipUnits::Normalised;
    if (const auto speed = recorded_speed(clip)) track.recorded_speed = *speed * options.scale.value_or(1);
    const auto is_set = [&](const char* key) { return !is_legacy && settings.number_or(key, 0) != 0; };
    // Root motion curves take the place of the Bake Into Pose settings.
    const auto bakes = [&](const char* key) { return root != "MotionT" && is_set(key); };
    apply_root_settings({is_humanoid && is_set("m_Mirror"), bakes("m_LoopBlendPositionXZ"),
                         bakes("m_LoopBlendPositionY"), bakes("m_LoopBlendOrientation")},
                        options, track);
    return track;
}

}  // namespace framewise
