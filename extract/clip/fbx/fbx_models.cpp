#include "extract/clip/fbx/fbx_models.h"

#include <fmt/core.h>

#include "extract/clip/transforms.h"

namespace framewise {

struct FbxModels::Transform {
    Transform(const FbxObjects& objects, const FbxRecord& model)
        : rest{objects.vector(model, "Lcl Translation"), objects.vector(model, "Lcl Rotation"),
               objects.vector(model, "Lcl Scaling", 1)},
          rotation_offset(objects.vector(model, "RotationOffset")),
          rotation_pivot(objects.vector(model, "RotationPivot")),
          scaling_offset(objects.vector(model, "ScalingOffset")),
          scaling_pivot(objects.vector(model, "ScalingPivot")),
          inherit_type(objects.number(model, "InheritType").value_or(kInheritWhole)) {
        if (objects.number(model, "RotationActive").value_or(1) == 0) return;
        constexpr double kSphericXyz = 6;
        order = objects.number(model, "RotationOrder").value_or(0);
        if (order == kSphericXyz) order = 0;
        pre_rotation = from_euler(objects.vector(model, "PreRotation"), 0);
        post_rotation = from_euler(objects.vector(model, "PostRotation"), 0);
    }

    [[nodiscard]] FbxPose pose_at(const FbxAnimation* animation, double seconds) const {
        return animation == nullptr ? rest : animation->pose_at(rest, order, seconds);
    }

    [[nodiscard]] Eigen::Affine3d parent_from_model(const FbxPose& pose, const Eigen::Vector3d& parent_scaling) const {
        const Eigen::Quaterniond rotation =
            (pre_rotation * from_euler(pose.degrees, order) * pose.further_turn * post_rotation.conjugate())
                .normalized();
        const Eigen::Vector3d scaled_origin = scaling_offset + scaling_pivot - pose.scaling.cwiseProduct(scaling_pivot);
        Eigen::Affine3d local =
            composed(pose.translation + rotation_offset + rotation_pivot + rotation * (scaled_origin - rotation_pivot),
                     rotation, pose.scaling);
        if (inherit_type == kInheritWhole || (parent_scaling.array() == 0).any()) return local;
        // The parent's scaling is undone. Unless it is to be ignored, it is then applied along this model's own axes.
        local.linear() = parent_scaling.cwiseInverse().asDiagonal() * local.linear();
        if (inherit_type != kIgnoreParentScaling) local.linear() *= parent_scaling.asDiagonal();
        return local;
    }

    static constexpr double kInheritWhole = 1;
    static constexpr double kIgnoreParentScaling = 2;  ///< Maya's "segment scale compensate".

    FbxPose rest;
    Eigen::Vector3d rotation_offset;
    Eigen::Vector3d rotation_pivot;
    Eigen::Vector3d scaling_offset;
    Eigen::Vector3d scaling_pivot;
    double inherit_type;
    double order = 0;
    Eigen::Quaterniond pre_rotation = Eigen::Quaterniond::Identity();
    Eigen::Quaterniond post_rotation = Eigen::Quaterniond::Identity();
};

FbxModels::FbxModels(const FbxObjects& objects) : objects_(objects), at_rest_{{}, objects.world_from_file()} {
    std::map<std::int64_t, int> nodes;
    add_children(0, -1, nodes);
    for (const FbxRecord& constraint : objects.top()["Objects"].children) {
        if (constraint.name != "Constraint" || objects.number(constraint, "Active").value_or(1) == 0) continue;
        for (const auto& [model, role] : objects.connected(constraint.id(0), "Model")) {
            const auto node = nodes.find(model->id(0));
            if (!role.starts_with("Constrained") || node == nodes.end()) continue;
            at_rest_.nodes[static_cast<size_t>(node->second)].note =
                fmt::format("\"{}\" has the constraint \"{}\", which is not followed; bake it if it has not been",
                            name_of(*model), name_of(constraint));
        }
    }
    at_rest_ = animated({});
}

void FbxModels::add_children(std::int64_t owner, int parent, std::map<std::int64_t, int>& nodes) {
    for (const auto& [model, role] : objects_.connected(owner, "Model")) {
        if (!role.empty() || nodes.contains(model->id(0))) continue;
        const std::string_view type = model->text(2);
        const int node = at_rest_.add(
            {.name = name_of(*model), .parent = parent, .helper = type.starts_with("Camera") || type == "Light"});
        nodes[model->id(0)] = node;
        records_.push_back(model);
        transforms_.push_back(std::make_shared<const Transform>(objects_, *model));
        for (const auto& [curve_node, property] : objects_.connected(model->id(0), "AnimationCurveNode"))
            targets_.emplace(curve_node, std::pair{model->id(0), property});
        add_children(model->id(0), node, nodes);
    }
}

Rig FbxModels::animated(const FbxTakeLayers& take) const {
    const auto animation_of = [&](int node) -> std::shared_ptr<const FbxAnimation> {
        const auto found = node < 0 ? take.by_model.end() : take.by_model.find(record(node).id(0));
        return found == take.by_model.end() ? nullptr : found->second;
    };
    Rig rig = at_rest_;
    rig.notes = take.notes;
    for (int index = 0; RigNode & node : rig.nodes) {
        const auto own = transforms_[static_cast<size_t>(index)];
        const auto animation = animation_of(index++);
        if (animation) animation->describe(node);
        const bool needs_parent = node.parent >= 0 && own->inherit_type != Transform::kInheritWhole;
        node.pose = [own, animation, parent = needs_parent ? transforms_[static_cast<size_t>(node.parent)] : nullptr,
                     parent_animation = animation_of(node.parent)](double seconds) {
            return own->parent_from_model(
                own->pose_at(animation.get(), seconds),
                parent ? parent->pose_at(parent_animation.get(), seconds).scaling : Eigen::Vector3d::Ones());
        };
    }
    return rig;
}

Eigen::Affine3d FbxModels::node_from_mesh(int node) const {
    return composed(objects_.vector(record(node), "GeometricTranslation"),
                    from_euler(objects_.vector(record(node), "GeometricRotation"), 0),
                    objects_.vector(record(node), "GeometricScaling", 1));
}

}  // namespace framewise
