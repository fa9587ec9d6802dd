// Gives each frame its time. Timestamps nearly always say it outright, but a recorder can repeat or misplace one, a
// clock can be reset, and a GIF rounds them all to hundredths of a second.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace framewise {

/// Stands for a timestamp that a frame lacks. It is libav's value too.
constexpr int64_t kNoStamp = std::numeric_limits<int64_t>::min();

struct ClockOptions {
    double time_base = 1;  ///< Seconds to a unit of the timestamps.
    /// Seconds from one frame to the next where the timestamps give no rate at all.
    double default_step = 1.0 / 60;
    /// The container lets its clock start anew anywhere, as MPEG's streams do, so a long jump need not be time.
    bool may_jump = false;
};

/// A frame whose time since the one before is not known.
struct ClockBreak {
    int frame = 0;
    double unsure_seconds = 0;  ///< How much of the time that it was given may not have passed.
};

struct FrameTimes {
    std::vector<double> seconds{};  ///< From the first frame, and always rising.
    std::vector<int> mended{};      ///< Frames with a wrong timestamp, whose neighbours show the right one.
    std::vector<ClockBreak> breaks{};

    [[nodiscard]] std::vector<std::string> warnings() const;
};

/// `stamps` are those of the frames in the order in which they are shown.
[[nodiscard]] FrameTimes frame_times(std::vector<int64_t> stamps, const ClockOptions& options);

/// Whether these are sound timestamps, in order or in the order of decoding, so that sorting them is all they need.
[[nodiscard]] bool is_sound_once_sorted(const std::vector<int64_t>& stamps);

}  // namespace framewise
