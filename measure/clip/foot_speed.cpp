#include "measure/clip/foot_speed.h"

#include <algorithm>
#include <map>

#include "core/statistics.h"

namespace framewise {
namespace {

/// A joint is down while it is within this share of its own lift above its lowest.
constexpr double kDownShare = 0.12;
/// Velocities within this share of each other count as the same slide.
constexpr double kSameSlide = 0.25;
/// A gait's lowered joints mostly agree, and one is planted for a good part of the cycle even in a sprint.
constexpr double kLeastAgreement = 0.5;
constexpr double kLeastPlantedShare = 0.25;
/// The slide has to be a stride, not a shuffle: this share of the longest reach of any foot.
constexpr double kLeastStrideShare = 0.5;

struct Slide {
    size_t sample = 0;
    Vec3 velocity;
};

std::vector<Slide> slides_while_down(const RootTrack& track) {
    std::vector<Slide> slides;
    const double step = track.seconds / static_cast<double>(track.position.size() - 1);
    for (const std::vector<Vec3>& foot : track.feet) {
        if (!std::ranges::all_of(foot, is_finite)) continue;
        std::vector<double> heights;
        std::ranges::transform(foot, std::back_inserter(heights), &Vec3::y);
        const double floor = quantile(heights, 0.02);
        const double ceiling = floor + kDownShare * (std::ranges::max(heights) - floor);
        for (size_t i = 1; i + 1 < foot.size(); ++i) {
            if (foot[i].y <= ceiling) slides.push_back({i, level(foot[i + 1] - foot[i - 1]) / (2 * step)});
        }
    }
    return slides;
}

std::vector<Slide> near(const std::vector<Slide>& slides, Vec3 velocity) {
    std::vector<Slide> kept;
    std::ranges::copy_if(slides, std::back_inserter(kept), [&](const Slide& slide) {
        return length(slide.velocity - velocity) < kSameSlide * length(velocity);
    });
    return kept;
}

/// The largest group of slides that share a velocity.
std::vector<Slide> consensus(const std::vector<Slide>& slides) {
    constexpr size_t kMostTries = 300;
    std::vector<Slide> best;
    for (size_t i = 0; i < slides.size(); i += slides.size() / kMostTries + 1) {
        std::vector<Slide> group = near(slides, slides[i].velocity);
        if (group.size() > best.size()) best = std::move(group);
    }
    std::vector<double> xs;
    std::vector<double> zs;
    for (const Slide& slide : best) {
        xs.push_back(slide.velocity.x);
        zs.push_back(slide.velocity.z);
    }
    return near(slides, {median(xs), 0, median(zs)});
}

double longest_reach(const RootTrack& track) {
    double reach = 0;
    for (const std::vector<Vec3>& foot : track.feet) {
        for (const Vec3& point : foot) reach = std::max(reach, length(point - foot.front()));
    }
    return reach;
}

}  // namespace

std::optional<double> speed_from_planted_feet(const RootTrack& track) {
    const std::vector<Slide> slides = slides_while_down(track);
    const std::vector<Slide> planted = consensus(slides);
    // Heel and toe roll about whichever bears the weight, so at each moment that one recedes fastest.
    std::map<size_t, double> speed_at;
    for (const Slide& slide : planted)
        speed_at[slide.sample] = std::max(speed_at[slide.sample], length(slide.velocity));
    const auto moments = static_cast<double>(speed_at.size());
    const double planted_share = moments / static_cast<double>(track.position.size());
    if (static_cast<double>(planted.size()) < kLeastAgreement * static_cast<double>(slides.size()) ||
        planted_share < kLeastPlantedShare) {
        return std::nullopt;
    }
    double speed = 0;
    for (const auto& [sample, speed_then] : speed_at) speed += speed_then / moments;
    const double slid = speed * planted_share * track.seconds;
    if (slid < std::max(kInPlaceDistance, kLeastStrideShare * longest_reach(track))) return std::nullopt;
    return speed;
}

}  // namespace framewise
