#include "measure/hitlag/pose_signal.h"

#include <cmath>

#include "core/statistics.h"

namespace framewise {

PoseSignal::PoseSignal(const std::vector<SubjectChange>& subject, const Timeline& timeline)
    : subject_(&subject), timeline_(&timeline) {
    // A subject that cannot be seen is not one that is still: it counts as moving at a hundredth of its height.
    constexpr double kUnseen = 0.01;
    for (size_t i = 0; i < timeline.moments.size(); ++i) {
        const SubjectChange& change = (*this)[i];
        const double both = static_cast<double>(change.pose_motion) * change.stillest_motion;
        motion_.push_back(both > 0 ? std::log(both) / 2 : std::log(kUnseen));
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
