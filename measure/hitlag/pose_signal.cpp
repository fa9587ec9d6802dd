#include "measure/hitlag/pose_signal.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace framewise {

PoseSignal::PoseSignal(const std::vector<SubjectChange>& subject, const Timeline& timeline)
    : subject_(&subject), timeline_(&timeline) {
    // A subject that cannot be seen is not one that is still: it counts as moving at a hundredth of its height.
    constexpr double kUnseen = 0.01;
    // Amid a shake or an effect, less motion than this for each unit of changed area is luck, not greater stillness.
    constexpr double kBusyNoise = 0.0012;
    for (size_t i = 0; i < timeline.moments.size(); ++i) {
        const SubjectChange& change = (*this)[i];
        const double both = static_cast<double>(change.pose_motion) * change.stillest_motion;
        const double noise = kBusyNoise * std::min(change.changed_near, 0.7F);
        motion_.push_back(std::log(both > 0 ? std::max(std::sqrt(both), noise) : kUnseen));
    }
}

double PoseSignal::median_motion(size_t from, size_t to) const {
    return median(
        {motion_.begin() + static_cast<std::ptrdiff_t>(from), motion_.begin() + static_cast<std::ptrdiff_t>(to)});
}

double PoseSignal::median_of(float SubjectChange::* measure, size_t from, size_t to) const {
    std::vector<double> values;
    for (size_t i = from; i < to; ++i) values.push_back((*this)[i].*measure);
    return median(values);
}

}  // namespace framewise
