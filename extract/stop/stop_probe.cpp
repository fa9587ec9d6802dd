#include "extract/stop/stop_probe.h"

#include <algorithm>
#include <utility>

#include "extract/subject/working_frame.h"

namespace framewise {
namespace {

cv::Size size_for(cv::Size video, const std::vector<Mark>& actors, const StopProbeOptions& options) {
    const double usual_scale = 1.0 * grid_picture_size(video).height / video.height;
    if (actors.empty() || usual_scale >= 1) return grid_picture_size(video);
    const double wanted = options.least_actor / (actors.front().box.height * usual_scale);
    return grid_picture_size(video, std::clamp(wanted, 1.0, std::min(options.most_enlargement, 1 / usual_scale)));
}

Box scaled(const Box& box, double across, double down) {
    return {box.x * across, box.y * down, box.width * across, box.height * down};
}

/// Large enough to be given as a subject.
Box followable(Box box, const Box& whole) {
    box.width = std::min(std::max(box.width, kSmallestSubject), whole.width);
    box.height = std::min(std::max(box.height, kSmallestSubject), whole.height);
    return {std::min(box.x, whole.width - box.width), std::min(box.y, whole.height - box.height), box.width,
            box.height};
}

}  // namespace

void KeptGrids::set_stops(size_t view, const std::vector<Stretch>& stops) {
    const auto grid_from = [&](int frame) {
        return static_cast<int>(std::ranges::lower_bound(frames, frame) - frames.begin());
    };
    for (const auto [start, end] : stops) {
        if (grid_from(start) < grid_from(end))
            example.views.at(view).stops.push_back({{grid_from(start), grid_from(end)}});
    }
}

StopProbe::StopProbe(const StopRequest& request, cv::Size video, const std::vector<Mark>& actors,
                     const StopProbeOptions& options)
    : request_(request),
      size_(size_for(video, actors, options)),
      cell_(1.0 * kCellPixels * video.width / size_.width, 1.0 * kCellPixels * video.height / size_.height),
      options_(options) {
    if (request.model) odds_.emplace(*request.model, actors.size(), request.freeze);
    kept.example = {{}, std::vector<KnownView>(actors.size() + 1), {}, request.freeze, request.freeze.has_value()};
}

void StopProbe::watch(int frame, const Picture& picture, const WorldChange& world, std::vector<Box> boxes) {
    // A capture that is faster than the game shows each tick several times, which would look like so many short stops.
    const double step = world.seconds - std::exchange(last_seconds_, world.seconds);
    const bool is_due = world.seconds - shown_seconds_ >= 1 / request_.game_fps - options_.early_step_share * step;
    if (frame > 0 && world.changed_spots == 0 && !is_due) return;
    shown_seconds_ = world.seconds;

    for (Box& box : boxes) box = scaled(box, 1 / cell_.x, 1 / cell_.y);
    ChangeGrid grid = changes_.watch(picture);
    if (odds_) odds_->push(frame, grid, boxes);
    if (!request_.keeps_grids) return;
    kept.frames.push_back(frame);
    kept.example.grids.push_back(std::move(grid));
    for (size_t actor = 0; actor < boxes.size(); ++actor) kept.example.views[actor + 1].boxes.push_back(boxes[actor]);
}

StopSeries StopProbe::finish() {
    StopSeries series = odds_ ? odds_->finish() : StopSeries{};
    const Box whole =
        scaled({0, 0, 1.0 * size_.width / kCellPixels, 1.0 * size_.height / kCellPixels}, cell_.x, cell_.y);
    for (StopSample& sample : series.samples) sample.fight = followable(scaled(sample.fight, cell_.x, cell_.y), whole);
    return series;
}

}  // namespace framewise
