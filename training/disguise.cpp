#include "training/disguise.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "extract/stop/change_probe.h"
#include "extract/video/video_reader.h"
#include "training/capture.h"
#include "training/degrade.h"

namespace framewise::training {
namespace {

constexpr int kPieceFrames = 72;
/// The pictures are kept this much larger than the model's, to zoom into.
constexpr double kSpareSize = 1.5;

/// The recording's grids, in the order in which a piece plays them. Stops may be cut short, or drawn out by going to
/// and fro in them.
std::vector<int> random_order(const Example& plain, Dice& dice) {
    const std::vector<KnownStop>& stops = plain.views.front().stops;
    const float stretching = dice.odds(0.5) ? dice.scale(0.5, 2.2) : 1;
    std::vector<int> order;
    for (int grid = std::max(dice.whole(-20, plain.frames() - kPieceFrames + 20), 0); grid < plain.frames(); ++grid) {
        const auto stop = std::ranges::find(stops, grid, [](const KnownStop& each) { return each.frames.start; });
        const int length = stop == stops.end() ? 0 : stop->frames.end - grid;
        if (length < 3) {
            order.push_back(grid);
            continue;
        }
        const int wanted =
            std::max(cvRound(static_cast<float>(length) * stretching * (stretching == 1 ? 1 : dice.real(0.8, 1.2))), 2);
        for (int i = 0; i < wanted; ++i) {
            const int scaled = cvRound(1.0 * i * (length - 1) / (wanted - 1));
            const bool goes_back = i > 0 && i + 1 < wanted && grid + scaled == order.back() && scaled > 0;
            order.push_back(grid + scaled - int{goes_back});
        }
        grid += length - 1;
    }
    return order;
}

/// One piece's colours.
class Recolouring {
public:
    explicit Recolouring(Dice& dice) : levels_(1, 256), turn_(dice.real(0, 7)), vividness_(dice.scale(0.4, 1.5)) {
        const double gamma = dice.scale(0.6, 1.7);
        const double contrast = dice.real(0.55, 1.15);
        const double black = dice.real(-10, 40);
        for (int level = 0; level < 256; ++level)
            levels_(level) = cv::saturate_cast<uchar>(black + contrast * 255 * std::pow(level / 255.0, gamma));
    }

    [[nodiscard]] Picture of(const Picture& picture) const {
        const double same = vividness_ * std::cos(turn_);
        const double other = vividness_ * std::sin(turn_);
        Picture changed;
        cv::LUT(picture.y, levels_, changed.y);
        cv::addWeighted(picture.u, same, picture.v, other, 128 * (1 - same - other), changed.u);
        cv::addWeighted(picture.v, same, picture.u, -other, 128 * (1 - same + other), changed.v);
        return changed;
    }

private:
    cv::Mat1b levels_;
    double turn_;
    double vividness_;
};

/// A second camera, which looks at the recording: it zooms, pans and shakes.
class Reframing {
public:
    Reframing(cv::Size source, cv::Point2d subject, Dice& dice) : dice_(&dice) {
        const double zoom = dice.scale(0.62, 1.45) / kSpareSize;
        scale_ = {zoom * dice.scale(0.87, 1.15), zoom};
        // At least this share of the picture stays, so that the fight does even where the tracker strays.
        constexpr double kLeastShare = 0.68;
        const auto side = [&](int pixels, double scale, int usual) {
            return 16 * cvRound(std::clamp(1.0 * usual, kLeastShare * pixels * scale, pixels * scale) / 16);
        };
        size = {side(source.width, scale_.x, 288), side(source.height, scale_.y, 176)};
        corner_ = {std::clamp(subject.x * scale_.x - size.width / 2.0, 0.0,
                              std::max(source.width * scale_.x - size.width, 0.0)),
                   std::clamp(subject.y * scale_.y - size.height / 2.0, 0.0,
                              std::max(source.height * scale_.y - size.height, 0.0))};
        pan_ = dice.maybe(0.2, cv::Point2d{dice.normal(0.15), dice.normal(0.05)});
        quake_ = dice.maybe(0.3, dice.scale(0.5, 4));
        is_kicked_by_hits_ = dice.odds(0.7);
    }

    /// Moves on by a frame.
    void advance(bool is_a_hit) {
        corner_ += pan_;
        shaking_ = (is_a_hit && is_kicked_by_hits_) || dice_->odds(0.01) ? quake_ : shaking_ * 0.8;
        jolt_ = shaking_ > 0.2 ? cv::Point2d{dice_->normal(shaking_), dice_->normal(shaking_)} : cv::Point2d();
    }

    [[nodiscard]] Picture of(const Picture& picture) const {
        const auto warp = [&](const cv::Mat& plane, int step) {
            const cv::Point2d shift = -(corner_ + jolt_) / step;
            cv::Mat warped;
            cv::warpAffine(plane, warped, cv::Matx23d(scale_.x, 0, shift.x, 0, scale_.y, shift.y), size / step,
                           cv::INTER_LINEAR, cv::BORDER_REPLICATE);
            return warped;
        };
        return {warp(picture.y, 1), warp(picture.u, 2), warp(picture.v, 2)};
    }

    /// From the source's pixels to the piece's cells.
    [[nodiscard]] Box of(const Box& box) const {
        return {(box.x * scale_.x - corner_.x) / kCellPixels, (box.y * scale_.y - corner_.y) / kCellPixels,
                box.width * scale_.x / kCellPixels, box.height * scale_.y / kCellPixels};
    }

    cv::Size size;

private:
    Dice* dice_;
    cv::Point2d scale_;
    cv::Point2d corner_;
    cv::Point2d pan_;
    cv::Point2d jolt_;
    double quake_ = 0;
    double shaking_ = 0;
    bool is_kicked_by_hits_ = false;
};

std::vector<bool> held_in(const KnownView& view, const std::vector<int>& order) {
    std::vector<bool> is_held;
    for (const int grid : order) {
        is_held.push_back(std::ranges::any_of(
            view.stops, [&](const KnownStop& stop) { return stop.frames.start <= grid && grid < stop.frames.end; }));
    }
    return is_held;
}

Example disguised_piece(const Example& plain, const std::vector<Picture>& source, double slower, Dice& dice) {
    const std::vector<int> order = random_order(plain, dice);
    std::vector<int> capture = random_capture(kPieceFrames, slower, dice);
    std::erase_if(capture, [&](int tick) { return tick >= std::ssize(order); });
    const auto grid_at = [&](int tick) { return static_cast<size_t>(order[static_cast<size_t>(tick)]); };
    const double cell = 1.0 * source.front().y.rows / plain.grids.front().rows;
    const auto box_at = [&](int tick) {
        const Box box = plain.views[1].boxes[grid_at(tick)];
        return Box{box.x * cell, box.y * cell, box.width * cell, box.height * cell};
    };
    const Box middle = box_at(capture[capture.size() / 2]);
    Reframing reframing(source.front().y.size(), {middle.x + middle.width / 2, middle.y + middle.height / 2}, dice);
    const Recolouring recolouring(dice);

    Example piece{{}, std::vector<KnownView>(2)};
    for (size_t view = 0; view < piece.views.size(); ++view) {
        for (const Stretch frames : held_frames(held_in(plain.views[view], order), capture))
            piece.views[view].stops.push_back({frames});
    }
    std::vector<Picture> pictures;
    for (size_t frame = 0; frame < capture.size(); ++frame) {
        if (frame > 0 && capture[frame] == capture[frame - 1]) {
            pictures.push_back(pictures.back());
        } else {
            const auto starts_next = [&](const KnownStop& stop) {
                return stop.frames.start == std::ssize(pictures) + 1;
            };
            reframing.advance(std::ranges::any_of(piece.views[0].stops, starts_next));
            pictures.push_back(recolouring.of(reframing.of(source[grid_at(capture[frame])])));
        }
        piece.views[1].boxes.push_back(reframing.of(box_at(capture[frame])));
    }
    degrade(pictures, dice);
    ChangeProbe probe;
    for (const Picture& picture : pictures) piece.grids.push_back(probe.watch(picture));
    return piece;
}

}  // namespace

void disguise(const CorpusCase& known, const TrainingTake& plain, int count,
              const std::function<void(int, Example)>& take) {
    VideoReader reader(known.video);
    std::vector<Picture> source;
    for (const int frame : plain.frames) {
        while (reader.next() && reader.index() < frame) {
        }
        source.push_back(reader.picture(grid_picture_size(reader.size(), kSpareSize)));
    }
    const bool is_full_rate = static_cast<double>(plain.frames.size()) > 45 * plain.world.back().seconds;
    Dice dice(std::stoull(sha256_of_text(known.name).substr(0, 8), nullptr, 16));
    for (int number = 0; number < count; ++number)
        take(number, disguised_piece(plain.example, source, is_full_rate ? 0.25 : 0, dice));
}

}  // namespace framewise::training
