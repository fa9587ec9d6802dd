#include "extract/clip/collada/collada_clips.h"

#include <algorithm>
#include <memory>
#include <numbers>
#include <set>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/collada/collada_channels.h"
#include "extract/clip/collider_mesh.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/transforms.h"
#include "extract/clip/unity/unity_meta.h"

namespace framewise {
namespace {

/// One of the elements whose product is a node's transform, with a curve for each of its numbers.
struct TransformElement {
    pugi::xml_node source;
    std::vector<Curve> numbers;

    [[nodiscard]] Eigen::Affine3d matrix_at(double seconds) const {
        Eigen::Affine3d pose = Eigen::Affine3d::Identity();
        for (int i = 0; i < 12; ++i) pose(i / 4, i % 4) = numbers[static_cast<size_t>(i)].at(seconds);
        return pose;
    }

    [[nodiscard]] Eigen::Affine3d at(double seconds) const {
        const std::string_view kind = source.name();
        const Eigen::Vector3d vector = vector_at(numbers, seconds);
        if (kind == "translate") return Eigen::Affine3d(Eigen::Translation3d(vector));
        if (kind == "scale") return Eigen::Affine3d(vector.asDiagonal());
        if (kind == "rotate") {
            if (vector.isZero()) return Eigen::Affine3d::Identity();
            return Eigen::Affine3d(
                Eigen::AngleAxisd(numbers[3].at(seconds) * std::numbers::pi / 180, vector.normalized()));
        }
        Eigen::Affine3d pose = matrix_at(seconds);
        // Number by number, a turning matrix would shrink between its keys.
        if (const auto i = numbers[0].segment_at(seconds);
            i && numbers[0].keys[*i].interpolation == Interpolation::Linear) {
            const double from = numbers[0].keys[*i].seconds;
            const double to = numbers[0].keys[*i + 1].seconds;
            pose.linear() = blended(matrix_at(from), matrix_at(to), (seconds - from) / (to - from)).linear();
        }
        return pose;
    }
};

std::vector<TransformElement> elements_of(pugi::xml_node node) {
    static const std::map<std::string_view, size_t> sizes{
        {"matrix", 16}, {"translate", 3}, {"rotate", 4}, {"scale", 3}};
    std::vector<TransformElement> elements;
    for (const pugi::xml_node child : node.children()) {
        if (!sizes.contains(child.name())) continue;
        TransformElement& element = elements.emplace_back(TransformElement{child, {}});
        for (const double number : numbers_in(child)) element.numbers.push_back({{{.value = number}}});
        if (element.numbers.size() != sizes.at(child.name()))
            throw FileFault{fmt::format("damaged: a <{}> holds {} numbers", child.name(), element.numbers.size())};
    }
    return elements;
}

void set_pose(RigNode& node, std::vector<TransformElement> elements) {
    node.pose = [shared = std::make_shared<const std::vector<TransformElement>>(std::move(elements))](double seconds) {
        Eigen::Affine3d pose = Eigen::Affine3d::Identity();
        for (const TransformElement& element : *shared) pose = pose * element.at(seconds);
        return pose;
    };
}

void apply_channel(const ColladaChannel& channel, TransformElement& element, RigNode& node) {
    if (channel.first + channel.curves.size() > element.numbers.size())
        throw FileFault{fmt::format("damaged: a channel of \"{}\" has more numbers than its target", node.name)};
    std::ranges::copy(channel.curves, element.numbers.begin() + static_cast<std::ptrdiff_t>(channel.first));
    const std::string_view kind = element.source.name();
    const bool varies = std::ranges::any_of(channel.curves, &Curve::varies);
    const TimeSpan keys{channel.curves[0].keys.front().seconds, channel.curves[0].keys.back().seconds};
    if (keys.stop > keys.start) node.keys = hull(node.keys, keys);
    if (varies && (kind == "translate" || kind == "matrix"))
        node.position_keys = hull(node.position_keys, span_of(channel.curves));
    if (varies && !channel.unknown_interpolation.empty()) {
        node.note = fmt::format("the {} keys of \"{}\" are joined by straight lines; bake it to be exact",
                                channel.unknown_interpolation, node.name);
    }
    // Exporters address a matrix as (column)(row). This one is the other way round.
    constexpr size_t kLastRow = 12;
    if (varies && kind == "matrix" && channel.first >= kLastRow)
        node.doubt =
            fmt::format("the last row of the matrix of \"{}\" is animated; bake it as whole matrices", node.name);
}

std::string name_of(pugi::xml_node element) {
    for (const char* key : {"name", "id", "sid"}) {
        if (*element.attribute(key).value() != '\0') return element.attribute(key).value();
    }
    return "";
}

void collect_channels(pugi::xml_node animation, std::vector<pugi::xml_node>& channels) {
    for (const pugi::xml_node channel : animation.children("channel")) channels.push_back(channel);
    for (const pugi::xml_node part : animation.children("animation")) collect_channels(part, channels);
}

struct ColladaClip {
    std::string name;
    std::vector<pugi::xml_node> channels{};
    pugi::xml_node element{};
};

/// Exporters write one animation for each node, and those are one clip. Two that animate one thing are two clips.
void find_clips(pugi::xml_node holder, const std::string& name, std::vector<ColladaClip>& clips) {
    ColladaClip each{name};
    collect_channels(holder, each.channels);
    std::set<std::string_view> targets;
    for (const pugi::xml_node channel : each.channels) targets.insert(channel.attribute("target").value());
    if (targets.size() == each.channels.size() || !holder.child("channel").empty())
        return clips.push_back(std::move(each));
    for (const pugi::xml_node part : holder.children("animation"))
        find_clips(part, name_of(part).empty() ? name : name_of(part), clips);
}

class ColladaReader {
public:
    explicit ColladaReader(const Path& path) : path_(path), file_(decode_text(read_bytes(path, kMostClipBytes))) {
        const pugi::xml_node asset = file_.top().child("asset");
        const std::string_view up = trim(asset.child_value("up_axis"));
        const double metres =
            parse_number(with_replaced(asset.child("unit").attribute("meter").as_string("1"), ",", ".")).value_or(0);
        if (const bool is_positive = metres > 0; !is_positive)
            throw FileFault{"damaged: its unit is not a positive number of metres"};
        at_rest_.world_from_file =
            upright(up == "X_UP" || up == "Z_UP" ? up.front() - 'X' : 1) * Eigen::Scaling(metres);
        const pugi::xml_node scene =
            file_.element(file_.top().child("scene").child("instance_visual_scene").attribute("url").value());
        add_children(scene.empty() ? file_.top().child("library_visual_scenes").child("visual_scene") : scene, -1);
    }

    ClipFile read(const ClipOptions& options) {
        ClipFile contents{.capsules = capsules_of(at_rest_, colliders_)};
        const bool is_cut = !read_unity_meta(path_).cuts.empty();
        for (const ColladaClip& each : clips()) {
            Rig rig = animated(each);
            if (rig.nodes.empty()) continue;
            if (is_cut)
                rig.notes.emplace_back(
                    "the cuts in its .meta, and their events, are not applied: they count frames, and Collada has no "
                    "frame rate");
            add_clip(contents, each.name, [&] { return track_root(std::move(rig), options); });
        }
        return contents;
    }

private:
    void add_children(pugi::xml_node holder, int parent) {
        for (const pugi::xml_node child : holder.children()) {
            const std::string_view kind = child.name();
            if (kind == "instance_geometry" && parent >= 0)
                add_collider(file_.element(child.attribute("url").value()), parent);
            if (kind != "node" && kind != "instance_node") continue;
            const pugi::xml_node source = kind == "node" ? child : file_.element(child.attribute("url").value());
            RigNode node{.name = name_of(source),
                         .parent = parent,
                         .helper = !source.child("instance_camera").empty() || !source.child("instance_light").empty()};
            if (!source.child("lookat").empty() || !source.child("skew").empty())
                node.doubt =
                    fmt::format("the <lookat> or <skew> of \"{}\" is not followed; bake it as matrices", node.name);
            set_pose(node, elements_of(source));
            sources_.push_back(source);
            add_children(source, at_rest_.add(std::move(node)));
        }
    }

    void add_collider(pugi::xml_node geometry, int node) {
        if (!is_named_collider(at_rest_.node(node).name) && !is_named_collider(name_of(geometry))) return;
        const pugi::xml_node input =
            geometry.child("mesh").child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
        colliders_.push_back({node, numbers_in(file_.element(input.attribute("source").value()).child("float_array"))});
    }

    [[nodiscard]] std::vector<ColladaClip> clips() const {
        const std::string stem = path_.stem().string();
        std::vector<ColladaClip> found;
        for (const pugi::xml_node library : file_.top().children("library_animation_clips")) {
            for (const pugi::xml_node clip : library.children("animation_clip")) {
                ColladaClip& each =
                    found.emplace_back(ColladaClip{name_of(clip).empty() ? stem : name_of(clip), {}, clip});
                for (const pugi::xml_node instance : clip.children("instance_animation"))
                    collect_channels(file_.element(instance.attribute("url").value()), each.channels);
                if (clip.child("instance_animation").empty())
                    collect_channels(file_.top().child("library_animations"), each.channels);
            }
        }
        if (!found.empty()) return found;
        for (const pugi::xml_node library : file_.top().children("library_animations"))
            find_clips(library, stem, found);
        return found;
    }

    /// Has no nodes if the clip moves none.
    [[nodiscard]] Rig animated(const ColladaClip& each) const {
        std::multimap<pugi::xml_node, ColladaChannel> by_node;
        for (const pugi::xml_node source : each.channels) {
            ColladaChannel channel = read_collada_channel(file_, source);
            const pugi::xml_node node = channel.target.parent();
            if (!node.empty()) by_node.emplace(node, std::move(channel));
        }
        if (by_node.empty()) return {};
        Rig rig = at_rest_;
        for (size_t i = 0; i < sources_.size(); ++i) {
            if (!by_node.contains(sources_[i])) continue;
            std::vector<TransformElement> elements = elements_of(sources_[i]);
            for (auto [entry, end] = by_node.equal_range(sources_[i]); entry != end; ++entry)
                apply_channel(entry->second,
                              *std::ranges::find(elements, entry->second.target, &TransformElement::source),
                              rig.nodes[i]);
            set_pose(rig.nodes[i], std::move(elements));
        }
        rig.span_the_keys();
        const auto stated = [&](const char* key) {
            return parse_number(with_replaced(each.element.attribute(key).value(), ",", "."));
        };
        // Some exporters write a range of 0 to 0 for the whole of the animations.
        if (stated("start").value_or(0) == 0 && stated("end").value_or(0) == 0) return rig;
        rig.start = stated("start").value_or(0);
        rig.stop = stated("end").value_or(rig.stop);
        return rig;
    }

    Path path_;
    ColladaFile file_;
    Rig at_rest_;
    std::vector<pugi::xml_node> sources_;  ///< For each node of the rig.
    std::vector<ColliderMesh> colliders_;
};

}  // namespace

ClipFile read_collada_clips(const Path& file, const ClipOptions& options) {
    return ColladaReader(file).read(options);
}

}  // namespace framewise
