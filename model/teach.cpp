#include "model/teach.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "model/fit.h"

namespace framewise {
namespace {

/// The standard library's distributions differ from one make to another, and its engines do not.
class Chooser {
public:
    explicit Chooser(unsigned seed) : random_(seed) {}

    double share() { return static_cast<double>(random_()) / (std::mt19937::max() + 1.0); }
    int under(int count) { return static_cast<int>(share() * count); }

private:
    std::mt19937 random_;
};

Stretch random_frames(const Example& whole, Chooser& chooser, const TeachOptions& options) {
    constexpr int kRoom = 10;  // Frames either side of a stop.
    const std::vector<KnownStop>& stops = whole.views.front().stops;
    int length = options.frames;
    int first = chooser.under(whole.frames()) - length / 2;
    if (!stops.empty() && chooser.share() < options.on_a_stop) {
        const Stretch stop = stops[static_cast<size_t>(chooser.under(static_cast<int>(stops.size())))].frames;
        length = std::max(length, stop.end - stop.start + 3 * kRoom);
        first = stop.start - kRoom - chooser.under(length - (stop.end - stop.start) - 2 * kRoom);
    }
    length = std::min(length, whole.frames());
    first = std::clamp(first, 0, whole.frames() - length);
    return {first, first + length};
}

/// A few cells are always cut off, so that the fight falls differently on the coarser grids.
CellWindow random_window(const Example& whole, int frame, Chooser& chooser, const TeachOptions& options) {
    constexpr int kMostCut = 5;
    const ChangeGrid& grid = whole.grids.front();
    const bool has_box = whole.views.size() > 1;
    const double share = has_box ? std::min(std::sqrt(1.0 * options.cells / (grid.rows * grid.columns)), 1.0) : 1;
    const Box actor =
        has_box ? whole.views[1].boxes[static_cast<size_t>(frame)] : Box{0, 0, 1.0 * grid.columns, 1.0 * grid.rows};
    const auto side = [&](int cells, double middle) {
        const int kept =
            std::min(static_cast<int>(cells * share), cells - chooser.under(std::min(kMostCut, cells / 4)));
        return std::pair{
            std::clamp(static_cast<int>(middle) - kept / 2 + chooser.under(kMostCut) - kMostCut / 2, 0, cells - kept),
            kept};
    };
    const auto [column, columns] = side(grid.columns, actor.x + actor.width / 2);
    const auto [row, rows] = side(grid.rows, actor.y + actor.height / 2);
    return {column, row, columns, rows};
}

/// Makes one stop that many frames longer, or shorter, by playing its last frames again or leaving them out.
void resize_stop(Example& example, Stretch stop, int more) {
    const int period = stop.end - stop.start > 3 ? 2 : 1;  // So that a shake goes on shaking.
    const auto resize = [&](auto& items) {
        if (items.empty()) return;
        items.erase(items.begin() + stop.end + std::min(more, 0), items.begin() + stop.end);
        for (int at = stop.end; at < stop.end + more; ++at) {
            auto again = items[static_cast<size_t>(at - period)];
            items.insert(items.begin() + at, std::move(again));
        }
    };
    resize(example.grids);
    for (KnownView& view : example.views) {
        resize(view.boxes);
        for (KnownStop& other : view.stops) {
            for (int* frame : {&other.frames.start, &other.frames.end}) {
                if (*frame >= stop.end + std::min(more, 0)) *frame = std::max(*frame, stop.end) + more;
            }
        }
    }
}

/// A lesson's stops are often all of one length, which the model would otherwise learn by heart.
void vary_lengths(Example& example, Chooser& chooser, const TeachOptions& options) {
    constexpr int kLeastKept = 2;
    constexpr int kMostAdded = 6;
    for (size_t number = 0; number < example.views.front().stops.size(); ++number) {
        const Stretch stop = example.views.front().stops[number].frames;
        const int spare = stop.end - stop.start - kLeastKept;
        if (stop.start < 0 || stop.end >= example.frames() || spare < 0 || chooser.share() >= options.resized) continue;
        resize_stop(example, stop, chooser.under(spare + kMostAdded + 1) - spare);
    }
}

}  // namespace

Example random_excerpt(const Example& whole, unsigned seed, const TeachOptions& options) {
    Chooser chooser(seed);
    const Stretch frames = random_frames(whole, chooser, options);
    const CellWindow window = random_window(whole, (frames.start + frames.end) / 2, chooser, options);
    return excerpt_of(whole, frames, window, chooser.share() < 0.5);
}

HitlagModel teach(const HitlagModel& model, const std::vector<Example>& lessons, const TeachOptions& options) {
    HitlagModel taught = model;
    taught.calibration = model.taught_calibration;
    const auto example = [&](unsigned number) {
        Example excerpt = random_excerpt(lessons[number % lessons.size()], number, options);
        Chooser chooser(~number);
        vary_lengths(excerpt, chooser, options);
        return excerpt;
    };
    const auto report = [&](int step, const Loss&) {
        if (options.progress) options.progress((step + 1.0) / options.steps);
    };
    fit(taught.weights, example,
        {.steps = options.steps,
         .examples_a_step = options.examples_a_step,
         .rate = options.rate,
         .momentum = 0.8F,
         .decay = 0,
         .threads = options.threads,
         .loss = {.first_layer = options.first_layer},
         .report = report});
    return taught;
}

}  // namespace framewise
