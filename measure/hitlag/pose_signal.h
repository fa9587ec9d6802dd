// The signal that hitlag is found in: how much the subject's pose moved at each of the game's pictures.
#pragma once

#include <vector>

#include "core/signals/motion_series.h"
#include "measure/hitlag/timeline.h"

namespace framewise {

/// Points on the body that stay within this share of its height are as still as a picture can show.
constexpr double kDeadStill = 0.00038;
/// With this much area changing round the subject, its stillness cannot be seen down to the pixel.
constexpr double kBusyView = 0.2;

/// A subject's changes at each of the game's pictures, with repeats left out.
class PoseSignal {
public:
    PoseSignal(const std::vector<SubjectChange>& subject, const Timeline& timeline);

    [[nodiscard]] size_t size() const { return motion_.size(); }
    [[nodiscard]] const SubjectChange& operator[](size_t i) const { return (*subject_)[static_cast<size_t>(frame(i))]; }
    [[nodiscard]] int frame(size_t i) const { return timeline_->moments[i].frame; }
    [[nodiscard]] double ticks(size_t from, size_t to) const {
        return timeline_->moments[to].tick - timeline_->moments[from].tick;
    }
    [[nodiscard]] double seconds(size_t from, size_t to) const { return ticks(from, to) / timeline_->game_fps; }

    /// The logarithm of how much the pose moved, so that a step of 1 means 2.7 times as much at any level of noise.
    [[nodiscard]] double motion(size_t i) const { return motion_[i]; }
    /// The rise in motion from the picture before.
    [[nodiscard]] double step(size_t i) const { return motion_[i] - motion_[i - 1]; }
    [[nodiscard]] double median_motion(size_t from, size_t to) const;
    [[nodiscard]] double median_of(float SubjectChange::* measure, size_t from, size_t to) const;

    /// The whole body, and not only the part that no effect covers.
    [[nodiscard]] bool is_all_still(size_t from, size_t to) const {
        return median_of(&SubjectChange::pose_motion, from, to) <= kDeadStill;
    }

private:
    const std::vector<SubjectChange>* subject_;
    const Timeline* timeline_;
    std::vector<double> motion_;
};

}  // namespace framewise
