#include "training/fights/canvas.h"

#include <algorithm>

namespace framewise::training {
namespace {

inline float unit_range(float value) {
    return std::min(std::max(value, 0.0F), 1.0F);
}

/// By truncation, which vector instructions have. The offset keeps the value over 0.
inline float whole_part(float value) {
    return static_cast<float>(static_cast<int>(value + 4096)) - 4096;
}

inline float triangle(float cycles) {
    return std::abs(2 * (cycles - whole_part(cycles)) - 1);
}

/// `step` is the canvas's pixels to one of the plane's. The stroke is a copy, which the compiler knows no pixel
/// aliases.
void paint_plane(cv::Mat& plane, int channel, float step, float pixel_size, const Stroke s) {  // NOLINT(performance-*)
    const Point line = s.to - s.from;
    const float length = std::max(std::hypot(line.x, line.y), 1e-3F);
    const Point way = length > 1e-3F ? line / length : Point(0, 1);
    const float reach = std::max(s.from_radius, s.to_radius) + step + pixel_size;
    const float firmness = 1 / std::max(s.softness, step * (pixel_size > 1 ? 0.4F : 1));
    const float grid = pixel_size > 1 ? pixel_size : 1.0F / 64;
    const float base = s.paint[channel];
    const float patterned = s.second_paint[channel] - base;
    const float covering = s.is_light ? 0 : 1;
    const float shading = channel == 0 ? s.shading : 0;
    const float outline = s.outline > 0 ? 0.8F : 0;
    const auto index = [&](float at, int most) {
        return std::clamp(cvRound(std::clamp(at, -1e4F, 1e4F) / step), 0, most);
    };
    for (int row = index(std::min(s.from.y, s.to.y) - reach, plane.rows),
             rows = index(std::max(s.from.y, s.to.y) + reach, plane.rows);
         row < rows; ++row) {
        const float y = whole_part((static_cast<float>(row) + 0.5F) * step / grid) * grid - s.from.y;
        const bool is_level = std::abs(line.y) < 1;
        const float one_end = s.from.x + line.x * (is_level ? 0 : unit_range((y - reach) / line.y));
        const float other_end = s.from.x + line.x * (is_level ? 1 : unit_range((y + reach) / line.y));
        auto* pixels = plane.ptr<float>(row);
        const int first = index(std::min(one_end, other_end) - reach, plane.cols) & ~3;
        const int last = (index(std::max(one_end, other_end) + reach, plane.cols) + 3) & ~3;
        for (int column = first; column < last; ++column) {
            const float x =
                static_cast<float>(static_cast<int>((static_cast<float>(column) + 0.5F) * step / grid)) * grid -
                s.from.x;
            const float along = x * way.x + y * way.y;
            const float across = x * way.y - y * way.x;
            const float share = unit_range(along / length);
            const float past = along - share * length;
            const float radius = s.from_radius + (s.to_radius - s.from_radius) * share;
            const float inside = radius + 0.5F - std::sqrt(past * past + across * across);
            const float waves =
                triangle(along * s.pattern.along.x + across * s.pattern.across.x + s.pattern.phase) +
                triangle(along * s.pattern.along.y + across * s.pattern.across.y - s.pattern.phase * 0.7F);
            const float pattern = unit_range((waves - 1) * s.pattern.sharpness);
            const float cover = unit_range(inside * firmness) * s.opacity * (1 - s.lace * (1 - pattern));
            const float light =
                (1 + shading * across / (reach + 1)) * (1 - outline * unit_range(s.outline + 1 - inside));
            pixels[column] += cover * ((base + patterned * pattern) * light - covering * pixels[column]);
        }
    }
}

}  // namespace

Paint random_paint(Dice& dice, double darkest, double brightest) {
    const float vivid = dice.pick({6.0F, 20.0F, 40.0F});
    return {dice.real(darkest, brightest), dice.normal(vivid), dice.normal(vivid)};
}

Pattern random_pattern(Dice& dice, float wavelength) {
    const auto wave = [&] { return dice.normal(0.8 / wavelength); };
    return {{wave(), wave()}, {wave(), wave()}, dice.real(0, 1), dice.scale(1.2, 10)};
}

Canvas::Canvas(cv::Size size) : planes{cv::Mat(size, CV_32F), cv::Mat(size / 2, CV_32F), cv::Mat(size / 2, CV_32F)} {}

void Canvas::paint(const Stroke& stroke) {
    if (stroke.opacity < 0.004F) return;
    for (int channel = 0; channel < 3; ++channel)
        paint_plane(planes[static_cast<size_t>(channel)], channel, channel == 0 ? 1 : 2, pixel_size, stroke);
}

void Canvas::wash(const Paint& paint, float share) {
    for (int channel = 0; channel < 3 && share > 0.002F; ++channel) {
        cv::Mat& plane = planes[static_cast<size_t>(channel)];
        plane.convertTo(plane, CV_32F, 1 - share, paint[channel] * share);
    }
}

Picture Canvas::picture() const {
    Picture picture;
    cv::Mat(cv::min(planes[0], 255)).convertTo(picture.y, CV_8U, 219.0 / 255, 16);
    planes[1].convertTo(picture.u, CV_8U, 1, 128);
    planes[2].convertTo(picture.v, CV_8U, 1, 128);
    return picture;
}

}  // namespace framewise::training
