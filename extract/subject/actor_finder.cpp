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

/// The grid that the flow is shrunk to, and the cells a side of the median that gives the scenery's.
constexpr int kSceneryColumns = 16;

constexpr int kSceneryRows = 12;
constexpr int kSceneryMedian = 5;
constexpr int kSmallestPicture = 96;  // Dense flow needs room for its pyramid.

struct Sample {
    double seconds = 0;
    cv::Mat colours;
    cv::Mat moved;
};

/// What changed, and moves differently from the scenery round it. A camera's pan, orbit or shake moves whole regions
/// alike, and the HUD does not change at all.
cv::Mat own_motion(const WorkingFrame& now, const WorkingFrame& next, const ActorFinderOptions& options) {
    cv::Mat flow;
    const cv::Ptr<cv::DISOpticalFlow> estimator = cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_ULTRAFAST);
    estimator->setFinestScale(1);
    estimator->calc(now.y, next.y, flow);
    // The median over a third of the picture is the scenery's flow.
    cv::Mat scenery = resized(flow, {kSceneryColumns, kSceneryRows});
    cv::medianBlur(scenery, scenery, kSceneryMedian);
    cv::resize(scenery, scenery, flow.size());
    std::array<cv::Mat, 2> own;
    cv::split(flow - scenery, own.data());
    cv::Mat speed;
    cv::magnitude(own[0], own[1], speed);
    const double camera = cv::norm(cv::mean(scenery));
    return (speed > options.least_own_speed + camera / options.camera_speed_per_error) &
           (colour_change(now, next, {{}, now.y.size()}) > options.least_change);
}

std::vector<Sample> take_samples(VideoReader& video, const ActorFinderOptions& options) {
    const cv::Size size = even_size(video.size(), std::min(1.0, options.sample_rows / video.size().height));
    std::vector<Sample> samples;
    if (std::min(size.width, size.height) < kSmallestPicture) return samples;
    WorkingFrame before;
    double before_seconds = -options.sample_seconds;
    while (samples.size() < options.samples && video.next() && video.seconds() < options.longest_wait) {
        if (video.seconds() - before_seconds < options.sample_seconds * options.sample_due_share) continue;
        const WorkingFrame frame(video.rough_picture(size));
        if (!before.y.empty()) {
            const cv::Mat moved = own_motion(before, frame, options);
            const int count = cv::countNonZero(moved);
            const bool is_cut = count > static_cast<int>(moved.total() / options.cut_area_divisor);
            if (count > 0 && !is_cut) samples.push_back({before_seconds, before.colours, moved});
        }
        before = frame;
        before_seconds = video.seconds();
    }
    return samples;
}

/// For each colour, how much it behaves like an actor's.
std::vector<float> actor_colours(const std::vector<Sample>& samples, const ActorFinderOptions& options) {
    std::vector<ColourHistogram> seen;
    ColourHistogram moved(kColourBins);
    for (const Sample& sample : samples) {
        seen.push_back(colour_histogram(sample.colours));
        // A limb's inside moves with its edge.
        cv::Mat spread;
        cv::dilate(sample.moved, spread, cv::Mat());
        std::ranges::transform(moved, colour_histogram(sample.colours, spread), moved.begin(), std::plus{});
    }
    const double everywhere = std::accumulate(moved.begin(), moved.end(), 0.0) /
                              static_cast<double>(samples.size() * samples.front().colours.total());
    std::vector<float> colour_scores(kColourBins);
    for (size_t bin = 0; bin < colour_scores.size(); ++bin) {
        if (moved[bin] == 0) continue;
        std::vector<double> counts;
        double total = 0;
        for (const ColourHistogram& sample : seen) total += counts.emplace_back(sample[bin]);
        const auto count = static_cast<double>(samples.size());
        const double steadiness =
            std::min(quantile(counts, options.steady_quantile) * count / total * options.steadiness_gain, 1.0);
        colour_scores[bin] = static_cast<float>(
            steadiness * std::max(moved[bin] / (total + count) - options.background_motion_ratio * everywhere, 0.0));
    }
    return colour_scores;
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
Blob best_box(const cv::Mat& map, const BoxSearch& search, const ActorFinderOptions& options) {
    cv::Mat sums;
    cv::integral(map, sums, CV_64F);
    const auto sum_in = [&](cv::Rect box) {
        return sums.at<double>(box.br()) + sums.at<double>(box.tl()) - sums.at<double>(box.y, box.br().x) -
               sums.at<double>(box.br().y, box.x);
    };
    Blob best;
    for (int height = search.shortest; height <= search.tallest; height += height / options.heights_per_size_step + 1) {
        for (const double aspect : options.aspect_ratios) {
            const int width = cvCeil(height * aspect);
            const int stride = height / options.strides_per_height + 1;
            const int ring = height / options.rings_per_height + 1;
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
                    const double y = ((top + height / 2.0) / map.rows - options.usual_height_in_picture) / 2;
                    const double score = (inside - options.ring_weight * outside) * per_area *
                                         std::exp(-(x * x + y * y) / (2 * options.centre_sigma * options.centre_sigma));
                    if (score > best.score) best = {score, box};
                }
            }
        }
    }
    return best;
}

/// The core is found by its strongest colours, which keeps two fighters apart. Then it grows to take in its limbs.
Blob best_blob(const Sample& sample, const std::vector<float>& colour_scores, const cv::Mat& activity,
               const ActorFinderOptions& options) {
    cv::Mat map(sample.colours.size(), CV_32F);
    std::transform(sample.colours.begin<ushort>(), sample.colours.end<ushort>(), map.begin<float>(),
                   [&](ushort bin) { return colour_scores[bin]; });
    map = map.mul(activity);
    const cv::Rect picture({}, map.size());
    const Blob core = best_box(map.mul(map),
                               {std::max(cvRound(options.shortest_actor * map.rows), options.least_core_pixels),
                                map.rows, options.core_area_power, picture},
                               options);
    if (core.score <= 0) return core;
    const int height = core.box.height;
    const cv::Size room(height * options.limb_reach_thirds / 3, height * 2 * options.limb_reach_thirds / 3);
    const cv::Rect near = (core.box - cv::Point(room / 2) + room) & picture;
    const Blob body =
        best_box(map, {height, height * options.body_growth_quarters / 4, options.body_area_power, near}, options);
    return {core.score, body.score > 0 ? body.box : core.box};
}

/// In the video's pixels, with a margin, as a person would draw it. In a small picture it is grown to what can be
/// followed.
Box drawn_box(cv::Rect box, double scale, cv::Size picture, const ActorFinderOptions& options) {
    const double margin = options.box_margin * box.height;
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

std::vector<Mark> find_actors(const Path& video, const ActorFinderOptions& options) {
    cv::setNumThreads(0);
    VideoReader reader(video);
    reader.skim();
    const std::vector<Sample> samples = take_samples(reader, options);
    if (samples.empty()) return {};
    const std::vector<float> colour_scores = actor_colours(samples, options);

    // A HUD may share the actor's colours, but not its place.
    cv::Mat activity = cv::Mat::zeros(samples.front().moved.size(), CV_8U);
    for (const Sample& sample : samples) activity |= sample.moved;
    cv::dilate(activity, activity, cv::Mat::ones(options.activity_window, options.activity_window, CV_8U));
    activity.convertTo(activity, CV_32F, (1 - options.inactive_weight) / 255, options.inactive_weight);

    // The earliest sample that shows it clearly: before the fight closes, the actors stand apart.
    std::vector<Blob> blobs;
    for (size_t i = 0; i < samples.size(); i += options.box_every)
        blobs.push_back(best_blob(samples[i], colour_scores, activity, options));
    const double clear = std::ranges::max(blobs, {}, &Blob::score).score * options.clear_score_share;
    const auto first = std::ranges::find_if(blobs, [&](const Blob& blob) { return blob.score > clear; });
    if (first == blobs.end()) return {};

    const Sample& sample = samples[options.box_every * static_cast<size_t>(first - blobs.begin())];
    const int frame = frame_at(video, sample.seconds);
    const double scale = 1.0 * reader.size().height / activity.rows;
    std::vector<Mark> marks{{frame, drawn_box(first->box, scale, reader.size(), options)}};

    cv::rectangle(activity, first->box, 0, cv::FILLED);
    cv::rectangle(activity, first->box, 0, first->box.width / 2 + 1);
    const Blob rival = best_blob(sample, colour_scores, activity, options);
    if (rival.score > options.rival_share * first->score &&
        options.rival_height_divisor * rival.box.height > first->box.height) {
        marks.push_back({frame, drawn_box(rival.box, scale, reader.size(), options)});
    }
    return marks;
}

}  // namespace framewise
