#pragma once

#include "extract/clip/curve.h"
#include "extract/clip/fbx/fbx_objects.h"

namespace framewise {

/// Keys no further apart than this, in seconds, were baked a frame at a time.
constexpr double kMostBakedStep = 1.0 / 14;

struct FbxKeys {
    Curve curve;
    /// Between keys that lie far apart, it rests on tangents that the file leaves to its reader to work out.
    bool is_approximate = false;
};

/// One AnimationCurve object. Throws a `FileFault`.
[[nodiscard]] FbxKeys read_fbx_curve(const FbxObjects& objects, const FbxRecord& record);

}  // namespace framewise
