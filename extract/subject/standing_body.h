// Marks the player's body where no one has: a tight box, on a frame where it stands. Its height in the picture gives
// a recording its scale, so the rough box that finds an actor is cut down to the body's own outline, by GrabCut.
#pragma once

#include <optional>

#include "extract/subject/actor_finder.h"

namespace framewise {

/// A height is the rough box's.
struct StandingBodyOptions {
    /// Seconds from the start in which it is looked for standing. A take begins with a stand.
    double search_seconds = 3;
    /// Seconds over which it must be still. A running body is still for an instant at the end of each stride.
    double still_seconds = 0.12;
    /// A later frame is taken only if it changes by under this share of what the stillest so far does.
    double stiller_share = 0.5;
    /// Levels of change, in the mean, that count as none: an idle body's sway, and noise.
    double idle_change = 1.5;
    /// Heights from its middle, up and down, that may be body.
    double reach = 0.8;
    /// The same to each side.
    double side_reach = 0.35;
    /// Heights beyond that which show the background.
    double surround = 0.25;
    /// Pixels that its height is scaled to. More cost time, and find the same outline.
    double working_height = 200;
    /// GrabCut's iterations.
    int iterations = 4;
    /// A row is the body's if it has this share of the usual row's width. A weapon's tip has less.
    double least_row_share = 0.2;
    ActorFinderOptions finder{};
};

/// Empty if nothing moves.
[[nodiscard]] std::optional<Mark> find_standing_body(const Path& video, const StandingBodyOptions& options = {});

}  // namespace framewise
