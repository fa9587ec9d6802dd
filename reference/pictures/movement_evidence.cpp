#include <algorithm>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/csv.h"
#include "core/text.h"
#include "measure/motion/meter_figures.h"
#include "measure/motion/path_figures.h"
#include "reference/pictures/filmstrip.h"
#include "reference/pictures/plot_picture.h"

namespace framewise {
namespace {

constexpr int kPlotWidth = 960;
constexpr int kPlotHeight = 260;
constexpr int kMapWidth = 480;
constexpr double kRoundingSeconds = 1e-6;  ///< A sample this near a frame's time is of that frame.

class FramePlots {
public:
    FramePlots(const std::vector<double>& seconds, const Movement& movement) : seconds_(seconds), movement_(movement) {}

    /// Against the frame, with the stretches and the reads' frames shaded and their fits drawn on.
    [[nodiscard]] cv::Mat plot(const std::string& title, const std::vector<Sample>& samples,
                               std::optional<Plotted> kind) const {
        std::string heading = title;
        for (const ActionFigure& read : movement_.figures) {
            if (read.figure.plotted == kind)
                heading += fmt::format(";  {} {}", read.field.name, number_text(read.figure.estimate.value, 3));
        }
        const std::vector<PlotPoint> points = points_of(samples);
        Plot drawn(kPlotWidth, kPlotHeight, heading, Axis::of_frames(0, static_cast<int>(seconds_.size()) - 1),
                   Axis::around(points, &PlotPoint::y));
        for (const PathStretch& stretch : movement_.stretches) {
            if (kind && kind != Plotted::Fill && stretch.kind != StretchKind::Standing)
                drawn.band(stretch.first, stretch.last, Pen::Secondary, std::string(name_of(stretch.kind)));
        }
        for (const ActionFigure& read : movement_.figures) {
            if (read.figure.plotted != kind) continue;
            drawn.band(read.first, read.last, Pen::Grid);
            drawn.line(points_of(read.figure.fit), Pen::Primary, 4);
        }
        drawn.line(points, Pen::Plain);
        return picture_of(drawn);
    }

private:
    [[nodiscard]] std::vector<PlotPoint> points_of(const std::vector<Sample>& samples) const {
        std::vector<PlotPoint> points;
        for (const Sample& sample : samples) {
            const auto frame = std::ranges::lower_bound(seconds_, sample.seconds - kRoundingSeconds) - seconds_.begin();
            points.push_back({static_cast<double>(frame), sample.value});
        }
        return points;
    }

    const std::vector<double>& seconds_;
    const Movement& movement_;
};

cv::Mat plot_from_above(const BodyPath& path, const CameraSolve& camera, int height) {
    std::vector<PlotPoint> body;
    std::vector<PlotPoint> eyes;
    for (const PathPoint& point : path) body.push_back({point.position.x, -point.position.z});
    for (const std::optional<Pose>& pose : camera.path.poses) {
        if (pose) eyes.push_back({pose->position.x, -pose->position.z});
    }
    std::vector<PlotPoint> both = body;
    both.insert(both.end(), eyes.begin(), eyes.end());
    // The same metres a pixel both ways.
    const Axis x = Axis::around(both, &PlotPoint::x);
    const Axis y = Axis::around(both, &PlotPoint::y);
    const PlotPoint pixels{kMapWidth - Plot::kMargins.x, height - Plot::kMargins.y};
    const double scale = std::max(x.length() / pixels.x, y.length() / pixels.y);
    const auto widened = [](const Axis& axis, double metres) -> Axis {
        return {(axis.from + axis.to - metres) / 2, (axis.from + axis.to + metres) / 2};
    };
    Plot plot(kMapWidth, height, "From above, x and -z in m: body thick, camera thin", widened(x, scale * pixels.x),
              widened(y, scale * pixels.y));
    plot.line(eyes, Pen::Plain);
    plot.line(body, Pen::Primary, 3);
    if (!body.empty()) plot.dots({body.front()}, Pen::Plain);
    return picture_of(plot);
}

std::string path_csv(const std::vector<double>& seconds, const Movement& movement) {
    std::vector<std::vector<std::string>> rows{
        {"frame", "seconds", "x", "y", "z", "camera x", "camera y", "camera z", "yaw", "pitch", "error in pixels"}};
    for (size_t i = 0; i < seconds.size(); ++i) {
        if (!movement.body.frames[i]) continue;
        const Vec3 feet = movement.body.frames[i]->feet;
        const Pose& pose = *movement.camera->path.poses[i];
        rows.push_back({std::to_string(i)});
        for (const double value : {seconds[i], feet.x, feet.y, feet.z, pose.position.x, pose.position.y,
                                   pose.position.z, pose.yaw, pose.pitch, double{movement.camera->errors[i]}})
            rows.back().push_back(number_text(value, 4));
    }
    return csv_text(rows);
}

}  // namespace

void draw_movement_evidence(const std::vector<double>& seconds, const Movement& movement, const EvidenceSink& sink) {
    const FramePlots by_frame(seconds, movement);
    if (!movement.meter.frames.empty())
        hand_over(by_frame.plot("The meter, by frame",
                                meter_samples(movement.meter, movement.meter_mark->full, seconds), Plotted::Fill),
                  "meter", kMeterExhibit, sink);
    if (movement.body.frames.empty()) return;
    const BodyPath path = movement.body.path(seconds, 0, static_cast<int>(seconds.size()));
    std::vector<Sample> errors;
    for (size_t i = 0; i < seconds.size(); ++i) {
        if (movement.camera->path.poses[i]) errors.push_back({seconds[i], movement.camera->errors[i]});
    }
    cv::Mat plots = by_frame.plot("Height in m, by frame", heights_of(path), Plotted::Height);
    plots.push_back(by_frame.plot("Level speed in m/s", speeds_of(path, Direction::Level, 0.1), Plotted::LevelSpeed));
    plots.push_back(by_frame.plot("The corners' median reprojection error, in pixels", errors, std::nullopt));
    cv::hconcat(plots, plot_from_above(path, *movement.camera, plots.rows), plots);
    hand_over(plots, "motion", kMotionExhibit, sink);
    if (!sink.is_for_the_report) sink.take("path.csv", "", path_csv(seconds, movement));
}

}  // namespace framewise
