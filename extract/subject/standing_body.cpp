#include "extract/subject/standing_body.h"

#include <opencv2/imgproc.hpp>

#include "core/statistics.h"
#include "extract/video/video_reader.h"

namespace framewise {
namespace {

/// The middle of a frame, as wide as the surround.
struct MiddleView {
    int frame = 0;
    cv::Mat colours;
};

constexpr int kBins = 16;  // For each channel of a colour.

size_t bin_of(const cv::Vec3b& colour) {
    const int bin = (colour[0] / kBins * kBins + colour[1] / kBins) * kBins + colour[2] / kBins;
    return static_cast<size_t>(bin);
}

/// A band down the middle of a view, in shares of its height.
cv::Rect middle_band(const cv::Mat& view, double reach, double top, double bottom) {
    const double rows = view.rows;
    return window_in(view, {view.cols / 2, cvRound((top + bottom) / 2 * rows)}, 2 * reach * rows,
                     (bottom - top) * rows);
}

/// The pixels of `inside` whose colours are rare outside it.
cv::Mat own_colours(const cv::Mat& view, cv::Rect inside, const StandingBodyOptions& options) {
    const auto bin = [&](cv::Point at) { return bin_of(view.at<cv::Vec3b>(at)); };
    std::vector<std::array<double, 2>> counts(size_t{kBins} * kBins * kBins);  // Outside, and inside.
    for (int i = 0; i < view.rows * view.cols; ++i) {
        const cv::Point at(i % view.cols, i / view.cols);
        ++counts[bin(at)].at(size_t{inside.contains(at)});
    }
    const double areas = inside.area() / (static_cast<double>(view.total()) - inside.area());
    cv::Mat own = cv::Mat::zeros(view.size(), CV_8U);
    for (int i = 0; i < inside.area(); ++i) {
        const cv::Point at = inside.tl() + cv::Point(i % inside.width, i / inside.width);
        const auto [out, in] = counts[bin(at)];
        if (in > options.least_colour_ratio * areas * (out + 1)) own.at<uchar>(at) = 255;
    }
    return own;
}

/// The connected piece of a mask that has most of the core.
cv::Mat piece_at_the_core(const cv::Mat& mask, const StandingBodyOptions& options) {
    cv::Mat joined;
    cv::dilate(mask, joined, cv::Mat::ones(cvRound(options.widest_gap * mask.rows) | 1, 1, CV_8U));
    cv::Mat pieces;
    std::vector<int> in_core(static_cast<size_t>(cv::connectedComponents(joined, pieces)));
    const cv::Mat_<int> core = pieces(middle_band(mask, options.side_reach / 4, options.core_top, options.core_bottom));
    for (const int piece : core) in_core[static_cast<size_t>(piece)] += int{piece > 0};
    return mask & (pieces == static_cast<double>(std::ranges::max_element(in_core) - in_core.begin()));
}

/// The same colour is lighter or darker on another part of the body.
void note_shades_of(const cv::Vec3b& colour, std::vector<bool>& bins) {
    for (const double light : {0.85, 0.92, 1.0, 1.08, 1.17, 1.27}) bins[bin_of(colour * light)] = true;
}

/// Takes out what touches the body and is not it: its shadow, which is the ground's colour made darker, and whatever
/// stands behind its head, whose colours the rest of it lacks.
void drop_neighbours(const cv::Mat& view, cv::Rect inside, cv::Mat& body, const StandingBodyOptions& options) {
    std::vector<bool> is_own(size_t{kBins} * kBins * kBins);
    for (int row = view.rows; row-- > 0;) {
        const cv::Scalar left = cv::mean(view.row(row).colRange(inside.x / 2, inside.x));
        const cv::Scalar right = cv::mean(view.row(row).colRange(inside.br().x, (inside.br().x + view.cols) / 2));
        for (int column = inside.x; column < inside.br().x; ++column) {
            if (body.at<uchar>(row, column) == 0) continue;
            const auto& pixel = view.at<cv::Vec3b>(row, column);
            const cv::Scalar colour(pixel[0], pixel[1], pixel[2]);
            const auto shades = [&](const cv::Scalar& ground) {
                const double share = cv::norm(colour) / cv::norm(ground);
                return share > options.darkest_shadow &&
                       colour.dot(ground) > options.same_hue * cv::norm(colour) * cv::norm(ground);
            };
            if (row > options.core_top * view.rows) note_shades_of(pixel, is_own);
            if (!is_own[bin_of(pixel)] || (row > options.core_bottom * view.rows && (shades(left) || shades(right))))
                body.at<uchar>(row, column) = 0;
        }
    }
}

std::optional<cv::Rect> body_in(const cv::Mat& view, const StandingBodyOptions& options) {
    const cv::Rect inside = middle_band(view, options.side_reach, options.top, options.bottom);
    cv::Mat start = own_colours(view, inside, options);
    cv::morphologyEx(start, start, cv::MORPH_OPEN, cv::Mat::ones(2, 2, CV_8U));
    start = piece_at_the_core(start, options);
    if (cv::countNonZero(start) < options.shortest_body * view.rows || inside.width >= view.cols) return std::nullopt;
    cv::Mat labels(view.size(), CV_8U, cv::Scalar(cv::GC_BGD));
    labels(inside) = cv::GC_PR_BGD;
    labels.setTo(cv::GC_PR_FGD, start);
    cv::Mat background;
    cv::Mat foreground;
    cv::theRNG() = cv::RNG();  // Its clusters start at random, and a result must not.
    cv::grabCut(view, labels, {}, background, foreground, options.iterations, cv::GC_INIT_WITH_MASK);

    cv::Mat body = piece_at_the_core((labels == cv::GC_PR_FGD) | start, options);
    drop_neighbours(view, inside, body, options);
    std::vector<double> widths;
    for (int row = 0; row < body.rows; ++row) {
        if (const int width = cv::countNonZero(body.row(row)); width > 0) widths.push_back(width);
    }
    const double narrowest = options.least_row_share * median(widths);
    for (int row = 0; row < body.rows; ++row) {
        if (cv::countNonZero(body.row(row)) < narrowest) body.row(row) = 0;
    }
    const cv::Rect box = box_round(piece_at_the_core(body, options));
    const bool is_cut_off = box.y <= inside.y + 1 || box.br().y >= inside.br().y - 1;
    if (is_cut_off || box.height < options.shortest_body * view.rows || box.width > options.widest_share * box.height)
        return std::nullopt;
    return box;
}

/// The view from which the next differs least.
const MiddleView& stillest_of(const std::vector<MiddleView>& views, const StandingBodyOptions& options) {
    const cv::Rect area = middle_band(views.front().colours, options.side_reach / 2, options.core_top, options.bottom);
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i + 1 < views.size() && least > options.idle_change; ++i) {
        const double change =
            cv::norm(views[i].colours(area), views[i + 1].colours(area), cv::NORM_L1) / area.area() / 3;
        if (change >= options.stiller_share * least) continue;
        least = change;
        best = i;
    }
    return views[best];
}

}  // namespace

std::optional<Mark> find_standing_body(const Path& video, const StandingBodyOptions& options) {
    VideoReader reader(video);
    const cv::Size size = even_size(reader.size(), 1.0 * options.working_lines / reader.size().height);
    const int width = std::min(cvRound(options.surround * size.height) * 2, size.width);
    const cv::Rect middle((size.width - width) / 2, 0, width, size.height);
    std::vector<MiddleView> views;
    for (double due = 0; reader.next() && reader.seconds() < options.search_seconds;) {
        if (reader.seconds() < due) continue;
        due = reader.seconds() + options.sample_seconds;
        views.push_back({reader.index(), to_bgr(reader.picture(size))(middle).clone()});
    }
    if (views.size() <= options.checks) return std::nullopt;
    const MiddleView& standing = stillest_of(views, options);
    const std::optional<cv::Rect> box = body_in(standing.colours, options);
    if (!box || size.height / 2.0 - box->y > options.most_above_middle * box->height) return std::nullopt;
    size_t agree = 0;
    for (size_t check = options.checks; check > 0 && 2 * agree < options.checks; --check) {
        const MiddleView& view = views[check * (views.size() - 1) / options.checks];
        const std::optional<cv::Rect> other = &view == &standing ? std::nullopt : body_in(view.colours, options);
        agree += size_t{other && std::abs(other->y - box->y) < options.most_head_shift * box->height &&
                        other->height > options.least_height_share * box->height &&
                        other->height < options.most_height_share * box->height};
    }
    if (2 * agree < options.checks) return std::nullopt;
    const auto shown = [&](int pixels) { return std::round(1.0 * pixels * reader.size().height / size.height); };
    return Mark{standing.frame, {shown(middle.x + box->x), shown(box->y), shown(box->width), shown(box->height)}};
}

}  // namespace framewise
