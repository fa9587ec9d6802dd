#pragma once

#include "pipeline/spec/layers.h"

namespace framewise {

/// Reads boxes and points, and scales those of a file that gives the size of its `picture` to the size of the video.
class PixelReader {
public:
    PixelReader(const SpecLayers& layers, const Path& video) : layers_(layers), video_(video) {}

    [[nodiscard]] Box box(const KeyedJson& json);
    [[nodiscard]] Pixel point(const KeyedJson& json);
    /// An object's `frame` and `box`.
    [[nodiscard]] Mark mark(const KeyedJson& json);

private:
    double scale_for(const JsonView& json);

    const SpecLayers& layers_;
    const Path& video_;
    std::optional<Box> whole_;
};

/// The scene, the landmarks and the rest that the motion pass needs.
void read_world(const SpecLayers& layers, PixelReader& pixels, Spec& spec);

}  // namespace framewise
