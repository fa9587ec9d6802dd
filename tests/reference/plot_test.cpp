#include "reference/pictures/plot.h"

#include <gmock/gmock.h>

namespace framewise {
namespace {

using testing::ElementsAre;

std::vector<std::string> labels_of(const Plot& plot, PlotLabel::Anchor anchor) {
    std::vector<std::string> texts;
    for (const PlotLabel& label : plot.labels()) {
        if (label.anchor == anchor) texts.push_back(label.text);
    }
    return texts;
}

TEST(Plots, TicksAreRoundNumbersAndNeverPartOfAFrame) {
    const Plot plot(1440, 200, "", Axis::of_frames(7, 9), {-0.13, 1.7});
    EXPECT_THAT(labels_of(plot, PlotLabel::Anchor::Middle), ElementsAre("7", "8", "9"));
    EXPECT_THAT(labels_of(plot, PlotLabel::Anchor::End), ElementsAre("0", "0.5", "1", "1.5"));
}

TEST(Plots, APointLiesAtItsTickAndOneBeyondAnAxisAtItsEnd) {
    Plot plot(600, 300, "", {0, 10, {{4, "four"}}}, {0, 1});
    plot.line({{4, 0}, {10, 1}, {99, 99}}, Pen::Plain);
    const std::vector<PlotPoint>& points = plot.shapes().back().points;
    EXPECT_EQ(points[0].x, plot.labels().back().at.x);
    EXPECT_GT(points[0].y, points[1].y);
    EXPECT_EQ(points[2].x, points[1].x);
    EXPECT_EQ(points[2].y, points[1].y);
}

TEST(Plots, ABandOutsideThePlotIsLeftOutWithItsLabel) {
    Plot plot(600, 300, "", {0, 10, {{0, "zero"}}}, {0, 1});
    plot.band(11, 12, Pen::Primary, "outside");
    plot.band(9, 12, Pen::Primary, "inside");
    EXPECT_THAT(labels_of(plot, PlotLabel::Anchor::Middle), ElementsAre("zero", "inside"));
}

}  // namespace
}  // namespace framewise
