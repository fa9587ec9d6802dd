#include "extract/subject/actor_finder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "core/statistics.h"
#include "extract/subject/working_frame.h"
#include "extract/video/video_reader.h"

namespace framewise {
namespace {

constexpr double kSampleSeconds = 0.1;
/// Samples in which something moved. Those before the first, such as a black lead-in, are not kept.
constexpr size_t kSamples = 25;
constexpr size_t kBoxEvery = 8;       // Of those samples.
constexpr int kSmallestPicture = 96;  // Dense flow needs room for its pyramid.
constexpr double kLongestWait = 60;
constexpr double kSampleRows = 360;
/// A change in levels of 255, and a motion in pixels a sample, that noise does not make.
constexpr double kMoved = 12;
constexpr double kOwnSpeed = 1;
/// A body is at least this share of the picture's height; a HUD's icons and distant passers-by are less.
constexpr double kShortestActor = 0.05;
/// How far from the middle, as a share of the picture, an actor still usually is.
constexpr double kMiddle = 0.17;

struct Sample {
    double seconds = 0;
    cv::Mat colours;
    cv::Mat moved;
};

/// What changed, and moves differently from the scenery round it. A camera's pan, orbit or shake moves whole regions
/// alike, and the HUD does not change at all.
cv::Mat own_motion(const WorkingFrame& now, const WorkingFrame& next) {
    cv::Mat flow;
    const cv::Ptr<cv::DISOpticalFlow> estimator = cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_ULTRAFAST);
    estimator->setFinestScale(1);
    estimator->calc(now.y, next.y, flow);
    // The median over a third of the picture is the scenery's flow.
    cv::Mat scenery = resized(flow, {16, 12});
    cv::medianBlur(scenery, scenery, 5);
    cv::resize(scenery, scenery, flow.size());
    std::array<cv::Mat, 2> own;
    cv::split(flow - scenery, own.data());
    cv::Mat speed;
    cv::magnitude(own[0], own[1], speed);
    const double camera = cv::norm(cv::mean(scenery));
    return (speed > kOwnSpeed + camera / 3) & (colour_change(now, next, {{}, now.y.size()}) > kMoved);
}

std::vector<Sample> take_samples(VideoReader& video) {
    const cv::Size size = even_size(video.size(), std::min(1.0, kSampleRows / video.size().height));
    std::vector<Sample> samples;
    if (std::min(size.width, size.height) < kSmallestPicture) return samples;
    WorkingFrame before;
    double before_seconds = -kSampleSeconds;
    while (samples.size() < kSamples && video.next() && video.seconds() < kLongestWait) {
        if (video.seconds() - before_seconds < kSampleSeconds * 0.95) continue;
        const WorkingFrame frame(video.rough_picture(size));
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
    // A moving camera leaves some motion on every colour. Only what a colour has beyond that counts.
    const double everywhere = std::accumulate(moved.begin(), moved.end(), 0.0) /
                              static_cast<double>(samples.size() * samples.front().colours.total());
    std::vector<float> merit(kColourBins);
    for (size_t bin = 0; bin < merit.size(); ++bin) {
        if (moved[bin] == 0) continue;
        std::vector<double> counts;
        double total = 0;
        for (const ColourCounts& sample : seen) total += counts.emplace_back(sample[bin]);
        const auto count = static_cast<double>(samples.size());
        const double steadiness = std::min(quantile(counts, 0.3) * count / total * 1.5, 1.0);
        merit[bin] = static_cast<float>(steadiness * std::max(moved[bin] / (total + count) - 1.5 * everywhere, 0.0));
    }
    return merit;
}

struct Blob {
    double score = 0;
    cv::Rect box;
};

struct BoxSearch {
    int shortest = 0;
    int tallest = 0;
    double area_power = 0;  ///< How dearly a box pays for its area.
    cv::Rect within;
};

/// The upright box that stands out most from the ring round it, with a lean to the middle of the picture.
Blob best_box(const cv::Mat& map, const BoxSearch& search) {
    cv::Mat sums;
    cv::integral(map, sums, CV_64F);
    const auto sum_in = [&](cv::Rect box) {
        return sums.at<double>(box.br()) + sums.at<double>(box.tl()) - sums.at<double>(box.y, box.br().x) -
               sums.at<double>(box.br().y, box.x);
    };
    Blob best;
    for (int height = search.shortest; height <= search.tallest; height += height / 10 + 1) {
        for (const double slimness : {0.35, 0.48, 0.65}) {
            const int width = cvCeil(height * slimness);
            const int stride = height / 16 + 1;
            const int ring = height / 6 + 1;
            const double per_area = std::pow(width * height, -search.area_power);
            for (int top = search.within.y; top + height <= search.within.br().y; top += stride) {
                for (int left = search.within.x; left + width <= search.within.br().x; left += stride) {
                    const cv::Rect box(left, top, width, height);
                    const double inside = sum_in(box);
                    if (inside * per_area <= best.score) continue;
                    const cv::Rect around =
                        (box - cv::Point(ring, ring) + cv::Size(2 * ring, 2 * ring)) & cv::Rect({}, map.size());
                    const double outside = (sum_in(around) - inside) * box.area() / (around.area() - box.area() + 1);
                    const double x = (left + width / 2.0) / map.cols - 0.5;
                    const double y = ((top + height / 2.0) / map.rows - 0.55) / 2;
                    const double score =
                        (inside - 1.5 * outside) * per_area * std::exp(-(x * x + y * y) / (2 * kMiddle * kMiddle));
                    if (score > best.score) best = {score, box};
                }
            }
        }
    }
    return best;
}

/// The core is found by its strongest colours, which keeps two fighters apart. Then it grows to take in its limbs.
Blob best_blob(const Sample& sample, const std::vector<float>& merit, const cv::Mat& activity) {
    cv::Mat map(sample.colours.size(), CV_32F);
    std::transform(sample.colours.begin<ushort>(), sample.colours.end<ushort>(), map.begin<float>(),
                   [&](ushort bin) { return merit[bin]; });
    map = map.mul(activity);
    const cv::Rect picture({}, map.size());
    const Blob core = best_box(map.mul(map), {std::max(cvRound(kShortestActor * map.rows), 4), map.rows, 0.6, picture});
    if (core.score <= 0) return core;
    const int height = core.box.height;
    const cv::Rect near =
        (core.box - cv::Point(height / 3, height * 2 / 3) + cv::Size(height * 2 / 3, height * 4 / 3)) & picture;
    const Blob body = best_box(map, {height, height * 7 / 4, 0.45, near});
    return {core.score, body.score > 0 ? body.box : core.box};
}

/// In the video's pixels, with a margin, as a person would draw it. In a small picture it is grown to what can be
/// followed.
Box drawn_box(cv::Rect box, double scale, cv::Size picture) {
    const double margin = 0.08 * box.height;
    const auto side = [&](int start, int length, int room) {
        const double drawn_start = std::round((start - margin) * scale);
        const double drawn = std::round((length + 2 * margin) * scale);
        if (std::min<double>(drawn_start + drawn, room) - std::max(drawn_start, 0.0) >= kSmallestSubject)
            return std::pair{drawn_start, drawn};
        const double centred = std::round(drawn_start + (drawn - kSmallestSubject) / 2);
        return std::pair{std::clamp(centred, 0.0, room - kSmallestSubject), kSmallestSubject};
    };
    const auto [x, width] = side(box.x, box.width, picture.width);
    const auto [y, height] = side(box.y, box.height, picture.height);
    return {x, y, width, height};
}

int frame_at(const Path& file, double seconds) {
    if (seconds == 0) return 0;
    VideoReader video(file);
    while (video.next() && video.seconds() < seconds) {
    }
    return video.index();
}

}  // namespace

std::vector<Mark> find_actors(const Path& video) {
    cv::setNumThreads(0);
    VideoReader reader(video);
    reader.skim();
    const std::vector<Sample> samples = take_samples(reader);
    if (samples.empty()) return {};
    const std::vector<float> merit = actor_colours(samples);

    // A HUD may share the actor's colours, but not its place.
    cv::Mat activity = cv::Mat::zeros(samples.front().moved.size(), CV_8U);
    for (const Sample& sample : samples) activity |= sample.moved;
    cv::dilate(activity, activity, cv::Mat::ones(7, 7, CV_8U));
    activity.convertTo(activity, CV_32F, 0.9 / 255, 0.1);

    // The earliest clear sight of it: before the fight closes, the actors stand apart.
    std::vector<Blob> blobs;
    for (size_t i = 0; i < samples.size(); i += kBoxEvery) blobs.push_back(best_blob(samples[i], merit, activity));
    const double clear = std::ranges::max(blobs, {}, &Blob::score).score / 4;
    const auto first = std::ranges::find_if(blobs, [&](const Blob& blob) { return blob.score > clear; });
    if (first == blobs.end()) return {};

    const Sample& sample = samples[kBoxEvery * static_cast<size_t>(first - blobs.begin())];
    const int frame = frame_at(video, sample.seconds);
    const double scale = 1.0 * reader.size().height / activity.rows;
    std::vector<Mark> marks{{frame, drawn_box(first->box, scale, reader.size())}};

    constexpr double kRivalShare = 0.02;
    cv::rectangle(activity, first->box, 0, cv::FILLED);
    cv::rectangle(activity, first->box, 0, first->box.width / 2 + 1);
    const Blob rival = best_blob(sample, merit, activity);
    if (rival.score > kRivalShare * first->score && 3 * rival.box.height > first->box.height) {
        marks.push_back({frame, drawn_box(rival.box, scale, reader.size())});
    }
    return marks;
}

}  // namespace framewise
