#include "extract/clip/bvh/bvh_clips.h"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/bvh/bvh_text.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/transforms.h"
#include "extract/clip/up_axis.h"

namespace framewise {
namespace {

/// A position channel takes the place of the offset. Rotations are listed from the outermost in.
Eigen::Affine3d pose_in_frame(const BvhMotion& motion, const BvhJoint& joint, size_t frame) {
    Eigen::Vector3d position(joint.offset.x, joint.offset.y, joint.offset.z);
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    Eigen::Vector3d scale = Eigen::Vector3d::Ones();
    for (size_t column = frame * motion.columns + joint.first_column; const auto& [kind, axis] : joint.channels) {
        const double value = motion.values[column++];
        if (kind == BvhChannel::Kind::Position) position[axis] = value;
        if (kind == BvhChannel::Kind::Rotation) rotation *= turn_about(axis, value);
        if (kind == BvhChannel::Kind::Scale) scale[axis] = value;
    }
    return composed(position, rotation, scale);
}

Rig rig_of(const std::shared_ptr<const BvhMotion>& motion) {
    const auto last = static_cast<double>(motion->frames() - 1);
    Rig rig{.nodes = {}, .stop = last * motion->frame_seconds};
    for (const BvhJoint& joint : motion->joints) {
        RigNode node{.name = joint.name, .parent = joint.parent};
        node.pose = [motion, &joint, last](double seconds) {
            const double place = std::clamp(seconds / motion->frame_seconds, 0.0, last);
            const auto frame = static_cast<size_t>(place);
            const double share = place - std::floor(place);
            const Eigen::Affine3d pose = pose_in_frame(*motion, joint, frame);
            return share == 0 || joint.channels.empty()
                       ? pose
                       : blended(pose, pose_in_frame(*motion, joint, frame + 1), share);
        };
        if (!joint.channels.empty()) node.keys = TimeSpan{0, rig.stop};
        if (std::ranges::count(joint.channels, BvhChannel::Kind::Position, &BvhChannel::kind) > 0)
            node.position_keys = node.keys;
        rig.add(std::move(node));
    }
    return rig;
}

/// The furthest that any of the first `joints` moves from this frame to the next.
double step_after(const Rig& rig, const BvhMotion& motion, size_t frame, int joints) {
    const double seconds = static_cast<double>(frame) * motion.frame_seconds;
    double step = 0;
    for (int joint = 0; joint < joints; ++joint)
        step = std::max(
            step, length(rig.position_of(joint, seconds + motion.frame_seconds) - rig.position_of(joint, seconds)));
    return step;
}

/// Converters put a T-pose before the capture, for retargeting. The body leaps from it as it never does afterwards.
bool leaps_from_the_first_frame(const Rig& rig, const BvhMotion& motion, int joints) {
    constexpr size_t kLeastFrames = 4;
    constexpr size_t kFramesCompared = 30;
    constexpr double kLeastLeap = 5;            // Times the largest step after it.
    constexpr double kLeastShareOfBone = 0.25;  // Of the longest, so that a still body's noise is no leap.
    if (motion.frames() < kLeastFrames) return false;
    double usual = 0;
    for (size_t frame = 1; frame + 1 < std::min(motion.frames(), kFramesCompared); ++frame)
        usual = std::max(usual, step_after(rig, motion, frame, joints));
    double bone = 0;
    for (const BvhJoint& joint : motion.joints) bone = std::max(bone, joint.parent < 0 ? 0 : length(joint.offset));
    return step_after(rig, motion, 0, joints) > std::max(kLeastLeap * usual, kLeastShareOfBone * bone);
}

/// A rest pose that stands where the capture begins costs only a frame of time. In a long clip that is no error.
void allow_for_a_rest_pose(Rig& rig, const BvhMotion& motion) {
    constexpr size_t kLeastLongClip = 100;  // Frames, of which one is then under 1%.
    // The hips may hang from a root that stays on the ground.
    if (motion.frames() >= kLeastLongClip && !leaps_from_the_first_frame(rig, motion, std::min(rig.size(), 2))) {
        rig.notes.emplace_back(
            "the first frame looks like a T-pose. It is counted in the clip's length, which it changes by under 1%");
        return;
    }
    rig.start = motion.frame_seconds;
    rig.notes.emplace_back("the first frame is left out: the body leaps from it, as from a T-pose");
}

Rig at_rest(Rig rig, const BvhMotion& motion) {
    for (size_t joint = 0; RigNode & node : rig.nodes) {
        node.pose = [offset = motion.joints[joint++].offset](double) {
            return Eigen::Affine3d(Eigen::Translation3d(offset.x, offset.y, offset.z));
        };
    }
    return rig;
}

}  // namespace

ClipFile read_bvh_clips(const Path& file, const ClipOptions& options) {
    const auto motion = std::make_shared<const BvhMotion>(parse_bvh(decode_text(read_bytes(file, kMostClipBytes))));
    Rig rig = rig_of(motion);
    if (static_cast<double>(motion->frames()) > motion->stated_frames)
        rig.notes.push_back(fmt::format("its header says {} frames, and it holds {}; all are measured",
                                        motion->stated_frames, motion->frames()));
    if (leaps_from_the_first_frame(rig, *motion, rig.size())) allow_for_a_rest_pose(rig, *motion);
    stand_upright(rig, at_rest(rig, *motion), options.up);
    ClipFile contents;
    add_clip(contents, file.stem().string(), [&] {
        RootTrack track = track_root(std::move(rig), options);
        track.units = ClipUnits::Unstated;
        return track;
    });
    return contents;
}

}  // namespace framewise
