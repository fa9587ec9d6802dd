#include "extract/clip/root_finder.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/rig.h"
#include "extract/clip/transforms.h"

namespace framewise {
namespace {

/// A root takes at least this share of the hips' travel; less is a sway of a node above them.
constexpr double kCarriedShare = 0.5;
/// Fewer joints than this are a prop, whose size says nothing about units.
constexpr int kLeastSkeletonJoints = 8;

/// For each node, how many keyed nodes it holds, itself included.
std::vector<int> keyed_counts(const Rig& rig) {
    std::vector<int> counts(rig.nodes.size());
    for (size_t i = counts.size(); i-- > 0;) {
        const RigNode& node = rig.nodes[i];
        counts[i] += int{rig.overlaps(node.keys) && !node.helper};
        if (node.parent >= 0) counts[static_cast<size_t>(node.parent)] += counts[i];
    }
    return counts;
}

std::vector<int> children_of(const Rig& rig, int parent) {
    std::vector<int> children;
    for (int i = parent + 1; i < rig.size(); ++i) {
        if (rig.node(i).parent == parent) children.push_back(i);
    }
    return children;
}

Vec3 travel_of(const Rig& rig, int node) {
    return rig.position_of(node, rig.stop) - rig.position_of(node, rig.start);
}

bool ever_moves(const Rig& rig, int node) {
    constexpr int kLooks = 7;
    constexpr double kStill = 1e-4;
    const Vec3 start = rig.position_of(node, rig.start);
    for (int look = 1; look <= kLooks; ++look) {
        const double seconds = std::lerp(rig.start, rig.stop, static_cast<double>(look) / kLooks);
        if (length(rig.position_of(node, seconds) - start) > kStill) return true;
    }
    return false;
}

/// From the top down, always into the child that holds most of the animation. Cameras and props fall away.
std::vector<int> trunk_of(const Rig& rig, const std::vector<int>& counts) {
    std::vector<int> trunk;
    for (int parent = -1;;) {
        std::pair<int, double> best{0, 0};
        const int above = parent;
        for (const int child : children_of(rig, above)) {
            const int count = counts[static_cast<size_t>(child)];
            if (count == 0 || count < best.first) continue;
            if (const std::pair weight{count, length(travel_of(rig, child))}; weight > best) {
                best = weight;
                parent = child;
            }
        }
        if (parent == above) return trunk;
        if (!rig.node(parent).helper) trunk.push_back(parent);
    }
}

bool is_named_hips(const RigNode& node) {
    return has_word(node.name, {"hips", "hip", "pelvis"}) && !has_word(node.name, {"left", "right", "l", "r"});
}

int hips_of(const Rig& rig, const std::vector<int>& trunk) {
    const auto first = [&](auto&& test) {
        const auto found = std::ranges::find_if(trunk, test);
        return found == trunk.end() ? std::nullopt : std::optional(*found);
    };
    if (const auto named = first([&](int n) { return is_named_hips(rig.node(n)); })) return *named;
    if (const auto fork = first([&](int n) { return children_of(rig, n).size() > 1 && ever_moves(rig, n); }))
        return *fork;
    if (const auto moving = first([&](int n) { return ever_moves(rig, n); })) return *moving;
    return first([&](int n) { return rig.is_keyed(n); }).value_or(trunk.back());
}

int carrier_of(const Rig& rig, int hips) {
    const double needed = std::max(kInPlaceDistance, kCarriedShare * length(travel_of(rig, hips)));
    for (const int node : rig.chain_to(hips)) {
        if (!rig.node(node).helper && length(travel_of(rig, node)) >= needed) return node;
    }
    return hips;
}

/// "Armature/Hips".
std::string path_of(const Rig& rig, int node) {
    std::vector<std::string> names;
    for (const int link : rig.chain_to(node)) names.push_back(rig.node(link).name);
    return join(names, "/");
}

/// The nodes that answer to the name, by the closest spelling that any does.
std::vector<int> nodes_named(const Rig& rig, const std::string& name) {
    const std::array<std::function<bool(int)>, 3> spellings{
        [&](int n) { return name.ends_with(rig.node(n).name) && "/" + path_of(rig, n) == name; },
        [&](int n) { return name.ends_with(rig.node(n).name) && ("/" + path_of(rig, n)).ends_with("/" + name); },
        [&](int n) {
            const std::string& full = rig.node(n).name;
            // Also without a namespace such as "mixamorig:".
            return same_ignoring_case(full, name) || same_ignoring_case(full.substr(full.find_last_of(":|") + 1), name);
        }};
    std::vector<int> found;
    for (const auto& answers : spellings) {
        for (int i = 0; i < rig.size(); ++i) {
            if (answers(i)) found.push_back(i);
        }
        if (!found.empty()) break;
    }
    return found;
}

int node_named(const Rig& rig, const std::string& name) {
    const std::vector<int> found = nodes_named(rig, name);
    if (found.empty()) {
        std::vector<std::string> names;
        for (const RigNode& node : rig.nodes) {
            if (!node.helper) names.push_back(node.name);
        }
        throw UnusableClip{"for the root, " + unknown_name("node", name, names)};
    }
    constexpr double kSameTravel = 1e-4;
    for (const int other : found) {
        if (length(travel_of(rig, other) - travel_of(rig, found.front())) <= kSameTravel) continue;
        throw UnusableClip{
            fmt::format("two nodes have the same name, and travel differently. Give the root by its path: "
                        "\"/{}\" or \"/{}\"",
                        path_of(rig, found.front()), path_of(rig, other))};
    }
    return found.front();
}

/// The joints under the root whose place is known and that belong to the body itself.
std::vector<int> joints_under(const Rig& rig, int root) {
    std::vector<int> joints;
    std::vector<bool> inside(rig.nodes.size());
    for (int i = root; i < rig.size(); ++i) {
        const RigNode& node = rig.node(i);
        const bool hangs_inside = node.parent >= 0 && inside[static_cast<size_t>(node.parent)];
        const bool is_control = has_word(node.name, {"ik", "pole", "target", "footsteps"});
        inside[static_cast<size_t>(i)] = i == root || (hangs_inside && node.offset_known && !is_control);
        if (inside[static_cast<size_t>(i)] && !node.helper) joints.push_back(i);
    }
    return joints;
}

/// Joints named as feet; in a rig that names none, the low ends of its limbs.
std::vector<int> feet_among(const Rig& rig, const std::vector<int>& joints, int hips) {
    constexpr size_t kMostFeet = 16;
    std::vector<int> feet;
    std::ranges::copy_if(joints, std::back_inserter(feet), [&](int n) {
        return has_word(rig.node(n).name, {"foot", "toe", "toes", "ball", "ankle", "paw", "hoof"});
    });
    if (feet.empty() && joints.size() >= kLeastSkeletonJoints) {
        const double hips_height = rig.position_of(hips, rig.start).y;
        std::ranges::copy_if(joints, std::back_inserter(feet), [&](int n) {
            return rig.position_of(n, rig.start).y < hips_height && children_of(rig, n).empty();
        });
    }
    feet.resize(std::min(feet.size(), kMostFeet));
    return feet;
}

std::optional<double> size_of(const Rig& rig, const std::vector<int>& joints) {
    if (joints.size() < kLeastSkeletonJoints) return std::nullopt;
    Eigen::AlignedBox3d box;
    for (const int joint : joints) box.extend(rig.world_from_node(joint, rig.start).translation());
    return box.diagonal().norm();
}

/// What the user should know before trusting our choice of root.
std::vector<std::string> notes_on_choice(const Rig& rig, int root, int hips) {
    std::vector<std::string> notes;
    const bool travels = length(travel_of(rig, root)) >= kInPlaceDistance;
    const bool alone = joints_under(rig, root).size() < kLeastSkeletonJoints;
    for (int i = 0; i < rig.size() && (!travels || alone); ++i) {
        const RigNode& node = rig.node(i);
        if (node.helper || !node.position_keys || rig.is_under(i, root) || rig.is_under(root, i)) continue;
        if (length(travel_of(rig, i)) >= kInPlaceDistance) {
            notes.push_back(
                fmt::format("\"{}\" travels on its own; if that is the root, name it with --root", node.name));
            break;
        }
    }
    constexpr double kLostRise = 0.25;
    const double lost = travel_of(rig, hips).y - travel_of(rig, root).y;
    if (std::abs(lost) > kLostRise) {
        notes.push_back(fmt::format("\"{}\" ends {} m {} the root's rise would put it", rig.node(hips).name,
                                    number_text(std::abs(lost), 2), lost > 0 ? "above where" : "below where"));
    }
    return notes;
}

std::optional<std::string> note_on_keys(const Rig& rig, int root) {
    const std::optional<TimeSpan>& keys = rig.node(root).position_keys;
    if (!keys) return std::nullopt;
    const double keyed = std::min(keys->stop, rig.stop) - std::max(keys->start, rig.start);
    constexpr double kKeyedShare = 0.98;
    if (keyed >= kKeyedShare * (rig.stop - rig.start)) return std::nullopt;
    return fmt::format("the root's keys cover only {} s of the clip, and it is held still for the rest",
                       number_text(std::max(keyed, 0.0), 3));
}

/// What the reader had to say of the nodes that the root's path depends on.
void add_notes_on_chain(const Rig& rig, int root, RootTrack& track) {
    for (const int link : rig.chain_to(root)) {
        const RigNode& node = rig.node(link);
        if (!node.note.empty() && std::ranges::count(track.notes, node.note) == 0) track.notes.push_back(node.note);
        if (!node.doubt.empty()) track.level_doubt = track.rise_doubt = node.doubt;
        if (link != root && node.position_keys && !rig.overlaps(node.position_keys))
            track.notes.push_back(fmt::format("the keys that move \"{}\" all lie outside the clip", node.name));
    }
}

}  // namespace

void require_span(double start, double stop) {
    constexpr double kMostSeconds = 86'400;
    if (stop > start && stop - start <= kMostSeconds) return;
    throw UnusableClip{
        fmt::format("its span, {:g} to {:g} s, is empty or longer than the limit of a day. Export it again "
                    "with the clip's start and end set",
                    start, stop)};
}

RootTrack track_root(Rig rig, const ClipOptions& options) {
    rig.world_from_file.prescale(options.scale.value_or(1));  // What counts as travel is a distance in metres.
    const std::string& root_name = options.root;
    const std::vector<int> trunk = trunk_of(rig, keyed_counts(rig));
    const bool is_keyed = std::ranges::any_of(rig.nodes, [&](const RigNode& node) { return rig.overlaps(node.keys); });
    if (!is_keyed || (trunk.empty() && root_name.empty())) {
        throw UnusableClip{
            "it holds no motion data: no node of a body has two keys within the clip, so it cannot be measured. Export "
            "it again with the animation baked and the clip's range set to its keys, or, from Unity, as a .anim or "
            "with its .meta"};
    }
    require_span(rig.start, rig.stop);
    const int hips = trunk.empty() ? node_named(rig, root_name) : hips_of(rig, trunk);
    const int root = root_name.empty() ? carrier_of(rig, hips) : node_named(rig, root_name);

    RootTrack track{.name = {}, .root = rig.node(root).name, .seconds = rig.stop - rig.start};
    const std::vector<double> times = sample_times(rig.start, rig.stop);
    std::vector<Eigen::Quaterniond> orientations;
    for (const double seconds : times) {
        const Eigen::Affine3d pose = rig.world_from_node(root, seconds);
        track.position.push_back(to_vec3(pose.translation()));
        orientations.push_back(rotation_of(pose));
    }
    track.heading = headings_of(orientations);

    const std::vector<int> joints = joints_under(rig, std::min(root, hips));
    for (const int foot : feet_among(rig, joints, hips)) {
        std::vector<Vec3>& path = track.feet.emplace_back();
        for (const double seconds : times) path.push_back(rig.position_of(foot, seconds));
    }
    track.skeleton_size = size_of(rig, joints);
    if (root_name.empty()) track.notes = notes_on_choice(rig, root, hips);
    if (const auto note = note_on_keys(rig, root)) track.notes.push_back(*note);
    track.notes.insert(track.notes.end(), rig.notes.begin(), rig.notes.end());
    add_notes_on_chain(rig, root, track);
    return track;
}

void add_clip(ClipFile& contents, const std::string& name, const std::function<RootTrack()>& read) {
    try {
        contents.clips.push_back(read());
        contents.clips.back().name = name;
    } catch (const UnusableClip& unusable) {
        contents.unusable_clips.push_back(fmt::format("clip \"{}\": {}", name, unusable.why));
    }
}

}  // namespace framewise
