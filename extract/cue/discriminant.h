// A linear discriminant between a cue's two looks. It weights each number of a look by how much the two differ in it,
// over how much it varies within them, and so gives any frame a level from 0 to 1.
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

/// A feature is one number of a look, in levels of 255.
struct DiscriminantOptions {
    /// Looks in an average, evenly spaced. More cost time, and the world is already wiped out.
    size_t most_averaged = 32;
    /// Squared levels of compression noise, added to each feature's variance.
    float noise_variance = 16;
    /// Scales the fainter look's variance, which is mostly the world's and not the element's.
    float faint_variance_share = 0.25F;
    /// Levels by which a feature must differ between the looks to be used.
    float least_span = 2;
    /// The best features that are kept, which bounds the cost of each frame.
    size_t most_features = 400;
    /// How far a feature may read beyond 0 or 1. An effect behind the element can push it any distance.
    float overshoot = 0.25F;
    /// The least distance between the two clusters of levels. Nearer ones are one look.
    double least_gap = 0.2;
    /// Rounds of two-medians clustering, which in one dimension settles at once.
    int clustering_rounds = 3;
    /// A frame is averaged into a look if its level is within this of it. Those between are fades.
    float cluster_reach = 0.35F;
};

[[nodiscard]] MeanLook average(const std::vector<const cv::Mat*>& looks, const DiscriminantOptions& options = {});

/// Measures how far a look is from one, `zero`, to another, `one`.
class Discriminant {
public:
    /// By edges, it reads how strongly the edges that only `one` has show, which the world behind hardly changes.
    /// Otherwise it reads the colours, for an element that has no edges.
    Discriminant(MeanLook from, MeanLook to, bool of_edges, const LookLayout& layout,
                 const DiscriminantOptions& options = {});

    /// Clusters these looks' levels into two, and makes those 0 and 1. False if there is only one cluster.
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
    struct Feature {
        int at = 0;
        float zero = 0;
        float scale = 0;
        float weight = 0;
        int brightness_at = 0;
    };
    std::vector<Feature> features_;
    double low_ = 0;
    double high_ = 1;
    DiscriminantOptions options_;
};

/// Clusters the looks by a rough discriminant, and makes a calibrated one from the two clusters' averages.
[[nodiscard]] std::optional<Discriminant> refined(Discriminant rough, const std::vector<KeptLook>& looks,
                                                  const LookLayout& layout, const DiscriminantOptions& options = {});

}  // namespace framewise
