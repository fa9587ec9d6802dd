#include "extract/stop/change_probe.h"

#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

Picture textured(cv::Point2d shift, double brightness = 0, unsigned seed = 1) {
    cv::Mat plane(24, 32, CV_8U);
    cv::RNG(seed).fill(plane, cv::RNG::UNIFORM, 40, 180);
    cv::resize(plane, plane, {128, 96}, 0, 0, cv::INTER_CUBIC);
    cv::warpAffine(plane, plane, cv::Matx23d(1, 0, shift.x, 0, 1, shift.y), plane.size(), cv::INTER_LINEAR,
                   cv::BORDER_REFLECT);
    const cv::Mat grey(48, 64, CV_8U, cv::Scalar(128));
    return {plane + brightness, grey, grey};
}

/// Of a cell in the middle of the last picture.
std::array<int, kCellSignals> signals_after(const std::vector<Picture>& pictures) {
    ChangeProbe probe;
    ChangeGrid grid;
    for (const Picture& picture : pictures) grid = probe.watch(picture);
    std::array<int, kCellSignals> signals{};
    std::copy_n(grid.signals.begin() + std::ptrdiff_t{6 * 16 + 8} * kCellSignals, kCellSignals, signals.begin());
    return signals;
}

TEST(ChangeProbe, FindsTheCamerasShiftToAFractionOfAPixel) {
    for (const cv::Point2d shift : {cv::Point2d(0.25, 0), {-5.5, 3}, {7, -6.75}}) {
        const cv::Point2d found =
            camera_shift(cell_motions(MatchedPicture(textured(shift).y), MatchedPicture(textured({}).y)));
        EXPECT_LT(cv::norm(found + shift), 0.1) << shift;
    }
}

TEST(ChangeProbe, AShakeOrAFlashDeformsLittleAndANewPoseDoes) {
    const auto deformation = [](const Picture& second) {
        return levels_of_change(static_cast<std::int8_t>(signals_after({textured({}), second})[kDeformation]));
    };
    EXPECT_LT(deformation(textured({3, -2})), 0.5);
    EXPECT_LT(deformation(textured({}, 12)), 2);
    EXPECT_GT(deformation(textured({}, 0, 2)), 5);
    EXPECT_NEAR(levels_of_change(static_cast<std::int8_t>(signals_after({textured({}), textured({}, 12)})[kChange])),
                12, 0.5);
}

TEST(ChangeProbe, TellsFreezingFromThawingAndFromReturning) {
    const Picture one = textured({});
    const Picture other = textured({}, 0, 2);
    const auto froze = signals_after({one, other, other});
    const auto thawed = signals_after({one, one, other});
    EXPECT_GT(
        std::min({froze[kFroze], froze[kHeldEdges], thawed[kThawed], signals_after({one, other, one})[kReturned]}), 40);
    EXPECT_EQ(std::max({froze[kThawed], thawed[kFroze], thawed[kReturned]}), 0);
}

}  // namespace
}  // namespace framewise
