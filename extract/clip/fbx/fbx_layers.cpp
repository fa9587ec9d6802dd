#include "extract/clip/fbx/fbx_layers.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/transforms.h"

namespace framewise {
namespace {

constexpr double kFullWeight = 100;
constexpr std::array<std::string_view, 3> kAxisProperties{"d|X", "d|Y", "d|Z"};

using Channel = FbxAnimation::Channel;

bool is_set(const Channel& channel) {
    return std::ranges::any_of(channel, [](const Curve& curve) { return !curve.keys.empty(); });
}

Eigen::Vector3d value_at(const Channel& channel, double seconds, Eigen::Vector3d otherwise) {
    for (int axis = 0; const Curve& curve : channel) {
        if (!curve.keys.empty()) otherwise[axis] = curve.at(seconds);
        ++axis;
    }
    return otherwise;
}

Eigen::Vector3d layered(const Eigen::Vector3d& below, const Channel& channel, const FbxLayer& layer, double weight,
                        double seconds) {
    if (layer.is_additive) return below + weight * value_at(channel, seconds, Eigen::Vector3d::Zero());
    return below * (1 - weight) + value_at(channel, seconds, below) * weight;
}

/// Baked angles wrap from 180 to -180, or flip by half a turn, between two frames. That is no turn of the body.
std::optional<TimeSpan> wrap_at(const Channel& rotation, double seconds) {
    constexpr double kLeastWrapDegrees = 90;
    for (const Curve& curve : rotation) {
        const std::optional<size_t> i = curve.segment_at(seconds);
        if (!i) continue;
        const Keyframe& a = curve.keys[*i];
        const Keyframe& b = curve.keys[*i + 1];
        if (b.seconds - a.seconds <= kMostBakedStep && std::abs(b.value - a.value) > kLeastWrapDegrees)
            return TimeSpan{a.seconds, b.seconds};
    }
    return std::nullopt;
}

void layer_rotation(FbxPose& pose, const Channel& channel, const FbxLayer& layer, double weight, double order,
                    double seconds) {
    const std::optional<TimeSpan> wrap = wrap_at(channel, seconds);
    if (!wrap && (layer.adds_angles || (!layer.is_additive && weight == 1))) {
        pose.degrees = layered(pose.degrees, channel, layer, weight, seconds);
        if (!layer.is_additive) pose.further_turn = pose.further_turn.slerp(weight, Eigen::Quaterniond::Identity());
        return;
    }
    const auto own_at = [&](double moment) {
        return from_euler(value_at(channel, moment, layer.is_additive ? Eigen::Vector3d::Zero() : pose.degrees), order);
    };
    const Eigen::Quaterniond own =
        wrap ? own_at(wrap->start).slerp((seconds - wrap->start) / (wrap->stop - wrap->start), own_at(wrap->stop))
             : own_at(seconds);
    if (layer.is_additive) {
        pose.further_turn *= Eigen::Quaterniond::Identity().slerp(weight, own);
    } else {
        pose.further_turn = (from_euler(pose.degrees, order) * pose.further_turn).slerp(weight, own);
        pose.degrees.setZero();
    }
}

bool is_at_full_weight(const FbxLayer& layer) {
    return !layer.weight.varies() && layer.weight.at(0) == kFullWeight;
}

FbxLayer read_layer(const FbxObjects& objects, const FbxRecord& record, bool is_base) {
    constexpr double kAdditive = 0;
    constexpr double kOverride = 1;
    const double mode = objects.number(record, "BlendMode").value_or(kAdditive);
    FbxLayer layer{.name = name_of(record),
                   .weight = {{{.value = objects.number(record, "Weight").value_or(kFullWeight)}}},
                   .is_additive = !is_base && mode == kAdditive,
                   .adds_angles = objects.number(record, "RotationAccumulationMode").value_or(0) != 0,
                   .multiplies_scale = objects.number(record, "ScaleAccumulationMode").value_or(0) == 0};
    for (const auto& [curve_node, property] : objects.connected(record.id(0), "AnimationCurveNode")) {
        if (property != "Weight") continue;
        for (const FbxConnection& curve : objects.connected(curve_node->id(0), "AnimationCurve")) {
            if (Curve weight = read_fbx_curve(objects, *curve.object).curve; !weight.keys.empty())
                layer.weight = std::move(weight);
        }
    }
    if ((is_base || mode == kOverride) && !is_at_full_weight(layer)) {
        layer.doubt = fmt::format(
            "the layer \"{}\" overrides at less than full weight, on which programs differ; merge the layers and "
            "export it again",
            layer.name);
    }
    return layer;
}

std::string layer_text(const FbxLayer& layer, bool is_base) {
    std::string weight = layer.weight.varies() ? " at a changing weight" : fmt::format(" at {:g}%", layer.weight.at(0));
    if (is_at_full_weight(layer)) weight = "";
    if (is_base) return fmt::format("\"{}\" is the base{}", layer.name, weight);
    return fmt::format("\"{}\" {}{}", layer.name, layer.is_additive ? "adds" : "overrides", weight);
}

}  // namespace

void FbxAnimation::add(const std::shared_ptr<const FbxLayer>& layer, std::string_view property,
                       const FbxObjects& objects, const FbxRecord& curve_node) {
    const bool is_pivot = property.ends_with("Pivot") || property.ends_with("Offset") || property == "PreRotation" ||
                          property == "PostRotation";
    if (!is_pivot && !property.starts_with("Lcl ")) return;
    Channel channel;
    for (const auto& [curve, axis_property] : objects.connected(curve_node.id(0), "AnimationCurve")) {
        const auto* axis = std::ranges::find(kAxisProperties, axis_property);
        if (axis == kAxisProperties.end()) continue;
        FbxKeys keys = read_fbx_curve(objects, *curve);
        is_approximate_ |= keys.is_approximate;
        channel.at(static_cast<size_t>(axis - kAxisProperties.begin())) = std::move(keys.curve);
    }
    // An axis with no curve has the curve node's own value.
    for (size_t axis = 0; axis < channel.size(); ++axis) {
        const std::optional<double> constant = objects.number(curve_node, kAxisProperties.at(axis));
        if (constant && channel.at(axis).keys.empty()) channel.at(axis).keys = {{.value = *constant}};
    }
    if (is_pivot && std::ranges::any_of(channel, &Curve::varies)) animated_pivot_ = property;
    if (contributions_.empty() || contributions_.back().layer != layer) contributions_.push_back({layer});
    if (property == "Lcl Translation") {
        contributions_.back().translation = std::move(channel);
    } else if (property == "Lcl Rotation") {
        contributions_.back().rotation = std::move(channel);
    } else if (property == "Lcl Scaling") {
        contributions_.back().scaling = std::move(channel);
    }
}

FbxPose FbxAnimation::pose_at(FbxPose at_rest, double rotation_order, double seconds) const {
    FbxPose pose = std::move(at_rest);
    for (const auto& [layer, translation, rotation, scaling] : contributions_) {
        const double weight = layer->weight.at(seconds) / kFullWeight;
        pose.translation = layered(pose.translation, translation, *layer, weight, seconds);
        if (is_set(rotation)) layer_rotation(pose, rotation, *layer, weight, rotation_order, seconds);
        if (layer->is_additive && layer->multiplies_scale) {
            for (int axis = 0; const double factor : value_at(scaling, seconds, Eigen::Vector3d::Ones()))
                pose.scaling[axis++] *= std::copysign(std::pow(std::abs(factor), weight), factor);
        } else {
            pose.scaling = layered(pose.scaling, scaling, *layer, weight, seconds);
        }
    }
    return pose;
}

void FbxAnimation::describe(RigNode& node) const {
    for (const auto& [layer, translation, rotation, scaling] : contributions_) {
        if (std::ranges::any_of(translation, &Curve::varies))
            node.position_keys = hull(node.position_keys, span_of(translation));
        for (const Channel* channel : {&translation, &rotation, &scaling})
            node.keys = hull(node.keys, span_of(*channel));
        if (!layer->doubt.empty()) node.doubt = layer->doubt;
    }
    if (is_approximate_) {
        node.note = fmt::format(
            "\"{}\" has cubic keys whose tangents the file does not hold, so its path between keys is approximate; "
            "bake it to be exact",
            node.name);
    }
    if (!animated_pivot_.empty())
        node.doubt =
            fmt::format("the {} of \"{}\" is animated, which is not followed; bake it", animated_pivot_, node.name);
}

FbxTakeLayers read_fbx_layers(const FbxObjects& objects, const FbxRecord& stack, const FbxTargets& targets) {
    const std::vector<FbxConnection> records = objects.connected(stack.id(0), "AnimationLayer");
    const auto is_solo = [&](const FbxConnection& layer) {
        return objects.number(*layer.object, "Solo").value_or(0) != 0;
    };
    const bool has_solo = std::ranges::any_of(records, is_solo);
    FbxTakeLayers take;
    std::vector<std::string> told;
    bool is_plain = true;
    for (const FbxConnection& record : records) {
        const bool is_base = &record == &records.front();
        const auto layer = std::make_shared<const FbxLayer>(read_layer(objects, *record.object, is_base));
        const bool is_muted =
            objects.number(*record.object, "Mute").value_or(0) != 0 || (has_solo && !is_base && !is_solo(record));
        bool is_used = false;
        for (const FbxConnection& curve_node : objects.connected(record.object->id(0), "AnimationCurveNode")) {
            for (auto [target, end] = targets.equal_range(curve_node.object); target != end; ++target) {
                is_used |= !objects.connected(curve_node.object->id(0), "AnimationCurve").empty();
                if (is_muted) continue;
                std::shared_ptr<FbxAnimation>& animation = take.by_model[target->second.first];
                if (!animation) animation = std::make_shared<FbxAnimation>();
                animation->add(layer, target->second.second, objects, *curve_node.object);
            }
        }
        if (!is_used) continue;
        take.has_curves = true;
        is_plain = is_plain && is_base && !is_muted && is_at_full_weight(*layer);
        told.push_back(is_muted ? fmt::format("\"{}\" is muted and left out", layer->name)
                                : layer_text(*layer, is_base));
    }
    if (!is_plain) take.notes.push_back("its layers are blended: " + join(told, "; "));
    return take;
}

}  // namespace framewise
