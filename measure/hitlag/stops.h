// Reads stops out of the model's odds. It judges each frame alone, so its answers are first made to agree: every way of
// cutting the recording into held and moving stretches is weighed, and a stop's chance is the share of ways that have
// it.
#pragma once

#include <vector>

#include "core/signals/stop_series.h"

namespace framewise {

struct StopOptions {
    /// Times the log-odds of a stop's two ends.
    double end_weight = 1;
    /// The same for each held frame's. Under 1, since they repeat one another.
    double held_weight = 0.25;
    /// Added to the log-odds of each stop.
    double bias = 3;
    /// Samples. A longer stop is less likely,
    double usual_length = 8;
    /// by this power of its length.
    double length_cost = 1;
    /// A stop is offered from this chance that there is one, whatever its ends. Less would fill the queue.
    double least_presence = 0.25;
    /// And from this confidence.
    double least_confidence = 0.05;
    /// The chance under which a frame is not tried as an end.
    double least_end = 0.003;
    /// Of the model's samples. Over 2 s at 60 a second.
    int longest = 150;
    /// A stop with this chance of its ends is not taken for the beginning of a much longer one.
    double clear_stop = 0.7;
    /// An actor's odds are this share its own, and the rest the fight's, which a tracker that strays cannot spoil.
    float own_share = 0.5F;
    /// An actor shares the fight's stop unless its own chance of being held then is under this share of the fight's.
    double not_its_own = 0.1;
};

struct Stop {
    Stretch frames;
    int samples = 0;
    double exact = 0;     ///< The chance of just these ends,
    double near = 0;      ///< of ends within a frame of them,
    double presence = 0;  ///< and of any stop here.
    double start_chance = 0;
    double end_chance = 0;
    double confidence = 0;  ///< The calibrated chance that it is right.
    Freeze freeze = Freeze::Actors;
    bool has_spark = false;
    bool has_shake = false;
    Box place{};
};

/// What `Calibration` weighs.
[[nodiscard]] Calibration calibration_terms(const Stop& stop);
[[nodiscard]] double confidence_of(const Stop& stop, const Calibration& calibration);

/// In order. View 0 is the fight as a whole, and the others are the actors that were followed.
[[nodiscard]] std::vector<Stop> find_stops(const StopSeries& series, size_t view, const StopOptions& options = {});

}  // namespace framewise
