#include "extract/clip/up_axis.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/clip_file.h"
#include "extract/clip/transforms.h"

namespace framewise {
namespace {

constexpr int kAxisY = 1;
constexpr int kAxisZ = 2;
constexpr int kPosesSampled = 9;

/// The axis that the vector lies along, within about 40 degrees.
std::optional<int> axis_along(const Eigen::Vector3d& vector) {
    constexpr double kLeastCosine = 0.77;
    int axis = 0;
    return vector.cwiseAbs().maxCoeff(&axis) > kLeastCosine * vector.norm() ? std::optional(axis) : std::nullopt;
}

std::vector<int> joints_named(const Rig& rig, const std::vector<std::string_view>& words) {
    std::vector<int> joints;
    for (int i = 0; i < rig.size(); ++i) {
        if (has_word(rig.node(i).name, words)) joints.push_back(i);
    }
    return joints;
}

/// Points from the feet to the hips, which holds for four legs too. With no feet named, from the hips up the spine.
class Stance {
public:
    explicit Stance(const Rig& rig)
        : ends_(joints_named(rig, {"foot", "ankle", "toe", "toes", "paw", "hoof", "leg", "shin", "calf"})),
          has_feet_(!ends_.empty()) {
        if (!has_feet_) ends_ = joints_named(rig, {"spine", "chest", "neck", "head"});
        const std::vector<int> hips = joints_named(rig, {"hips", "hip", "pelvis"});
        if (!hips.empty()) hips_ = hips.front();
    }

    [[nodiscard]] bool has_feet() const { return has_feet_; }
    [[nodiscard]] int hips() const { return hips_; }

    [[nodiscard]] Eigen::Vector3d mean_over(const Rig& rig) const {
        Eigen::Vector3d sum = Eigen::Vector3d::Zero();
        for (int pose = 0; pose < kPosesSampled; ++pose) {
            const double seconds = std::lerp(rig.start, rig.stop, pose / (kPosesSampled - 1.0));
            for (const int end : ends_)
                sum +=
                    rig.world_from_node(end, seconds).translation() - rig.world_from_node(hips_, seconds).translation();
        }
        return sum * (has_feet_ ? -1.0 : 1.0) / (kPosesSampled * std::max(1.0, static_cast<double>(ends_.size())));
    }

private:
    std::vector<int> ends_;
    bool has_feet_;
    int hips_ = 0;
};

}  // namespace

void stand_upright(Rig& rig, const Rig& at_rest, const std::string& given) {
    if (!given.empty()) {
        const auto index = static_cast<int>(std::ranges::find(up_axis_names(), given) - up_axis_names().begin());
        if (index == std::ssize(up_axis_names())) throw FileFault{unknown_name("up axis", given, up_axis_names())};
        rig.world_from_file = upright(index % 3, index >= 3);
        return;
    }
    const Stance stance(rig);
    const Eigen::Vector3d posed = stance.mean_over(rig);
    const std::optional<int> stands = axis_along(posed);
    const std::optional<int> rests = axis_along(stance.mean_over(at_rest));
    const Eigen::Vector3d travel = rig.world_from_node(stance.hips(), rig.stop).translation() -
                                   rig.world_from_node(stance.hips(), rig.start).translation();
    const bool travels = travel.norm() > posed.norm() / 2;
    // A swimmer lies along the way that it goes, and so does a climber.
    const bool goes_lengthwise = travels && axis_along(travel) == stands;
    if (stands == kAxisZ && posed.z() > 0 && rests == kAxisZ && (stance.has_feet() || !goes_lengthwise)) {
        rig.world_from_file = upright(kAxisZ);
        rig.notes.emplace_back("the skeleton stands along Z, so the file is read as Z up; --up says otherwise");
        return;
    }
    const bool is_upright = stands == kAxisY && posed.y() > 0;
    const std::optional<int> other = is_upright ? rests : stands;
    if (!other || (is_upright && (rests != kAxisZ || !goes_lengthwise))) return;
    const std::string text = fmt::format(
        "it is read as Y up, but may be {}{} up, by how the skeleton lies; say which with --up, or \"up\" in a project",
        !is_upright && posed[*other] < 0 ? "-" : "", "XYZ"[*other]);
    // A body that lies down may well swim or crawl along its length. It does not go sideways, or straight up.
    if (is_upright || (travels && !goes_lengthwise)) {
        rig.nodes.front().doubt = text;
    } else if (rests != kAxisY) {
        rig.notes.push_back(text);
    }
}

}  // namespace framewise
