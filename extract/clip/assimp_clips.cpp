#include "extract/clip/assimp_clips.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <span>

#include "extract/clip/assimp_scene.h"
#include "extract/clip/collider_mesh.h"
#include "extract/clip/rig.h"
#include "extract/clip/root_finder.h"

namespace framewise {
namespace {

/// Assimp names an FBX pivot node "<node>_$AssimpFbx$_<part>".
constexpr std::string_view kPivotMark = "_$AssimpFbx$_";

std::span<aiNodeAnim* const> channels_of(const aiAnimation& animation) {
    return {animation.mChannels, animation.mNumChannels};
}

double ticks_per_second(const aiAnimation& animation) {
    return animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1;
}

struct Channel {
    const aiNodeAnim* keys = nullptr;
    double ticks_per_second = 1;
};

struct Take {
    std::string name;
    double seconds = 0;
    std::map<std::string, Channel> channels;
};

/// Collada exporters write one animation a node, which together are one take.
bool is_one_take_in_pieces(const AssimpScene& scene) {
    std::set<std::string> seen;
    for (const aiAnimation* animation : std::span(scene.get().mAnimations, scene.get().mNumAnimations)) {
        for (const aiNodeAnim* channel : channels_of(*animation)) {
            if (!seen.insert(channel->mNodeName.C_Str()).second) return false;
        }
    }
    return scene.format() == SceneFormat::Collada;
}

std::vector<Take> takes_of(const AssimpScene& scene, const Path& file) {
    const bool single = scene.format() == SceneFormat::Bvh || is_one_take_in_pieces(scene);
    std::vector<Take> takes;
    for (const aiAnimation* animation : std::span(scene.get().mAnimations, scene.get().mNumAnimations)) {
        if (takes.empty() || !single) {
            const std::string name =
                single || animation->mName.length == 0 ? file.stem().string() : animation->mName.C_Str();
            takes.push_back({name, animation->mDuration / ticks_per_second(*animation), {}});
        }
        for (const aiNodeAnim* channel : channels_of(*animation)) {
            takes.back().channels.emplace(channel->mNodeName.C_Str(), Channel{channel, ticks_per_second(*animation)});
        }
    }
    return takes;
}

std::vector<Key<Eigen::Vector3d>> vector_keys(std::span<const aiVectorKey> keys, double rate) {
    std::vector<Key<Eigen::Vector3d>> result;
    for (const aiVectorKey& key : keys)
        result.push_back({key.mTime / rate, {key.mValue.x, key.mValue.y, key.mValue.z}});
    return result;
}

RigNode rig_node(const AssimpScene& scene, const aiNode& source, const Take& take, int parent) {
    RigNode node{.name = source.mName.C_Str(), .parent = parent, .rest = scene.parent_from_node(source)};
    node.helper = node.name.find(kPivotMark) != std::string::npos;
    const auto channel = take.channels.find(node.name);
    if (channel == take.channels.end()) return node;
    const auto [keys, rate] = channel->second;
    node.position = vector_keys({keys->mPositionKeys, keys->mNumPositionKeys}, rate);
    node.scale = vector_keys({keys->mScalingKeys, keys->mNumScalingKeys}, rate);
    for (const aiQuatKey& key : std::span(keys->mRotationKeys, keys->mNumRotationKeys)) {
        node.rotation.push_back({key.mTime / rate, {key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z}});
    }
    return node;
}

std::set<std::string> cameras_and_lights(const aiScene& scene) {
    std::set<std::string> names;
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) names.insert(camera->mName.C_Str());
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) names.insert(light->mName.C_Str());
    return names;
}

/// Builds each take's rig. Assimp gets FBX pivots wrong either way it is set: preserved, a plain node's pre-rotation
/// is applied twice; folded away, a node with real pivot offsets loses its motion. So the rig comes from the folded
/// scene, and only the nodes that lost their motion come from a second load that preserves pivots.
class RigBuilder {
public:
    RigBuilder(const AssimpScene& scene, Path file) : scene_(scene), file_(std::move(file)) {}

    Rig build(const Take& take, size_t take_index) {
        const std::set<std::string> ignored = cameras_and_lights(scene_.get());
        Rig rig{.nodes = {}, .world_from_file = scene_.world_from_file()};
        std::map<const aiNode*, int> indices{{nullptr, -1}};
        for (const aiNode* source : scene_.nodes()) {
            const int parent = indices.at(source->mParent);
            if (!has_pivot_channels(take, *source) || !add_with_pivots(rig, *source, take_index, parent)) {
                rig.nodes.push_back(rig_node(scene_, *source, take, parent));
            }
            rig.nodes.back().helper = ignored.contains(rig.nodes.back().name);
            indices[source] = rig.size() - 1;
        }
        set_span(rig, take);
        return rig;
    }

private:
    static bool has_pivot_channels(const Take& take, const aiNode& node) {
        const std::string prefix = node.mName.C_Str() + std::string(kPivotMark);
        const auto channel = take.channels.lower_bound(prefix);
        return channel != take.channels.end() && channel->first.starts_with(prefix);
    }

    bool add_with_pivots(Rig& rig, const aiNode& folded, size_t take_index, int parent) {
        if (!pivoted_) {
            pivoted_.emplace(file_, true);
            pivoted_takes_ = takes_of(*pivoted_, file_);
        }
        const aiNode* node = pivoted_->get().mRootNode->FindNode(folded.mName);
        if (node == nullptr || take_index >= pivoted_takes_.size()) return false;
        const std::string prefix = folded.mName.C_Str() + std::string(kPivotMark);
        std::vector<const aiNode*> chain{node};
        for (node = node->mParent; node != nullptr; node = node->mParent) {
            const std::string name = node->mName.C_Str();
            if (!name.starts_with(prefix)) break;
            // A geometric transform places the node's mesh, not the node.
            if (!name.starts_with(prefix + "Geometric")) chain.insert(chain.begin(), node);
        }
        bool keyed = false;
        for (const aiNode* link : chain) {
            rig.nodes.push_back(rig_node(*pivoted_, *link, pivoted_takes_[take_index], parent));
            keyed = keyed || rig.nodes.back().keyed();
            parent = rig.size() - 1;
        }
        // The keys are on the pivots; this marks the node itself as one that is animated.
        if (RigNode& last = rig.nodes.back(); keyed && !last.keyed()) {
            last.scale.assign(2, {0, last.rest.linear().colwise().norm()});
        }
        return true;
    }

    /// An FBX take has its own start and stop, wherever its keys lie. The other formats run from first key to last.
    void set_span(Rig& rig, const Take& take) const {
        rig.stop = take.seconds;
        if (scene_.format() == SceneFormat::Fbx) return;
        rig.start = std::numeric_limits<double>::infinity();
        rig.stop = -rig.start;
        const auto cover = [&](const auto& keys) {
            if (keys.size() < 2) return;  // Assimp fills an unanimated part with one key at 0.
            rig.start = std::min(rig.start, keys.front().seconds);
            rig.stop = std::max(rig.stop, keys.back().seconds);
        };
        for (const RigNode& node : rig.nodes) {
            cover(node.position);
            cover(node.rotation);
            cover(node.scale);
        }
    }

    const AssimpScene& scene_;
    Path file_;
    std::optional<AssimpScene> pivoted_;
    std::vector<Take> pivoted_takes_;
};

}  // namespace

ClipFile read_assimp_clips(const Path& file, const ClipOptions& options) {
    const AssimpScene scene(file, false);
    ClipFile contents{.capsules = find_collider_meshes(scene)};
    const std::vector<Take> takes = takes_of(scene, file);
    RigBuilder builder(scene, file);
    for (size_t i = 0; i < takes.size(); ++i) {
        if (takes[i].channels.empty()) continue;  // Exporters leave an empty "Take 001" beside the real one.
        add_take(contents, takes[i].name, [&] {
            RootTrack track = track_root(builder.build(takes[i], i), options);
            if (scene.format() == SceneFormat::Bvh) track.units = ClipUnits::Unstated;
            return track;
        });
    }
    return contents;
}

}  // namespace framewise
