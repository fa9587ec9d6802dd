// Proves the planted-feet estimate on real clips: takes the travel out of each take that has some, and compares the
// estimate with the speed that the root had. Exits 1 if any is off by more than 5% once its steady travel is removed.
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "extract/clip/clip_file.h"
#include "measure/clip/root_motion.h"

namespace framewise {
namespace {

/// Exporters either remove the steady travel and keep the sway, or pin the root over one spot.
double error_when_stripped(RootTrack track, bool pinned) {
    const double speed = measure_root_motion(track).speed;
    const Vec3 start = track.position.front();
    const Vec3 travel = track.position.back() - start;
    for (size_t i = 0; i < track.position.size(); ++i) {
        const Vec3 steady = travel * static_cast<double>(i) / static_cast<double>(track.position.size() - 1);
        const Vec3 removed = pinned ? level(track.position[i] - start) + Vec3{0, steady.y, 0} : steady;
        track.position[i] = track.position[i] - removed;
        for (std::vector<Vec3>& foot : track.feet) foot[i] = foot[i] - removed;
    }
    return measure_root_motion(track).foot_speed.value_or(NAN) / speed - 1;
}

}  // namespace
}  // namespace framewise

int main(int count, char** words) try {
    using namespace framewise;
    int tried = 0;
    int missed = 0;
    fmt::print("steady  pinned  take\n");
    for (const Path file : std::span(words + 1, words + count)) {
        for (const RootTrack& take : read_clip_file(file, {}).clips) {
            if (measure_root_motion(take).in_place) continue;
            const double error = error_when_stripped(take, false);
            fmt::print("{:+5.1f}% {:+6.1f}%  {} [{}]\n", 100 * error, 100 * error_when_stripped(take, true),
                       file.filename().string(), take.name);
            ++tried;
            missed += std::abs(error) <= 0.05 ? 0 : 1;
        }
    }
    fmt::print("{} of {} within 5%\n", tried - missed, tried);
    return tried > 0 && missed == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
}
