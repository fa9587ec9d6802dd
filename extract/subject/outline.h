// Reduces the subject's mask to the few points that place it in the world: its top, its chest, its middle and its
// lowest part. `scale` is from the picture's pixels to the detection's.
#pragma once

#include "core/signals/body_series.h"
#include "extract/subject/subject_tracker.h"

namespace framewise {

struct OutlineOptions {
    /// The share of the body's area that is above its waist.
    double waist_share = 0.5;
    /// The share that is above its lowest part. The rest may be shadow or stray pixels.
    double bottom_share = 0.98;
    /// The share that is above the top of its head, likewise.
    double top_share = 0.03;
    /// In its height squared: less than a head above water is not seen.
    double least_area = 0.004;
    /// Pixels a side over which the mask's density is taken, to tell a body from specks.
    int speck_window = 5;
    /// A pixel's weight is that density times this,
    double speck_gain = 4;
    /// less this: none under 15%, and full from 40%.
    double speck_offset = 0.6;
    /// A column's weight is this,
    double side_fade_start = 3;
    /// less this for each body's width from the centre: full within a third, and none beyond a half.
    double side_fade_rate = 6;
    /// Points on the upper body whose flow is measured. More cost time, and move the median little.
    size_t most_points = 60;
    /// Those are where the blurred mask has this share of its peak, so that they are away from the outline.
    double inner_share = 0.65;
};

/// By where the bulk of the subject's colours lies, so that a swinging arm or a stray patch moves it little.
[[nodiscard]] Outline outline_of(const Detection& subject, double scale, const OutlineOptions& options = {});

/// Points well inside its head and chest, which move with the body as its limbs do not.
[[nodiscard]] std::vector<Pixel> upper_body_points(const Detection& subject, double scale,
                                                   const OutlineOptions& options = {});

}  // namespace framewise
