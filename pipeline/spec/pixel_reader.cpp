#include "pipeline/spec/pixel_reader.h"

#include <cmath>

#include <fmt/core.h>

#include "extract/recording_pass.h"

namespace framewise {

Box PixelReader::box(const KeyedJson& json) {
    const std::vector<KeyedJson> box = json.items();
    const double scale = scale_for(json);
    return {scale * box[0].number(), scale * box[1].number(), scale * box[2].number(), scale * box[3].number()};
}

Pixel PixelReader::point(const KeyedJson& json) {
    const std::vector<KeyedJson> point = json.items();
    const double scale = scale_for(json);
    // Points count from the centre of the first pixel, and the picture scales about its corner.
    return {scale * (point[0].number() + 0.5) - 0.5, scale * (point[1].number() + 0.5) - 0.5};
}

Mark PixelReader::mark(const KeyedJson& json) {
    return {json.at("frame").integer(), box(json.at("box"))};
}

double PixelReader::scale_for(const JsonView& json) {
    constexpr double kSameShape = 0.01;  // The share by which aspect ratios may differ, since sizes are rounded.
    const std::optional<KeyedJson> picture = layers_.picture_of(json);
    if (!picture) return 1;
    const std::vector<KeyedJson> sides = picture->items();
    const double width = sides[0].number();
    const double height = sides[1].number();
    if (video_.empty()) return 1;
    if (!whole_) whole_ = read_picture_box(video_);
    if (std::abs(whole_->width / whole_->height * height / width - 1) > kSameShape) {
        throw Error(video_.generic_string(),
                    fmt::format("its picture is {}x{}, which is not the shape of the {}x{} that {} was made for; "
                                "give it boxes of its own",
                                whole_->width, whole_->height, width, height, json.file().generic_string()));
    }
    return whole_->width / width;
}

}  // namespace framewise
