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

/// Pixels near the subject that changed on one frame, stayed as they were, and have just changed again.
struct Thaw {
    int frozen_on = 0;
    float area = 0;
};

/// How one frame differs from the one before, in and around the subject.
struct SubjectChange {
    float centre_x = 0;  ///< In the picture's pixels.
    float centre_y = 0;
    /// How far points on the body strayed from one rigid motion: the geometric mean over all of them, and the
    /// distance that a quarter of them stayed within, which survives an effect that covers the rest.
    float pose_motion = 0;
    float stillest_motion = 0;
    /// The area of the body that is not within a twentieth of its height of where it was, which an idle bob or a
    /// slow pan leaves at 0. Measured only where onsets are asked for.
    float leap = 0;
    float new_colour = 0;   ///< The area nearby in colours that were not there just before: a spark or a flash.
    float rare_colour = 0;  ///< The growth of colours that are seldom there, which a string's second spark still is.
    float glare = 0;        ///< The area beside the subject that is brighter than anything near it was a frame ago.
    float changed_near = 0;
    float changed_own = 0;        ///< The part of that which is the subject's own.
    float changed_wide = 0;       ///< Out to a projectile's reach.
    float shaken = 0;             ///< The part of that which went back to how it was two frames ago.
    std::array<Thaw, 3> thaws{};  ///< The largest first.
};

struct SubjectSeries {
    Mark mark;
    std::vector<SubjectChange> frames;
};

}  // namespace framewise
