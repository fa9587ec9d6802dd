#include "extract/meter/meter_probe.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/text.h"

namespace framewise {
namespace {

constexpr int kSections = 32;  // Places along it at which it is compared with its sides.
constexpr double kStep = 0.5;  // Pixels along it.

Picture whole(VideoReader& video) {
    return video.picture(even_size(video.size(), 1));
}

/// How far the colour is from the dull, dark ones of an empty track.
double vividness(const cv::Vec3f& colour, const MeterProbeOptions& options) {
    return colour[0] + options.chroma_weight * std::hypot(colour[1] - 128, colour[2] - 128);
}

/// Beyond its ends, a profile keeps the colours that it ends in.
cv::Vec3f step_of(const std::vector<cv::Vec3f>& profile, int i) {
    return profile[static_cast<size_t>(std::clamp(i, 0, static_cast<int>(profile.size()) - 1))];
}

cv::Vec3f mean_of(const std::vector<cv::Vec3f>& profile, int from, int to) {
    cv::Vec3f sum;
    for (int i = from; i < to; ++i) sum += step_of(profile, i);
    return sum / (to - from);
}

/// Where the profile leaves the fill's colour, going that way from `start`: the half-way point of the edge.
std::optional<double> edge_from(const std::vector<cv::Vec3f>& profile, int start, int direction, const cv::Vec3f& fill,
                                const MeterProbeOptions& options) {
    constexpr int kBlur = 5;  // Steps of the profile that an edge is spread over.
    const auto at = [&](int i) { return step_of(profile, i); };
    int edge = start;
    while (cv::norm(at(edge) - fill) < options.other_colour ||
           cv::norm(at(edge + 2 * direction) - fill) < options.other_colour) {
        edge += direction;
        if (edge < 0 || edge >= static_cast<int>(profile.size())) return std::nullopt;
    }
    // Against the least fill-like colour just beyond, which is the outline if there is one.
    cv::Vec3f other = at(edge);
    for (int i = 1; i < kBlur; ++i) {
        if (cv::norm(at(edge + i * direction) - fill) > cv::norm(other - fill)) other = at(edge + i * direction);
    }
    const auto share = [&](int i) { return (at(i) - other).dot(fill - other) / (fill - other).dot(fill - other); };
    int last = edge - kBlur * direction;
    while (share(last + direction) >= 0.5) last += direction;
    return last + direction * std::clamp((share(last) - 0.5) / std::max(share(last) - share(last + direction), 1e-3F),
                                         0.0, 1.0);
}

}  // namespace

MeterProbe::MeterProbe(VideoReader& video, const MeterMark& mark, const Path& file, const MeterProbeOptions& options)
    : mark_(mark), options_(options) {
    const double fill = mark.fill.value_or(1);
    const Picture picture = whole(video);
    const cv::Rect box = visible_part(mark.mark.box, video.size(), options_.smallest_meter, file);
    const std::optional<FilledSpan> span = choose_shape(picture, box, fill);
    if (!span) return;
    MeterShape& shape = *shape_;
    const double filled = span->length;
    length_ = filled / fill;
    // The empty part lies on whichever side keeps it nearer the middle of the box.
    const double empty = length_ - filled;
    const cv::Point2d centre = cv::Point2d(box.tl() + box.br()) / 2;
    const bool grows_at_the_end =
        cv::norm(shape.at(shape.to + empty) - centre) < cv::norm(shape.at(shape.from - empty) - centre);
    if (grows_at_the_end) {
        shape.to += empty;
    } else {
        shape.from -= empty;
    }
    const double beside = shape.beside();
    for (int i = 0; i < kSections; ++i) {
        const double along = shape.from + 1 + (shape.to - shape.from - 2) * i / (kSections - 1);
        sections_.push_back({shape.at(along), shape.at(along, beside), shape.at(along, -beside)});
    }
    for (int i = 0; i < kSections; ++i) {
        const double along = grows_at_the_end ? shape.from + filled * i / kSections : shape.to - filled * i / kSections;
        marked_contrast_ +=
            ridge_contrast(colour_at(picture, shape.at(along)), colour_at(picture, shape.at(along, beside)),
                           colour_at(picture, shape.at(along, -beside))) /
            kSections;
    }
    // Measured as every other frame will be.
    length_ =
        filled_span(picture, centred(picture, centred(picture, {})), grows_at_the_end ? 0 : 1).value_or(*span).length /
        fill;
    marked_ridge_score_ = ridge_score(picture, {});
    lost_frames_ = mark.mark.frame > 0 ? kSections : 0;
    surveys_ = {{shape, true, options_.survey}, {shape, false, options_.survey}};
}

std::optional<FilledSpan> MeterProbe::choose_shape(const Picture& picture, cv::Rect box, double fill) {
    const std::vector<MeterShape> shapes = find_filled_parts(picture, box, fill, options_.shape);
    // One that reaches out of the box has run on into the world, unless they all do.
    for (const bool must_be_in_the_box : {true, false}) {
        for (const MeterShape& shape : shapes) {
            const cv::Rect2d loose =
                cv::Rect2d(box) - cv::Point2d(1, 1) * shape.half_width + cv::Size2d(2, 2) * shape.half_width;
            is_in_its_box_ = loose.contains(shape.at(shape.from)) && loose.contains(shape.at(shape.to));
            shape_ = shape;
            marked_colour_ = colour_at(picture, shape.at((shape.from + shape.to) / 2));
            const std::optional<FilledSpan> span = filled_span(picture, {}, 0);
            if (span && span->length > 0 && (is_in_its_box_ || !must_be_in_the_box)) return span;
            // Its end touches something of nearly its colour, which only the patch's narrow tolerance told apart.
            if (!span && is_in_its_box_ && &shape != shapes.data()) return FilledSpan{0, shape.to - shape.from};
        }
    }
    shape_.reset();
    return std::nullopt;
}

double MeterProbe::ridge_score(const Picture& picture, cv::Point2d shift) const {
    double sum = 0;
    for (const auto& [on, left, right] : sections_) {
        const cv::Vec3f own = colour_at(picture, on + shift);
        const cv::Vec3f a = own - colour_at(picture, left + shift);
        const cv::Vec3f b = own - colour_at(picture, right + shift);
        // A line differs from both its sides in the same way. An edge of the world does not.
        const double contrast = std::sqrt(std::max(a.dot(b), 0.0F));
        sum += contrast / (contrast + options_.plain_contrast / 2);
    }
    return sum / kSections;
}

std::optional<cv::Point2d> MeterProbe::find(const Picture& picture, cv::Point2d expected, double reach) const {
    cv::Point2d best = expected;
    double most = -1;
    double step = std::max(shape_->half_width, options_.least_search_step);
    for (int steps = cvCeil(reach / step); step > options_.finest_search_step; step /= 2, steps = 1) {
        const cv::Point2d centre = best;
        for (int i = 0; i < (2 * steps + 1) * (2 * steps + 1); ++i) {
            const cv::Point2d tried =
                centre + cv::Point2d(cv::Point(i % (2 * steps + 1) - steps, i / (2 * steps + 1) - steps)) * step;
            const double score =
                ridge_score(picture, tried) - options_.cost_of_reach * cv::norm(tried - expected) / reach;
            if (score > most) best = tried;
            most = std::max(most, score);
        }
    }
    return ridge_score(picture, best) > options_.least_ridge_share * marked_ridge_score_
               ? std::optional{centred(picture, centred(picture, best))}
               : std::nullopt;
}

/// Centres the shape on the meter, by least squares over its cross-sections. An arc that is read a pixel to one side
/// would be a pixel longer.
cv::Point2d MeterProbe::centred(const Picture& picture, cv::Point2d shift) const {
    constexpr int kSamples = 10;  // Each side.
    cv::Matx22d normal = cv::Matx22d::eye() * options_.centring_damping;
    cv::Vec2d right_side;
    for (const auto& [on, left, right] : sections_) {
        const cv::Point2d across = (left - on) / cv::norm(left - on);
        const cv::Vec3f own = colour_at(picture, on + shift);
        // The half-way point of each of its two edges. A dark outline is passed too, the same on both.
        std::array<double, 2> reaches{};
        double weight = INFINITY;
        for (size_t side = 0; side < 2; ++side) {
            const cv::Point2d outwards = (side == 0 ? left : right) - on;
            const cv::Vec3f beside = colour_at(picture, on + outwards + shift);
            const double squared = (own - beside).dot(own - beside) + 1;
            weight = std::min(weight, squared);
            for (int i = 0; i < kSamples; ++i)
                reaches.at(side) +=
                    std::clamp((colour_at(picture, on + outwards * ((i + 0.5) / kSamples) + shift) - beside)
                                       .dot(own - beside) /
                                   squared,
                               0.0, 1.0) *
                    cv::norm(outwards) / kSamples;
        }
        weight = std::min(weight, std::pow(options_.most_centring_contrast, 2));
        normal += cv::Vec2d(across) * cv::Vec2d(across).t() * weight;
        right_side += cv::Vec2d(across) * (weight * (reaches[0] - reaches[1]) / 2);
    }
    return shift + cv::Point2d(normal.solve(right_side, cv::DECOMP_LU));
}

std::optional<FilledSpan> MeterProbe::filled_span(const Picture& picture, cv::Point2d shift, int end) const {
    const MeterShape& shape = *shape_;
    const int margin = cvCeil((options_.end_margin + (shape.to - shape.from) / options_.length_per_margin) / kStep);
    std::vector<cv::Vec3f> profile;
    for (int i = -margin; i * kStep <= shape.to - shape.from + margin * kStep; ++i) {
        const double along = end == 0 ? shape.from + i * kStep : shape.to - i * kStep;
        cv::Vec3f sum;
        for (const double across : {-options_.side_sample_share, 0.0, options_.side_sample_share})
            sum += colour_at(picture, shape.at(along, across * shape.half_width) + shift);
        profile.push_back(sum / 3);
    }
    // The fill's colour now is the most vivid one just inside this end.
    constexpr int kSample = 4;  // Steps that are averaged.
    int start = margin + kSample;
    for (int i = start; i < 2 * margin; ++i) {
        if (vividness(mean_of(profile, i, i + kSample), options_) >
            vividness(mean_of(profile, start, start + kSample), options_) + options_.vividness_margin)
            start = i;
    }
    const cv::Vec3f fill = mean_of(profile, start, start + kSample);
    if (vividness(fill, options_) < options_.least_vividness * vividness(marked_colour_, options_)) return FilledSpan{};
    // Over a world of the fill's colour the fixed end does not show, and is where the shape has it.
    const double fixed = edge_from(profile, start + 1, -1, fill, options_).value_or(margin - 0.5 / kStep);
    const std::optional<double> moving = edge_from(profile, start + 1, 1, fill, options_);
    return moving ? std::optional{FilledSpan{(fixed - margin) * kStep, (*moving - fixed) * kStep}} : std::nullopt;
}

std::optional<cv::Point2d> MeterProbe::follow(const Picture& picture, int frame) const {
    std::optional<cv::Point2d> found = find(picture, shift_ + speed_, length_ * options_.reach);
    const double score = found ? ridge_score(picture, *found) : 0;
    if (score > options_.sure_ridge_share * marked_ridge_score_ || frame % options_.frames_between_wide_searches != 0)
        return found;
    // A weak match may be a tree or a limb that it has slipped on to. It is looked for further off: round its last
    // place, and by turns round its mark, to which a meter that follows the body comes back.
    const bool is_at_the_mark = frame / options_.frames_between_wide_searches % 2 == 1;
    const double reach = found || is_at_the_mark ? options_.most_reach : options_.reach * (2 + lost_frames_);
    const std::optional<cv::Point2d> other =
        find(picture, is_at_the_mark ? cv::Point2d() : shift_, length_ * std::min(reach, options_.most_reach));
    return other && ridge_score(picture, *other) > score + options_.cost_of_reach ? other : found;
}

void MeterProbe::watch(VideoReader& video) {
    if (!shape_) return;
    if (video.index() == mark_.mark.frame) {
        shift_ = speed_ = {};
        lost_frames_ = 0;
    }
    const Picture picture = whole(video);
    const std::optional<cv::Point2d> found = follow(picture, video.index());
    speed_ = found && lost_frames_ == 0 && cv::norm(*found - shift_ - speed_) < 2 * length_ * options_.reach
                 ? (speed_ + *found - shift_) / 2
                 : cv::Point2d();
    lost_frames_ = found ? 0 : lost_frames_ + 1;
    shift_ = found.value_or(shift_);
    seen_.push_back({shift_});
    if (!found) return;
    for (size_t end = 0; end < 2; ++end) {
        const std::optional<FilledSpan> span = filled_span(picture, shift_, static_cast<int>(end));
        if (!span) continue;
        seen_.back().lengths.at(end) = span->length;
        // With no fill to show where it starts, the meter may have been found anywhere along itself.
        if (span->length > 0) surveys_[end].add(picture, shift_, *span);
    }
}

std::string MeterProbe::contradiction(const TrackSurvey& survey) const {
    if (const auto look = survey.track_look();
        look && cv::norm(marked_contrast_ - *look) < options_.track_colour_share * cv::norm(*look))
        return fmt::format(
            "on frame {} the meter has too little \"fill\" to be told from its track; mark it on a frame where it is "
            "full",
            mark_.mark.frame);
    const double filled = length_ * mark_.fill.value_or(1);
    const std::optional<double> track = survey.track_length();
    // Over a world of its own colour, a part of the fill shows no line. If it is in its box, it is believed.
    const double seen =
        track ? std::max(*track, is_in_its_box_ ? filled : 0) : std::max(survey.longest_fill(), length_);
    if (std::abs(seen - length_) > options_.most_length_error * length_ + options_.edge_error) {
        return fmt::format(
            "on frame {} the meter's \"fill\" is {} {}, not {}; mark it on a frame where it is full, or give its exact "
            "\"fill\"",
            mark_.mark.frame, track ? "about" : "at most", number_text(filled / seen, 2),
            number_text(mark_.fill.value_or(1), 2));
    }
    // With no track to go by, a loose box and a part-drained meter look alike.
    const Box& box = mark_.mark.box;
    if (!track && !mark_.fill && survey.has_drained() &&
        length_ < options_.least_share_of_box * std::max(box.width, box.height))
        return fmt::format(
            "on frame {} the meter does not fill its box; give its \"fill\" there, which is 1 if it is full",
            mark_.mark.frame);
    return "";
}

MeterSeries MeterProbe::finish() const {
    if (!shape_)
        return {
            "there is no arc or bar of one colour in the meter's box; mark it on a frame where it shows, and give its "
            "\"fill\" there"};
    std::array<double, 2> sums{};
    for (const Seen& seen : seen_) {
        for (size_t end = 0; end < 2; ++end) sums.at(end) += seen.lengths.at(end).value_or(0);
    }
    const size_t fixed_end = sums[1] > sums[0] ? 1 : 0;
    if (std::string why = contradiction(surveys_[fixed_end]); !why.empty()) return {why};
    MeterSeries series{.length = length_, .length_error = options_.length_sigma};
    for (const Seen& seen : seen_) {
        const std::optional<double>& filled = seen.lengths.at(fixed_end);
        series.frames.push_back({.shift = {seen.shift.x, seen.shift.y}});
        if (filled && *filled < options_.overfull * length_)
            series.frames.back().fill = static_cast<float>(*filled / length_);
    }
    return series;
}

}  // namespace framewise
