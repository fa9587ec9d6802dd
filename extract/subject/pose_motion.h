// How much the subject's pose changed between two frames. Corners on the body are tracked back one frame by optical
// flow, and a similarity transform is fitted to them: that is the camera's pan, zoom and shake, and any slide of a
// frozen body. What moves in the pose is the residuals of that fit.
#pragma once

#include "core/signals/motion_series.h"
#include "extract/subject/subject_tracker.h"

namespace framewise {

/// Lengths are in working pixels, and levels are of 255.
struct PoseMotionOptions {
    /// The strongest corners that are tracked. More cost time, and move the mean little.
    size_t most_points = 80;
    /// With fewer corners the fit would leave no residual to measure.
    size_t least_points = 4;
    /// Levels a pixel. A sharper corner is no surer, and would crowd out the rest.
    float sharp_enough = 6;
    /// A corner with under this share of the best one's weight is dropped, since its flow is noise.
    float faint_corner_share = 0.15F;
    /// Levels added to the local contrast before dividing by it, so that a flat area's noise is not raised.
    float faint_contrast = 4;
    /// Lucas-Kanade iterations at each level. A small step needs few.
    int flow_iterations = 10;
    /// Pixels of change at which those stop: under the finest motion.
    double flow_tolerance = 0.01;
    /// Pixels. Below this, compression noise is all there is.
    float finest_motion = 0.03F;
    /// Pixels. Beyond this, a point is simply somewhere else.
    float coarsest_motion = 6;
    /// Radians, or a share of the size, in one frame. A camera stays under it, and a swinging body does not.
    float most_turn_or_zoom = 0.012F;
    /// Rounds of reweighting. The fit starts from the median, so it needs few.
    int fit_rounds = 3;
    /// The quantile of the residuals that sets the robust loss's scale. Under a half allows for an effect over most of
    /// the body.
    float scale_quantile = 0.4F;
    /// Pixels added to that scale, so that a perfect fit still has one.
    float least_scale = 0.02F;
    /// Pixels up to which a patch's difference grows with its shift. Beyond, it has moved off itself.
    float linear_range = 0.5F;
    /// In the subject's heights: the ellipse that its limbs can reach.
    double body_half_height = 0.58;
    /// The same across, in its widths.
    double body_half_width = 0.6;
    /// A pixel's weight is this,
    double fade_start = 2;
    /// less this times its squared radius in that ellipse, so that the rim counts for half.
    double fade_rate = 1.5;
    /// The weight under which a pixel is not the body's, and is cropped away.
    double faint_weight = 0.15;
    /// Half-size pixels kept round the body, so that a limb has somewhere to have come from.
    int room = 7;
};

/// Fills in `pose_motion`. It stays 0 where the subject shows too little detail to follow.
void measure_pose_motion(const WorkingFrame& now, const WorkingFrame& before, const Detection& subject,
                         SubjectChange& change, const PoseMotionOptions& options = {});

}  // namespace framewise
