#include "reference/report/root_curve.h"

#include <algorithm>

#include "core/text.h"
#include "reference/pictures/plot_svg.h"

namespace framewise {

View root_curve_view(const RootTrack& clip) {
    constexpr int kWidth = 830;
    constexpr int kHeight = 270;
    constexpr size_t kMostPoints = 120;   // Smooth at that width, and light enough for thousands of clips.
    constexpr double kLeastHeight = 0.1;  // In the clip's units, so that the jitter of one in place looks small.
    const size_t count = std::min(clip.position.size(), kMostPoints);
    const size_t steps = std::max<size_t>(count - 1, 1);
    std::vector<PlotPoint> ground;
    std::vector<PlotPoint> rise;
    for (size_t i = 0; i < count; ++i) {
        const Vec3 moved = clip.position[i * (clip.position.size() - 1) / steps] - clip.position.front();
        const double seconds = clip.seconds * static_cast<double>(i) / static_cast<double>(steps);
        ground.push_back({seconds, length(level(moved))});
        rise.push_back({seconds, moved.y});
    }
    std::vector<PlotPoint> extent{{0, kLeastHeight}};
    for (const auto* line : {&ground, &rise}) extent.insert(extent.end(), line->begin(), line->end());
    Plot plot(kWidth, kHeight, "", {0, clip.seconds}, Axis::around(extent, &PlotPoint::y));
    plot.line(ground, Pen::Primary, 3);
    plot.line(rise, Pen::Secondary, 3);
    return svg_view(plot).with({{"root", clip.root},
                                {"ground", number_text(ground.back().y, 3)},
                                {"rise", number_text(rise.back().y, 3)},
                                {"seconds", number_text(clip.seconds, 3)},
                                {"in_metres", clip.units == ClipUnits::Metres},
                                {"ends_only", clip.ends_only}});
}

}  // namespace framewise
