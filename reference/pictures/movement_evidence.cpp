#include <algorithm>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/csv.h"
#include "core/text.h"
#include "measure/motion/meter_figures.h"
#include "measure/motion/path_figures.h"
#include "reference/pictures/chart.h"
#include "reference/pictures/drawing.h"
#include "reference/pictures/filmstrip.h"

namespace framewise {
namespace {

constexpr int kPlotWidth = 960;
constexpr int kPlotHeight = 260;
constexpr int kMapWidth = 480;

class Plotter {
public:
    Plotter(const std::vector<double>& seconds, const Movement& movement) : seconds_(seconds), movement_(movement) {}

    /// Against the frame, with the reads' frames shaded and their fits drawn on.
    [[nodiscard]] cv::Mat plot(const std::string& title, const std::vector<Sample>& samples,
                               std::optional<Plotted> kind) const {
        cv::Rect2d range = Chart::range_of(points_of(samples));
        range.x = 0;
        range.width = static_cast<double>(seconds_.size());
        std::string heading = title;
        for (const ActionFigure& read : movement_.figures) {
            if (read.figure.plotted == kind)
                heading += fmt::format(";  {} {}", read.field.name, number_text(read.figure.estimate.value, 3));
        }
        Chart chart({kPlotWidth, kPlotHeight}, heading, range);
        for (const ActionFigure& read : movement_.figures) {
            if (read.figure.plotted != kind) continue;
            chart.shade(read.first, read.last, ink::faint * 0.5);
            chart.line(points_of(read.figure.fit), ink::sure, 4);
        }
        chart.line(points_of(samples), ink::text);
        return chart.picture;
    }

private:
    [[nodiscard]] std::vector<cv::Point2d> points_of(const std::vector<Sample>& samples) const {
        std::vector<cv::Point2d> points;
        for (const Sample& sample : samples)
            points.emplace_back(std::ranges::lower_bound(seconds_, sample.seconds - 1e-6) - seconds_.begin(),
                                sample.value);
        return points;
    }

    const std::vector<double>& seconds_;
    const Movement& movement_;
};

cv::Mat plot_from_above(const BodyPath& path, const CameraSolve& camera, int height) {
    std::vector<cv::Point2d> body;
    std::vector<cv::Point2d> eyes;
    for (const PathPoint& point : path) body.emplace_back(point.position.x, -point.position.z);
    for (const std::optional<Pose>& pose : camera.path.poses) {
        if (pose) eyes.emplace_back(pose->position.x, -pose->position.z);
    }
    std::vector<cv::Point2d> both = body;
    both.insert(both.end(), eyes.begin(), eyes.end());
    // The same metres a pixel both ways.
    cv::Rect2d range = Chart::range_of(both);
    const cv::Size2d area = Chart::plot_size({kMapWidth, height});
    const double scale = 1.1 * std::max(range.width / area.width, range.height / area.height);
    range = {range.x + (range.width - scale * area.width) / 2, range.y + (range.height - scale * area.height) / 2,
             scale * area.width, scale * area.height};
    Chart chart({kMapWidth, height}, "From above, x and -z in m: body thick, camera thin", range);
    chart.line(eyes, ink::text);
    chart.line(body, ink::sure, 3);
    if (!body.empty()) chart.dots({body.front()}, ink::text);
    return chart.picture;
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
    const Plotter plotter(seconds, movement);
    if (!movement.meter.frames.empty())
        hand_over(plotter.plot("The meter, by frame", meter_samples(movement.meter, movement.meter_mark->full, seconds),
                               Plotted::Fill),
                  "meter", kMeterExhibit, sink);
    if (movement.body.frames.empty()) return;
    const BodyPath path = movement.body.path(seconds, 0, static_cast<int>(seconds.size()));
    std::vector<Sample> errors;
    for (size_t i = 0; i < seconds.size(); ++i) {
        if (movement.camera->path.poses[i]) errors.push_back({seconds[i], movement.camera->errors[i]});
    }
    cv::Mat plots = plotter.plot("Height in m, by frame", heights_of(path), Plotted::Height);
    plots.push_back(plotter.plot("Level speed in m/s", speeds_of(path, Direction::Level, 0.1), Plotted::LevelSpeed));
    plots.push_back(plotter.plot("The corners' median reprojection error, in pixels", errors, std::nullopt));
    cv::hconcat(plots, plot_from_above(path, *movement.camera, plots.rows), plots);
    hand_over(plots, "motion", kMotionExhibit, sink);
    if (!sink.is_for_the_report) sink.take("path.csv", "", path_csv(seconds, movement));
}

}  // namespace framewise
