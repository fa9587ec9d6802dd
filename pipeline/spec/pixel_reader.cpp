#include "pipeline/spec/pixel_reader.h"

#include <cmath>

#include <fmt/core.h>

#include "extract/recording_pass.h"

namespace framewise {
namespace {

constexpr double kFarthestPixel = 1e6;

}  // namespace

Box PixelReader::box(const JsonView& json) {
    const std::vector<JsonView> box = exactly(4, json, "[x, y, width, height]");
    const double scale = scale_for(json);
    return {scale * box[0].number_between(-kFarthestPixel, kFarthestPixel),
            scale * box[1].number_between(-kFarthestPixel, kFarthestPixel),
            scale * box[2].number_between(1, kFarthestPixel), scale * box[3].number_between(1, kFarthestPixel)};
}

Pixel PixelReader::point(const JsonView& json) {
    const std::vector<JsonView> point = exactly(2, json, "[x, y]");
    const double scale = scale_for(json);
    return {scale * (point[0].number_between(-kFarthestPixel, kFarthestPixel) + 0.5) - 0.5,
            scale * (point[1].number_between(-kFarthestPixel, kFarthestPixel) + 0.5) - 0.5};
}

Mark PixelReader::mark(const JsonView& json) {
    return {json.find("frame") ? json.at("frame").integer_from(0) : 0, box(json.at("box"))};
}

double PixelReader::scale_for(const JsonView& json) {
    constexpr double kSameShape = 0.01;
    const std::optional<JsonView> picture = layers_.picture_of(json);
    if (!picture) return 1;
    const std::vector<JsonView> sides = exactly(2, *picture, "[width, height]");
    const double width = sides[0].number_between(1, kFarthestPixel);
    const double height = sides[1].number_between(1, kFarthestPixel);
    if (video_.empty()) return 1;
    if (!whole_) whole_ = read_picture_box(video_);
    if (std::abs(whole_->width / whole_->height * height / width - 1) > kSameShape) {
        throw Error(video_.string(),
                    fmt::format("its picture is {}x{}, which is not the shape of the {}x{} that {} was made for; "
                                "give it boxes of its own",
                                whole_->width, whole_->height, width, height, json.file().string()));
    }
    return whole_->width / width;
}

}  // namespace framewise
