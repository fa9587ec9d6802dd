#include "extract/subject/standing_body.h"

#include <deque>

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"
#include "extract/subject/subject_probe.h"

namespace framewise {
namespace {

struct StillFrame {
    int frame = 0;
    Box box{};
    cv::Mat picture{};
    cv::Mat brightness{};
    double seconds = 0;
};

/// The frame from which the picture round the body changes least.
StillFrame stillest_frame(const Path& video, const Mark& rough, const StandingBodyOptions& options) {
    VideoReader marked(video);
    marked.next();
    marked.go_to(rough.frame, {});
    SubjectProbe probe(marked, rough, {}, video);
    VideoReader reader(video);
    std::deque<StillFrame> recent;
    StillFrame best;
    double least = INFINITY;
    while (reader.next() && reader.seconds() < options.search_seconds && least > options.idle_change) {
        probe.watch(reader);
        if (!probe.detection().found) continue;
        recent.push_back({reader.index(), probe.box(), to_bgr(reader.picture(even_size(reader.size(), 1))),
                          probe.brightness().clone(), reader.seconds()});
        if (best.picture.empty()) best = recent.back();
        if (reader.seconds() - recent.front().seconds < options.still_seconds) continue;
        const Detection& body = probe.detection();
        const cv::Rect area = window_in(probe.brightness(), body.centre, body.width, body.height);
        const double change =
            cv::norm(probe.brightness()(area), recent.front().brightness(area), cv::NORM_L1) / area.area();
        if (change < options.stiller_share * least) {
            least = change;
            best = recent.front();
        }
        recent.pop_front();
    }
    return best;
}

std::optional<Box> tight_box(const StillFrame& still, const StandingBodyOptions& options) {
    const double height = still.box.height;
    const cv::Point middle(cvRound(still.box.x + still.box.width / 2), cvRound(still.box.y + height / 2));
    const cv::Rect area = window_in(still.picture, middle, 2 * (options.side_reach + options.surround) * height,
                                    2 * (options.reach + options.surround) * height);
    const double scale = options.working_height / height;
    cv::Mat part;
    cv::resize(still.picture(area), part, {}, scale, scale, scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    const cv::Point centre = (middle - area.tl()) * scale;
    cv::Mat labels(part.size(), CV_8U, cv::Scalar(cv::GC_BGD));
    const auto label = [&](double wide, double tall, int as) {
        labels(window_in(part, centre, wide * options.working_height, tall * options.working_height)) = as;
    };
    label(2 * options.side_reach, 2 * options.reach, cv::GC_PR_BGD);
    label(still.box.width / height / 2, 0.85, cv::GC_PR_FGD);
    label(0.03, 0.3, cv::GC_FGD);
    if (cv::countNonZero(labels == cv::GC_BGD) == 0) return std::nullopt;
    cv::Mat background;
    cv::Mat foreground;
    cv::theRNG() = cv::RNG();  // Its clusters start at random, and a result must not.
    cv::grabCut(part, labels, {}, background, foreground, options.iterations, cv::GC_INIT_WITH_MASK);

    // Parts that a belt or a collar cuts off are joined, and the piece at the middle is the body.
    const cv::Mat own = (labels & 1) > 0;
    cv::Mat pieces;
    cv::dilate(own, pieces, cv::Mat::ones(cvRound(options.working_height / 20) | 1, 3, CV_8U));
    cv::connectedComponents(pieces.clone(), pieces);
    cv::Mat body = own & (pieces == pieces.at<int>(centre));
    std::vector<double> widths;
    const cv::Rect loose = box_round(body);
    for (int row = loose.y; row < loose.br().y; ++row) widths.push_back(cv::countNonZero(body.row(row)));
    const double narrowest = options.least_row_share * median(widths);
    for (int row = 0; row < body.rows; ++row) {
        if (cv::countNonZero(body.row(row)) < narrowest) body.row(row) = 0;
    }
    const cv::Rect2d found = box_round(body);
    if (found.height < options.working_height / 2) return std::nullopt;
    return Box{std::round(area.x + found.x / scale), std::round(area.y + found.y / scale),
               std::round(found.width / scale), std::round(found.height / scale)};
}

}  // namespace

std::optional<Mark> find_standing_body(const Path& video, const StandingBodyOptions& options) {
    const std::vector<Mark> actors = find_actors(video, options.finder);
    if (actors.empty()) return std::nullopt;
    const StillFrame still = stillest_frame(video, actors.front(), options);
    const std::optional<Box> box = still.picture.empty() ? std::nullopt : tight_box(still, options);
    return box ? std::optional{Mark{still.frame, *box}} : std::nullopt;
}

}  // namespace framewise
