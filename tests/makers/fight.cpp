#include "tests/makers/fight.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {
namespace {

constexpr int kWidth = 480;
constexpr int kHeight = 270;

/// With 4 bits of fraction, so that slow motion is not rounded away.
cv::Point fine(cv::Point2d point) {
    return {cvRound(point.x * 16), cvRound(point.y * 16)};
}

void draw_disc(cv::Mat& picture, cv::Point2d centre, double radius, const cv::Scalar& colour) {
    cv::circle(picture, fine(centre), cvRound(radius * 16), colour, cv::FILLED, cv::LINE_AA, 4);
}

/// A figure whose striped limbs swing at rates of their own, by the clock of its animation.
void draw_fighter(cv::Mat& picture, cv::Point2d hips, double clock, const cv::Scalar& colour) {
    const auto limb = [&](cv::Point2d from, double angle, double length) {
        const cv::Point2d along(std::sin(angle), std::cos(angle));
        for (int bead = 0; bead <= 6; ++bead)
            draw_disc(picture, from + along * (length * bead / 6), 7, bead % 2 == 0 ? colour : colour * 0.45);
        return from + along * length;
    };
    const double phase = clock * 0.3;
    hips += cv::Point2d(std::sin(phase), std::cos(phase)) * 4;
    const cv::Point2d neck = limb(hips, CV_PI + 0.25 * std::sin(phase), 45);
    draw_disc(picture, neck - cv::Point2d(0, 10), 11, colour);
    for (const double side : {-1.0, 1.0}) {
        limb(hips, side * (0.35 + 0.25 * std::cos(phase + side)), 50);
        limb(neck, side * (0.9 + 0.5 * std::sin(phase - side)), 36);
    }
}

cv::Mat scenery_on(const Fight& fight, int tick) {
    cv::Mat scenery(kHeight / 10, kWidth / 10, CV_8UC3);
    const auto shot = static_cast<unsigned>(std::ranges::count_if(fight.cuts, [&](int cut) { return cut <= tick; }));
    const cv::Scalar middle(85, 130, 85);
    const cv::Scalar reach = cv::Scalar(15, 20, 15) * fight.contrast;
    cv::RNG(7 + shot).fill(scenery, cv::RNG::UNIFORM, middle - reach, middle + reach);
    cv::resize(scenery, scenery, {kWidth, kHeight}, 0, 0, cv::INTER_CUBIC);
    return cv::repeat(scenery, 1, 2)(cv::Rect(fight.pan * tick % kWidth, 0, kWidth, kHeight)).clone();
}

double attackers_clock(const Fight& fight, int tick, double halted) {
    if (fight.acts.empty()) return tick - halted;
    double clock = 0.02 * tick - 1.02 * halted;
    for (const auto& [start, end] : fight.acts) clock += std::clamp(tick - start + 1, 0, end - start);
    return clock;
}

/// Pixels to the right.
double recoil_on(const Fight& fight, int tick) {
    double recoil = 0;
    for (const Swing& swing : fight.swings) {
        const int freed = tick - swing.start - swing.ticks + 1;
        if (!fight.victim_reels || swing.ticks == 0 || tick < swing.start - 1) continue;
        recoil += 8 + (freed > 0 ? 25 * (1 - std::pow(0.8, freed)) : 3 * (tick % 2));
    }
    return recoil;
}

cv::Mat render(const Fight& fight, int tick) {
    cv::Mat picture = scenery_on(fight, tick);
    const auto lost_to = [&](const Swing& swing) {
        return std::clamp(tick - swing.start + 1, 0, swing.ticks) * (1 - fight.crawl);
    };
    double halted = 0;
    for (const Swing& swing : fight.swings) halted += lost_to(swing);
    const double world = fight.world_halts ? tick - halted : tick;
    // Birds keep the world moving.
    for (int bird = 0; bird < 12; ++bird) {
        draw_disc(picture, {std::fmod(bird * 41 + world * 1.3, kWidth), bird % 2 == 0 ? 14.0 + bird : 256.0}, 7,
                  {30, 30, 30});
    }
    draw_fighter(picture, {195, 165}, attackers_clock(fight, tick, fight.attacker_halts ? halted : 0), {60, 60, 220});
    draw_fighter(picture, {302 + recoil_on(fight, tick), 165}, 7 + 0.7 * (tick - halted), {220, 90, 50});
    for (const Swing& swing : fight.swings) {
        const double age = tick - swing.start + 1 - fight.spark_delay - (fight.world_halts ? lost_to(swing) : 0);
        if (swing.ticks > 0 && age >= 0 && age < 9) draw_disc(picture, {250, 130}, 22 - 2 * age, {170, 255, 255});
    }
    if (fight.hud) draw_hud(picture, *fight.hud, tick);
    return picture;
}

}  // namespace

Path record(const Fight& fight, const Path& file, const std::string& options) {
    std::vector<int> shown = fight.shown;
    if (shown.empty()) {
        shown.resize(static_cast<size_t>(fight.ticks));
        std::iota(shown.begin(), shown.end(), 0);
    }
    std::string raw;
    for (const int tick : shown) {
        const cv::Mat picture = render(fight, tick);
        raw.append(picture.ptr<char>(), picture.total() * picture.elemSize());
    }
    const Scratch scratch;
    run_ffmpeg("-f rawvideo -pix_fmt bgr24 -s 480x270 -r " + fight.fps, scratch.write("raw", raw), options, file);
    return file;
}

}  // namespace framewise
