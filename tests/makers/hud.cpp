#include "tests/makers/hud.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace framewise {
namespace {

/// From 0 to 1.
double how_active(const Spans& spans, int tick, int fade) {
    double level = 0;
    for (const auto& [start, end] : spans)
        level += std::clamp((tick - start + 1.0) / fade, 0.0, 1.0) - std::clamp((tick - end + 1.0) / fade, 0.0, 1.0);
    return level;
}

void draw_meter(cv::Mat& picture, double fill, int tick) {
    const cv::Point2d centre(290 + 12 * std::sin(tick / 9.0), 150 + 8 * std::sin(tick / 5.0));
    const auto arc = [&](cv::Mat& target, double share, const cv::Scalar& colour) {
        std::vector<cv::Point> corners;
        for (int i = 0; i < 82; ++i) {
            const double angle = 0.6 - 1.2 * share * std::min(i, 81 - i) / 40;
            corners.emplace_back((centre + cv::Point2d(std::cos(angle), std::sin(angle)) * (i < 41 ? 116 : 123)) * 16);
        }
        cv::fillPoly(target, corners, colour, cv::LINE_AA, 4);
    };
    cv::Mat dark = picture.clone();
    arc(dark, 1, {0, 0, 0});
    cv::addWeighted(dark, 0.5, picture, 0.5, 0, picture);
    arc(picture, fill, fill < 0.25 ? cv::Scalar(50, 50, 235) : cv::Scalar(60, 215, 245));
}

}  // namespace

void draw_hud(cv::Mat& picture, const Hud& hud, int tick) {
    if (hud.meter) {
        if (hud.meter(tick) < 1) draw_meter(picture, hud.meter(tick), tick);
        return;
    }
    const cv::Scalar white = cv::Scalar::all(255);
    cv::Mat lit = picture.clone();
    cv::putText(lit, "Ally", {382, 82}, cv::FONT_HERSHEY_SIMPLEX, 0.6, white, 2, cv::LINE_AA);
    cv::line(lit, {384, 92}, {420, 92}, {60, 230, 150}, 3);
    cv::circle(lit, {444, 80}, 16, {40, 60, 110}, cv::FILLED, cv::LINE_AA);
    cv::circle(lit, {440, 84}, 8, {190, 210, 250}, cv::FILLED, cv::LINE_AA);
    const double opacity = 1 - 0.75 * how_active(hud.busy, tick, hud.fade);
    cv::addWeighted(lit, opacity, picture, 1 - opacity, 0, picture);

    const cv::Rect key(20, 200, 32, 32);
    if (how_active(hud.press, tick, 1) > 0) cv::rectangle(picture, key, {70, 230, 240}, cv::FILLED);
    cv::rectangle(picture, key, white);
    cv::putText(picture, "E", {30, 222}, cv::FONT_HERSHEY_SIMPLEX, 0.6, white, 2, cv::LINE_AA);
    if (how_active(hud.stun, tick, 1) > 0) cv::drawMarker(picture, {242, 44}, {40, 200, 255}, cv::MARKER_STAR, 18, 2);
}

}  // namespace framewise
