// The probe for hitlag: it shrinks each frame, measures how its cells changed, and shows that to the model.
#pragma once

#include <optional>

#include "extract/stop/change_probe.h"
#include "extract/stop/odds_reader.h"
#include "extract/stop/stop_request.h"

namespace framewise {

struct StopProbeOptions {
    /// Pixels of the shrunken picture. Where a marked actor would be shorter, the picture is shrunk less.
    double least_actor = 22;
    /// But it is never more than this many times the usual size each way, since the time goes with its area.
    double most_enlargement = 2;
    /// A repeat is shown to the model if it comes this share of a frame before the next tick, or later.
    double early_step_share = 0.25;
};

class StopProbe {
public:
    StopProbe(const StopRequest& request, cv::Size video, const std::vector<Mark>& actors,
              const StopProbeOptions& options = {});

    /// What `watch` needs each picture scaled to.
    [[nodiscard]] cv::Size size() const { return size_; }
    /// `boxes` are the actors', in the video's pixels.
    void watch(int frame, const Picture& picture, const WorldChange& world, std::vector<Box> boxes);

    /// Empty where there is no model.
    [[nodiscard]] StopSeries finish();

    KeptGrids kept;

private:
    StopRequest request_;
    cv::Size size_;
    cv::Point2d cell_;  ///< Its sides, in the video's pixels.
    ChangeProbe changes_;
    std::optional<OddsReader> odds_;
    double last_seconds_ = 0;
    double shown_seconds_ = 0;
    StopProbeOptions options_;
};

}  // namespace framewise
