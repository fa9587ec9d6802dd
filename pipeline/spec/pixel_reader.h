#pragma once

#include "pipeline/spec/layers.h"

namespace framewise {

/// Reads boxes and points, and scales those of a file that gives the size of its `picture` to the size of the video.
class PixelReader {
public:
    PixelReader(const SpecLayers& layers, const Path& video) : layers_(layers), video_(video) {}

    [[nodiscard]] Box box(const JsonView& json);
    [[nodiscard]] Pixel point(const JsonView& json);
    /// An object's `frame` and `box`.
    [[nodiscard]] Mark mark(const JsonView& json);

private:
    double scale_for(const JsonView& json);

    const SpecLayers& layers_;
    const Path& video_;
    std::optional<Box> whole_;
};

/// The scene, the landmarks and the rest that the motion pass needs. The scene's file is added to `spec.files`.
void read_world(const SpecLayers& layers, PixelReader& pixels, Spec& spec);

}  // namespace framewise
