#include "extract/subject/actor_finder.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"
#include "extract/subject/working_frame.h"
#include "extract/video/video_reader.h"

namespace framewise {
namespace {

constexpr double kSampleSeconds = 0.1;
/// Samples in which something moved. Those before the first, such as a black lead-in, are not kept.
constexpr size_t kSamples = 25;
constexpr double kLongestWait = 60;
constexpr double kSampleRows = 360;
/// In levels of 255, beyond what a shift of one pixel would explain.
constexpr double kMoved = 16;
/// A body is at least this share of the picture's height; a HUD's icons and distant passers-by are less.
constexpr double kShortestActor = 0.05;

struct Sample {
    double seconds = 0;
    cv::Mat colours;
    cv::Mat moved;
};

cv::Point camera_shift(const WorkingFrame& now, const WorkingFrame& before) {
    const auto outline = [](const cv::Mat& plane) {
        cv::Mat small;
        resized(plane, {128, 64}).convertTo(small, CV_32F);
        return small;
    };
    cv::Mat window;
    cv::createHanningWindow(window, {128, 64}, CV_32F);
    const cv::Point2d shift = cv::phaseCorrelate(outline(before.y), outline(now.y), window);
    return {cvRound(shift.x * now.y.cols / 128), cvRound(shift.y * now.y.rows / 64)};
}

cv::Mat unexplained(const WorkingFrame& now, const WorkingFrame& before, cv::Point shift) {
    cv::Mat moved = cv::Mat::zeros(now.y.size(), CV_8U);
    for (const auto plane : {&WorkingFrame::y, &WorkingFrame::u, &WorkingFrame::v}) {
        const cv::Mat was = padded_crop(before.*plane, {-shift, now.y.size()});
        cv::Mat most;
        cv::Mat least;
        cv::dilate(was, most, cv::Mat());
        cv::erode(was, least, cv::Mat());
        cv::Mat over;
        cv::Mat under;
        cv::subtract(now.*plane, most, over);
        cv::subtract(least, now.*plane, under);
        moved |= cv::max(over, under) > kMoved;
    }
    return moved;
}

/// What neither a still camera (which explains the HUD) nor a moving one (which explains the world) accounts for.
cv::Mat own_motion(const WorkingFrame& now, const WorkingFrame& before) {
    cv::Mat moved = unexplained(now, before, {});
    if (const cv::Point shift = camera_shift(now, before); shift != cv::Point())
        moved &= unexplained(now, before, shift);
    return moved;
}

std::vector<Sample> take_samples(VideoReader& video) {
    const cv::Size size = even_size(video.size(), std::min(1.0, kSampleRows / video.size().height));
    std::vector<Sample> samples;
    WorkingFrame before;
    double before_seconds = -kSampleSeconds;
    while (samples.size() < kSamples && video.next() && video.seconds() < kLongestWait) {
        if (video.seconds() - before_seconds < kSampleSeconds * 0.95) continue;
        const WorkingFrame frame(video.picture(size));
        if (!before.y.empty()) {
            const cv::Mat moved = own_motion(before, frame);
            const int count = cv::countNonZero(moved);
            const bool is_cut = count > static_cast<int>(moved.total() / 3);
            if (count > 0 && !is_cut) samples.push_back({before_seconds, before.colours, moved});
        }
        before = frame;
        before_seconds = video.seconds();
    }
    return samples;
}

/// For each colour, how much it behaves like an actor's.
std::vector<float> actor_colours(const std::vector<Sample>& samples) {
    std::vector<ColourCounts> seen;
    ColourCounts moved(kColourBins);
    for (const Sample& sample : samples) {
        seen.push_back(count_colours(sample.colours));
        // A limb's inside moves with its edge.
        cv::Mat spread;
        cv::dilate(sample.moved, spread, cv::Mat());
        std::ranges::transform(moved, count_colours(sample.colours, spread), moved.begin(), std::plus{});
    }
    std::vector<float> merit(kColourBins);
    for (size_t bin = 0; bin < merit.size(); ++bin) {
        if (moved[bin] == 0) continue;
        std::vector<double> counts;
        double total = 0;
        for (const ColourCounts& sample : seen) total += counts.emplace_back(sample[bin]);
        const auto count = static_cast<double>(samples.size());
        const double steadiness = std::min(quantile(counts, 0.3) * count / total * 1.5, 1.0);
        merit[bin] = static_cast<float>(steadiness * moved[bin] / (total + count));
    }
    return merit;
}

struct Blob {
    double score = 0;
    cv::Rect box;
};

Blob best_blob(const Sample& sample, const std::vector<float>& merit, const cv::Mat& activity) {
    cv::Mat map(sample.colours.size(), CV_32F);
    std::transform(sample.colours.begin<ushort>(), sample.colours.end<ushort>(), map.begin<float>(),
                   [&](ushort bin) { return merit[bin]; });
    map = map.mul(activity);
    cv::blur(map, map, {3, 5});
    double peak = 0;
    cv::minMaxLoc(map, nullptr, &peak);
    cv::Mat labels;
    cv::Mat stats;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(map > 0.2 * peak, labels, stats, centres);
    Blob best;
    for (int label = 1; label < count; ++label) {
        const int* stat = stats.ptr<int>(label);
        const cv::Rect box(stat[cv::CC_STAT_LEFT], stat[cv::CC_STAT_TOP], stat[cv::CC_STAT_WIDTH],
                           stat[cv::CC_STAT_HEIGHT]);
        if (box.height < kShortestActor * map.rows) continue;
        const double x = centres.at<double>(label, 0) / map.cols - 0.5;
        const double y = centres.at<double>(label, 1) / map.rows - 0.55;
        const double upright = std::min(1.0, 1.0 * box.height / box.width);
        const double strength = cv::mean(map(box), labels(box) == label)[0] * std::sqrt(stat[cv::CC_STAT_AREA]);
        const double score = strength * upright * std::exp(-(x * x + y * y) / (2 * 0.22 * 0.22));
        if (score > best.score) best = {score, box};
    }
    return best;
}

int frame_at(const Path& file, double seconds) {
    if (seconds == 0) return 0;
    VideoReader video(file);
    while (video.next() && video.seconds() < seconds) {
    }
    return video.index();
}

}  // namespace

std::optional<Mark> find_actor(const Path& video) {
    cv::setNumThreads(0);
    VideoReader reader(video);
    reader.skim();
    const std::vector<Sample> samples = take_samples(reader);
    if (samples.empty()) return std::nullopt;
    const std::vector<float> merit = actor_colours(samples);

    // A HUD may share the actor's colours, but not its place.
    cv::Mat activity = cv::Mat::zeros(samples.front().moved.size(), CV_8U);
    for (const Sample& sample : samples) activity |= sample.moved;
    cv::dilate(activity, activity, cv::Mat::ones(7, 7, CV_8U));
    activity.convertTo(activity, CV_32F, 0.9 / 255, 0.1);

    // The earliest clear sight of it: before the fight closes, the actors stand apart.
    std::vector<Blob> blobs;
    for (size_t i = 0; i < samples.size(); i += 4) blobs.push_back(best_blob(samples[i], merit, activity));
    const double clear = std::ranges::max(blobs, {}, &Blob::score).score / 4;
    const auto first = std::ranges::find_if(blobs, [&](const Blob& blob) { return blob.score > clear; });
    if (first == blobs.end()) return std::nullopt;

    constexpr double kMargin = 0.08;  // Of its height, as a person would draw the box.
    const double scale = 1.0 * reader.size().height / activity.rows;
    const double margin = kMargin * first->box.height;
    const cv::Rect2d box(first->box);
    return Mark{frame_at(video, samples[4 * static_cast<size_t>(first - blobs.begin())].seconds),
                {std::round((box.x - margin) * scale), std::round((box.y - margin) * scale),
                 std::round((box.width + 2 * margin) * scale), std::round((box.height + 2 * margin) * scale)}};
}

}  // namespace framewise
