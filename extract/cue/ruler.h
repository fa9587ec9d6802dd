#pragma once

#include <optional>
#include <vector>

#include "extract/cue/cue_probe.h"

namespace framewise {

/// The average of many looks, in floats. A world that moves leaves nothing in it.
struct MeanLook {
    cv::Mat mean;
    cv::Mat variance;
};

[[nodiscard]] MeanLook average(const std::vector<const cv::Mat*>& looks);

/// Measures how far a look is from one, `zero`, to another, `one`.
class Ruler {
public:
    /// By edges, it reads how strongly the edges that only `one` has show, which the world behind hardly changes.
    /// Otherwise it reads the colours, for an element that has no edges.
    Ruler(MeanLook from, MeanLook to, bool of_edges, const LookLayout& layout);

    /// Reads these looks, and sets 0 and 1 on the two values that they gather round. False if they do on only one.
    bool calibrate(const std::vector<KeptLook>& looks);

    [[nodiscard]] float level(const cv::Mat& look) const;
    /// The same by the edges' plain contrast, which is linear in the element's opacity.
    [[nodiscard]] float shade(const cv::Mat& look) const;

    /// The share of `one`'s edges that is gone at `zero`.
    [[nodiscard]] double drop() const { return 1 - low_ / high_; }

    MeanLook zero;
    MeanLook one;
    bool by_edges;
    std::vector<float> levels;  ///< Of the looks that it was calibrated on.

private:
    struct Mark {
        int at = 0;
        float zero = 0;
        float scale = 0;
        float weight = 0;
        int brightness_at = 0;
    };
    std::vector<Mark> marks_;
    double low_ = 0;
    double high_ = 1;
};

/// Sorts the looks by a rough ruler, and makes a calibrated one from the averages of the two kinds.
[[nodiscard]] std::optional<Ruler> refined(Ruler rough, const std::vector<KeptLook>& looks, const LookLayout& layout);

}  // namespace framewise
