// Reads what an action costs off a meter: a rate, a one-off cost or even strokes, or how the meter refills.
#pragma once

#include "core/signals/body_series.h"
#include "measure/motion/actions.h"

namespace framewise {

/// A pixel is what one pixel of the meter holds, and a sigma is the noise of one sample.
struct MeterFigureOptions {
    /// A frame whose fill differs by this share from the median round it is misread.
    double spike_share = 0.03;
    /// Frames either way that this median is of.
    size_t spike_frames = 5;
    /// The meter must show on this many frames to be read.
    size_t least_samples = 8;
    /// Pixels that a lump or a ramp must change it by. One may be rounding.
    double least_change_pixels = 2;
    /// Sigmas that a lump must be too, since every frame is a chance of a false one.
    double least_lump_sigmas = 8;
    /// The same for a ramp.
    double least_ramp_sigmas = 6;
    /// Pixels under which it is empty, and no longer drains.
    double rate_empty_pixels = 3;
    /// Pixels under which a lump may have been cut short by it.
    double empty_pixels = 2;
    /// The share over which it was full before it hid.
    double full_share = 0.95;
    /// A level that is read over many frames is good to this share of a pixel.
    double level_error_share = 1.0 / 3;
    /// A rate whose interval is over this share of it is refused.
    double most_error_share = 0.25;
    /// Seconds. A meter that first shows later than this into the frames was hidden.
    double appearing_seconds = 0.1;
    /// Seconds: a few frames, which is enough for a median, and for a lump to be drawn.
    double brief_seconds = 0.05;
    /// Seconds that a level is read over, where there is room.
    double level_seconds = 0.1;
    /// The share of the frames at each end whose levels bound the drain of a meter that holds still.
    double end_share = 0.25;
    /// Lumps are strokes if they make up this share of the drain,
    double stroke_share = 0.7;
    /// and their longest gap is under this many times their shortest.
    double stroke_evenness = 1.4;
    /// Pixels above the refill's line, going back, at which the wait before it is reached.
    double off_ramp_pixels = 4;
    /// Seconds that the level of that wait is read over.
    double wait_level_seconds = 0.15;
    /// Pixels above that level at which the last cost is reached.
    double cost_pixels = 3;
    /// Seconds. A shorter wait cannot be told from the turn between drain and refill.
    double shortest_wait = 0.2;
    /// Seconds of the last cost that a line is fitted to, to find its end.
    double cost_seconds = 0.6;
    /// A delay is given only if it is this many times its own error.
    double least_delay_errors = 2;
};

/// The meter against time, in its own units, on the frames where it could be read.
[[nodiscard]] std::vector<Sample> meter_samples(const MeterSeries& meter, double full,
                                                const std::vector<double>& seconds,
                                                const MeterFigureOptions& options = {});

/// What the action costs from frame `first` to frame `last`, or how the meter refills.
[[nodiscard]] Figures read_meter(const FilmedAction& action, int first, int last, const MeterSeries& meter, double full,
                                 const std::vector<double>& seconds, const MeterFigureOptions& options = {});

}  // namespace framewise
