#include "reference/pictures/signal_plot.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "reference/pictures/drawing.h"

namespace framewise {
namespace {

constexpr int kHeight = 330;
constexpr int kLeft = 64;
constexpr int kPoseTop = 56;
constexpr int kPoseBottom = 220;
constexpr int kContactTop = 240;
constexpr int kContactBottom = 296;
constexpr double kSmallText = 0.42;

class Plot {
public:
    Plot(int first, int last, int width) : picture(kHeight, width, CV_8UC3, ink::paper), first_(first), last_(last) {}

    [[nodiscard]] int x(double frame) const { return kLeft + cvRound((frame - first_ + 0.5) * frame_width()); }
    [[nodiscard]] double frame_width() const { return (picture.cols - kLeft - 20.0) / (last_ - first_ + 1); }
    [[nodiscard]] bool shows(int frame) const { return frame >= first_ && frame <= last_; }

    static int pose_y(double share_of_height) {
        const double decades = std::log10(std::clamp(share_of_height, 1e-4, 1e-1)) + 4;
        return kPoseBottom - cvRound(decades / 3 * (kPoseBottom - kPoseTop));
    }

    void shade(const Hitlag& event) {
        if (event.end <= first_ || event.start > last_) return;
        const cv::Point corner(x(std::max(event.start, first_) - 0.5), kPoseTop);
        cv::rectangle(picture, corner, {x(std::min(event.end, last_ + 1) - 0.5), kContactBottom}, ink_for(event) * 0.35,
                      cv::FILLED);
        draw_label(picture, fmt::format("{}{}", event.count.ticks, event.is_sure() ? "" : "?"),
                   corner - cv::Point(4, 22), 0.5, ink_for(event));
    }

    void draw_axes() {
        for (const auto& [share, label] : {std::pair{1e-4, "0.01%"}, {1e-3, "0.1%"}, {1e-2, "1%"}, {1e-1, "10%"}}) {
            cv::line(picture, {kLeft, pose_y(share)}, {x(last_ + 0.5), pose_y(share)}, ink::faint * 0.6);
            draw_label(picture, label, {6, pose_y(share) - 8}, kSmallText, ink::text);
        }
        draw_label(picture, "contact", {2, kContactBottom - 30}, kSmallText, ink::text);
        int every = 1;
        for (int step = 0; every * frame_width() < 50; ++step) every = step % 3 == 1 ? every * 5 / 2 : every * 2;
        for (int frame = (first_ + every - 1) / every * every; frame <= last_; frame += every) {
            cv::line(picture, {x(frame), kContactBottom}, {x(frame), kContactBottom + 5}, ink::text);
            draw_label(picture, std::to_string(frame), {x(frame) - 14, kContactBottom + 8}, kSmallText, ink::text);
        }
    }

    cv::Mat picture;

private:
    int first_;
    int last_;
};

}  // namespace

cv::Mat plot_signal(const ActorHitlag& actor, const Timeline& timeline, int first, int last, int width) {
    Plot plot(first, last, width);
    for (const Hitlag& event : actor.events) plot.shade(event);
    plot.draw_axes();
    draw_label(plot.picture,
               fmt::format("The {}'s pose: motion a frame, as a share of its height. Below: flash, spark or shake. x: "
                           "a repeated frame.",
                           actor.role),
               {6, 4}, 0.48, ink::text);

    std::vector<cv::Point> curve;
    for (const Moment& moment : timeline.moments) {
        if (!plot.shows(moment.frame) || moment.frame == 0) continue;
        const SubjectChange& change = actor.series.frames[static_cast<size_t>(moment.frame)];
        const int x = plot.x(moment.frame);
        if (change.pose_motion > 0)
            curve.emplace_back(x, Plot::pose_y(std::sqrt(change.pose_motion * change.stillest_motion)));
        const double shake = change.shaken > change.changed_wide / 2 ? change.shaken : 0;
        const double contact = std::min(std::sqrt(std::max<double>(change.rare_colour, shake) / 0.3), 1.0);
        cv::line(plot.picture, {x, kContactBottom},
                 {x, kContactBottom - cvRound(contact * (kContactBottom - kContactTop))}, ink::text,
                 std::clamp(cvRound(plot.frame_width() / 3), 1, 4));
    }
    cv::polylines(plot.picture, curve, false, ink::text, 1, cv::LINE_AA);
    if (plot.frame_width() > 3) {
        for (const cv::Point& point : curve) cv::circle(plot.picture, point, 2, ink::text, cv::FILLED, cv::LINE_AA);
    }
    for (const int frame : timeline.health.duplicates) {
        if (plot.shows(frame))
            cv::drawMarker(plot.picture, {plot.x(frame), kPoseBottom + 9}, ink::text, cv::MARKER_TILTED_CROSS, 7);
    }
    return plot.picture;
}

}  // namespace framewise
