// What one pass over a recording keeps of it: a few numbers a frame, and no pictures.
// Lengths are in the subject's own heights and areas in their squares, so that the video's size does not matter.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace framewise {

/// In the picture as a player shows it, from its top left.
struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

/// An actor, marked on one frame.
struct Mark {
    int frame = 0;
    Box box;
};

/// Frames from `start` up to `end`.
struct Stretch {
    int start = 0;
    int end = 0;
};

constexpr int kWorldColumns = 16;
constexpr int kWorldRows = 9;

/// How one frame differs from the one before, over the whole picture.
struct WorldChange {
    double seconds = 0;  ///< The frame's timestamp, from the first frame's.
    /// The mean change of brightness in each cell of a grid, in sixteenths of a level, stopping at 255.
    std::array<std::uint8_t, std::size_t{kWorldColumns} * kWorldRows> cells{};
    /// How many of 256 x 144 spots changed by more than compression would change them.
    int changed_spots = 0;
    int changed_backdrop_spots = 0;  ///< Those of them that are well away from the subject.
    /// From 0 where the picture's shapes stay in place, whatever the light, to 1 where they are unrelated.
    /// Measured only where cuts are asked for.
    float unlikeness = 0;
};

/// Where the subject is on one frame, and how it differs from the one before.
struct SubjectChange {
    float centre_x = 0;  ///< In the picture's pixels.
    float centre_y = 0;
    /// How far points on the body strayed from one rigid motion, as a geometric mean. This and the rest are measured
    /// only for counts.
    float pose_motion = 0;
    /// The area of the body that is not within a twentieth of its height of where it was, which an idle bob or a
    /// slow pan leaves at 0.
    float leap = 0;
    float changed_own = 0;  ///< The area of the body whose colour changed.
    bool is_seen = false;
};

struct SubjectSeries {
    Mark mark;
    std::vector<SubjectChange> frames;
};

}  // namespace framewise
