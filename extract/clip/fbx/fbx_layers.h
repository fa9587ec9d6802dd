// A take is a stack of layers. The first sets a model's translation, rotation and scaling, and each later one adds to
// that or overrides it, by its weight.
#pragma once

#include <array>
#include <memory>

#include "extract/clip/fbx/fbx_curve.h"
#include "extract/clip/rig.h"

namespace framewise {

/// A model's three animated properties at one moment.
struct FbxPose {
    Eigen::Vector3d translation;
    Eigen::Vector3d degrees;  ///< Euler angles.
    Eigen::Vector3d scaling;
    Eigen::Quaterniond further_turn = Eigen::Quaterniond::Identity();  ///< What layers add that is not in `degrees`.
};

struct FbxLayer {
    std::string name;
    Curve weight;  ///< In per cent.
    bool is_additive = false;
    bool adds_angles = false;      ///< Otherwise rotations follow one another.
    bool multiplies_scale = true;  ///< Otherwise scales are added.
    std::string doubt{};           ///< Why programs may not agree on what it does.
};

/// What the layers of one take do to one model.
class FbxAnimation {
public:
    /// Three curves, for X, Y and Z. One with no keys leaves its axis alone.
    using Channel = std::array<Curve, 3>;

    /// Takes in a curve node of the layer that is connected to this property of the model. Layers come in their order.
    void add(const std::shared_ptr<const FbxLayer>& layer, std::string_view property, const FbxObjects& objects,
             const FbxRecord& curve_node);

    [[nodiscard]] FbxPose pose_at(FbxPose at_rest, double rotation_order, double seconds) const;
    /// Fills in the spans of its keys, and what the user should know of them.
    void describe(RigNode& node) const;

private:
    struct Contribution {
        std::shared_ptr<const FbxLayer> layer;
        Channel translation{};
        Channel rotation{};
        Channel scaling{};
    };

    std::vector<Contribution> contributions_;
    bool is_approximate_ = false;
    std::string animated_pivot_;
};

/// For each curve node, the models and properties that it is connected to.
using FbxTargets = std::multimap<const FbxRecord*, std::pair<std::int64_t, std::string_view>>;

struct FbxTakeLayers {
    std::map<std::int64_t, std::shared_ptr<FbxAnimation>> by_model;
    bool has_curves = false;  ///< Muted ones too.
    std::vector<std::string> notes;
};

[[nodiscard]] FbxTakeLayers read_fbx_layers(const FbxObjects& objects, const FbxRecord& stack,
                                            const FbxTargets& targets);

}  // namespace framewise
