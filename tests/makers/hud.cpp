#include "tests/makers/hud.h"

#include <algorithm>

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

}  // namespace

void draw_hud(cv::Mat& picture, const Hud& hud, int tick) {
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
