// An arc that wanders and turns red, over backgrounds that could be taken for it.
#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

#include "core/statistics.h"
#include "extract/recording_pass.h"
#include "tests/makers/hud.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

constexpr int kMeterFrames = 90;

struct Backdrop {
    const char* name;
    cv::Scalar colour;
    double texture;  ///< Levels either way.
    int trunks = 0;  ///< Dark upright lines, as wide as the meter.
};

double fill_on(int frame) {
    return 0.999 - 0.012 * std::max(frame - 10, 0);
}

Path record_meter(const Backdrop& backdrop, const Scratch& scratch) {
    cv::Mat noise(27, 90, CV_32FC3);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, -backdrop.texture, backdrop.texture);
    cv::resize(noise + backdrop.colour, noise, {900, 270}, 0, 0, cv::INTER_CUBIC);
    cv::Mat world;
    noise.convertTo(world, CV_8UC3);
    for (int i = 0; i < backdrop.trunks; ++i) cv::line(world, {440 + 45 * i, 0}, {470 + 45 * i, 270}, {30, 45, 60}, 7);
    std::string frames;
    for (int frame = 0; frame < kMeterFrames; ++frame) {
        cv::Mat picture = world(cv::Rect(4 * frame, 0, 480, 270)).clone();
        draw_hud(picture, {.meter = fill_on}, frame);
        frames.append(picture.ptr<char>(), picture.total() * picture.elemSize());
    }
    run_ffmpeg("-f rawvideo -pix_fmt bgr24 -s 480x270 -r 60", scratch.write("raw", frames),
               "-preset veryfast -crf 20 -pix_fmt yuv420p", scratch / "meter.mp4");
    return scratch / "meter.mp4";
}

TEST(Meters, AnArcIsReadOverAnyBackground) {
    for (const Backdrop& backdrop : {Backdrop{"grass", {50, 150, 90}, 40},
                                     {"sand", {90, 190, 215}, 12},
                                     {"snow", {240, 240, 240}, 10},
                                     {"red rock", {70, 80, 170}, 30},
                                     {"dusk", {70, 55, 55}, 20},
                                     {"forest", {60, 140, 90}, 30, 9}}) {
        SCOPED_TRACE(backdrop.name);
        const Scratch scratch;
        const MeterSeries meter =
            read_recording(record_meter(backdrop, scratch), {.meter = MeterMark{{0, {383, 78, 33, 144}}}}).meter;
        ASSERT_EQ(meter.failure, "");
        std::vector<double> errors;
        for (int frame = 0; frame < kMeterFrames; ++frame)
            errors.push_back(std::abs(meter.frames[static_cast<size_t>(frame)].fill.value_or(2) - fill_on(frame)));
        EXPECT_LT(quantile(errors, 0.8), 0.02);
    }
}

}  // namespace
}  // namespace framewise
