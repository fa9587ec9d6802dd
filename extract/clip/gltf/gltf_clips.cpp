#include "extract/clip/gltf/gltf_clips.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/collider_mesh.h"
#include "extract/clip/gltf/gltf_file.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/transforms.h"

namespace framewise {
namespace {

std::vector<double> numbers_or(const JsonView& node, std::string_view key, std::vector<double> otherwise) {
    const std::optional<JsonView> list = node.find(key);
    if (!list) return otherwise;
    const std::vector<JsonView> items = list->items();
    if (items.size() != otherwise.size()) list->fail(fmt::format("expected {} numbers", otherwise.size()));
    std::ranges::transform(items, otherwise.begin(), &JsonView::number);
    return otherwise;
}

std::vector<Curve> constant_curves(const std::vector<double>& values) {
    std::vector<Curve> curves;
    for (const double value : values) curves.push_back({{{.value = value}}});
    return curves;
}

Eigen::Affine3d matrix_of(const JsonView& node) {
    return Eigen::Affine3d(Eigen::Matrix4d(numbers_or(node, "matrix", std::vector<double>(16)).data()));
}

/// A node's own three parts, which an animation replaces one by one.
TransformCurves curves_at_rest(const JsonView& node) {
    if (!node.find("matrix")) {
        return {constant_curves(numbers_or(node, "translation", {0, 0, 0})),
                constant_curves(numbers_or(node, "rotation", {0, 0, 0, 1})),
                constant_curves(numbers_or(node, "scale", {1, 1, 1}))};
    }
    const Eigen::Affine3d pose = matrix_of(node);
    const Eigen::Quaterniond q = rotation_of(pose);
    const Eigen::Vector3d t = pose.translation();
    const Eigen::Vector3d s = (q.conjugate().toRotationMatrix() * pose.linear()).diagonal();
    return {constant_curves({t.x(), t.y(), t.z()}), constant_curves({q.x(), q.y(), q.z(), q.w()}),
            constant_curves({s.x(), s.y(), s.z()})};
}

std::vector<Curve> sampler_curves(GltfFile& file, const JsonView& sampler, size_t width) {
    constexpr std::array kInterpolations{Interpolation::Linear, Interpolation::Hold, Interpolation::Cubic};
    const std::optional<JsonView> named = sampler.find("interpolation");
    const Interpolation interpolation =
        kInterpolations.at(named ? named->choice("interpolation", {"LINEAR", "STEP", "CUBICSPLINE"}) : 0);
    const std::vector<double> times = file.numbers(sampler.at("input"), 1);
    const std::vector<double> values = file.numbers(sampler.at("output"), width);
    // A cubic key is three elements: the slope in, the value and the slope out.
    const bool is_cubic = interpolation == Interpolation::Cubic;
    const size_t stride = is_cubic ? 3 * width : width;
    if (values.size() != times.size() * stride) sampler.fail("it has not as many values as times");
    std::vector<Curve> curves(width);
    for (size_t part = 0; part < width; ++part) {
        for (size_t i = 0; i < times.size(); ++i) {
            const double* key = &values[i * stride + part];
            curves[part].keys.push_back(
                is_cubic ? Keyframe{times[i], key[width], key[0], key[2 * width]}
                         : Keyframe{.seconds = times[i], .value = key[0], .interpolation = interpolation});
        }
    }
    if (!curves.front().is_in_order()) sampler.fail("its keys go back in time");
    return curves;
}

class GltfReader {
public:
    explicit GltfReader(const Path& path) : file_(path), rig_nodes_(file_.list("nodes").size(), -1) {
        std::vector<bool> is_child(rig_nodes_.size());
        for (const JsonView& node : file_.list("nodes")) {
            for (const JsonView& child : node.items("children")) is_child[file_.index_in("nodes", child)] = true;
        }
        for (size_t i = 0; i < is_child.size(); ++i) {
            if (!is_child[i]) add_node(i, -1);
        }
        if (std::ranges::count(rig_nodes_, -1) > 0) throw FileFault{"damaged: a node is its own ancestor"};
    }

    ClipFile read(const ClipOptions& options) {
        ClipFile contents;
        contents.capsules = capsules_of(at_rest_, collider_meshes(contents));
        for (const JsonView& animation : file_.list("animations")) {
            Rig rig = animated(animation);
            if (rig.nodes.empty()) continue;
            const std::string name = animation.text_or("name", "");
            add_clip(contents, name.empty() ? file_.json().file().stem().string() : name,
                     [&] { return track_root(std::move(rig), options); });
        }
        return contents;
    }

private:
    void add_node(size_t index, int parent) {
        const JsonView& node = file_.list("nodes")[index];
        if (rig_nodes_[index] >= 0) node.fail("it has two parents");
        const std::optional<JsonView> extensions = node.find("extensions");
        const std::string name = node.text_or("name", "");
        rig_nodes_[index] =
            at_rest_.add({.name = name.empty() ? fmt::format("nodes[{}]", index) : name,
                          .parent = parent,
                          .pose = [rest = node.find("matrix") ? matrix_of(node)
                                                              : curves_at_rest(node).at(0)](double) { return rest; },
                          .helper = node.find("camera") || (extensions && extensions->find("KHR_lights_punctual"))});
        for (const JsonView& child : node.items("children"))
            add_node(file_.index_in("nodes", child), rig_nodes_[index]);
    }

    std::vector<ColliderMesh> collider_meshes(ClipFile& contents) {
        std::vector<ColliderMesh> meshes;
        for (size_t i = 0; i < rig_nodes_.size(); ++i) {
            const std::optional<JsonView> index = file_.list("nodes")[i].find("mesh");
            if (!index) continue;
            const JsonView& mesh = file_.item("meshes", *index);
            RigNode& node = at_rest_.nodes[static_cast<size_t>(rig_nodes_[i])];
            // gltfpack moves a mesh to a nameless child of its node.
            if (!file_.list("nodes")[i].find("name") && node.parent >= 0 &&
                is_named_collider(at_rest_.node(node.parent).name))
                node.name = at_rest_.node(node.parent).name;
            if (!is_named_collider(node.name) && !is_named_collider(mesh.text_or("name", ""))) continue;
            ColliderMesh& collider = meshes.emplace_back(ColliderMesh{rig_nodes_[i], {}});
            for (const JsonView& primitive : mesh.items("primitives")) {
                const JsonView position = primitive.at("attributes").at("POSITION");
                if (!file_.item("accessors", position).find("bufferView")) {
                    contents.unusable_clips.push_back(
                        fmt::format("collider \"{}\": its mesh is compressed. Export it without Draco", node.name));
                    collider.coordinates.clear();
                    break;
                }
                std::ranges::copy(file_.numbers(position, 3), std::back_inserter(collider.coordinates));
            }
        }
        return meshes;
    }

    /// The node and its property, also where KHR_animation_pointer names them. Empty for anything but a node.
    std::optional<std::pair<size_t, std::string>> target_of(const JsonView& channel) {
        const JsonView target = channel.at("target");
        if (const auto node = target.find("node"))
            return std::pair{file_.index_in("nodes", *node), target.at("path").text()};
        const std::optional<JsonView> extensions = target.find("extensions");
        const std::optional<JsonView> pointer = extensions ? extensions->find("KHR_animation_pointer") : std::nullopt;
        const std::vector<std::string> steps = split(pointer ? pointer->text_or("pointer", "") : "", "/");
        if (steps.size() != 3 || steps[0] != "nodes") return std::nullopt;
        const double index = parse_number(steps[1]).value_or(-1);
        if (const bool is_node = index >= 0 && index < static_cast<double>(rig_nodes_.size()); !is_node)
            target.fail("it points to no node");
        return std::pair{static_cast<size_t>(index), steps[2]};
    }

    /// Has no nodes if the animation moves none.
    Rig animated(const JsonView& animation) {
        const std::vector<JsonView> samplers = animation.items("samplers");
        std::map<size_t, TransformCurves> moved;
        std::optional<TimeSpan> span;
        for (const JsonView& channel : animation.items("channels")) {
            const auto place = static_cast<size_t>(channel.at("sampler").integer_from(0));
            if (place >= samplers.size()) channel.at("sampler").fail("there is no such sampler");
            // Whatever it animates, the clip lasts as long.
            const std::vector<double> times = file_.numbers(samplers[place].at("input"), 1);
            if (times.size() > 1) span = hull(span, TimeSpan{times.front(), times.back()});
            const auto target = target_of(channel);
            if (!target ||
                (target->second != "translation" && target->second != "rotation" && target->second != "scale"))
                continue;
            const auto& [index, part] = *target;
            if (!moved.contains(index)) moved.emplace(index, curves_at_rest(file_.list("nodes")[index]));
            std::vector<Curve>* curves = part == "scale" ? &moved.at(index).scale : &moved.at(index).position;
            if (part == "rotation") curves = &moved.at(index).rotation;
            *curves = sampler_curves(file_, samplers[place], curves->size());
        }
        if (moved.empty()) return {};
        Rig rig = at_rest_;
        rig.start = span.value_or(TimeSpan{}).start;
        rig.stop = span.value_or(TimeSpan{}).stop;
        for (auto& [index, curves] : moved)
            animate(rig.nodes[static_cast<size_t>(rig_nodes_[index])], std::move(curves));
        return rig;
    }

    GltfFile file_;
    std::vector<int> rig_nodes_;  ///< For each of the file's nodes. Names do not tell them apart.
    Rig at_rest_;
};

}  // namespace

ClipFile read_gltf_clips(const Path& file, const ClipOptions& options) {
    return GltfReader(file).read(options);
}

}  // namespace framewise
