#include "extract/clip/unity/unity_collider.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace framewise {
namespace {

struct Placement {
    std::string name;
    std::array<double, 3> scale{1, 1, 1};
    int depth = 0;
};

class Hierarchy {
public:
    explicit Hierarchy(const std::vector<UnityObject>& objects) {
        for (const UnityObject& object : objects) {
            by_id_.emplace(object.id, object.block);
            if (object.type == "Transform") transform_of_.emplace(pointer(object.block, "m_GameObject"), object.id);
        }
    }

    [[nodiscard]] Placement place(const UnityBlock& component) const {
        Placement placement;
        const std::string owner = pointer(component, "m_GameObject");
        if (const auto found = by_id_.find(owner); found != by_id_.end()) {
            if (const auto name = found->second.find("m_Name")) placement.name = name->text();
        }
        const auto own = transform_of_.find(owner);
        for (auto link = own == transform_of_.end() ? by_id_.end() : by_id_.find(own->second); link != by_id_.end();
             link = by_id_.find(pointer(link->second, "m_Father"))) {
            if (++placement.depth > static_cast<int>(by_id_.size()))
                throw FileFault{"damaged: a transform is its own parent"};
            if (const auto local = link->second.find("m_LocalScale")) {
                const Vec3 by = local->vector();
                auto& [x, y, z] = placement.scale;
                placement.scale = {std::abs(x * by.x), std::abs(y * by.y), std::abs(z * by.z)};
            }
        }
        return placement;
    }

private:
    static std::string pointer(const UnityBlock& block, std::string_view key) {
        const std::optional<UnityBlock> found = block.find(key);
        return found ? found->reference() : "0";
    }

    std::map<std::string, UnityBlock> by_id_;
    std::map<std::string, std::string> transform_of_;
};

bool is_collider(const UnityObject& object) {
    // A stripped object stands for one inside another prefab, and has no values of its own.
    return (object.type == "CapsuleCollider" || object.type == "CharacterController") && !object.stripped;
}

}  // namespace

std::vector<Capsule> find_unity_colliders(const std::vector<UnityObject>& objects) {
    if (std::ranges::none_of(objects, is_collider)) return {};
    constexpr int kNotABody = std::numeric_limits<int>::max();
    constexpr size_t kUp = 1;
    const Hierarchy hierarchy(objects);
    std::vector<Capsule> capsules;
    std::vector<int> ranks;
    for (const UnityObject& object : objects) {
        if (!is_collider(object)) continue;
        const UnityBlock& block = object.block;
        const auto [name, scale, depth] = hierarchy.place(block);
        const auto axis = static_cast<size_t>(std::clamp(block.number_or("m_Direction", kUp), 0.0, 2.0));
        const double radius =
            block.at("m_Radius").number() * std::max(scale.at((axis + 1) % 3), scale.at((axis + 2) % 3));
        const double height = std::max(block.at("m_Height").number() * scale.at(axis), 2 * radius);
        capsules.push_back({name, object.type, height, radius});
        const bool solid = block.number_or("m_IsTrigger", 0) == 0 && block.number_or("m_Enabled", 1) != 0;
        const int rank = object.type == "CharacterController" ? -1 : depth;
        ranks.push_back(solid && axis == kUp && radius > 0 ? rank : kNotABody);
    }
    const int best = std::ranges::min(ranks);
    for (size_t i = 0; i < capsules.size(); ++i) capsules[i].is_body = ranks[i] == best && best != kNotABody;
    return capsules;
}

}  // namespace framewise
