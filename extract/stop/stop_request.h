// What a pass over a recording is asked for, to find its hitlag.
#pragma once

#include <memory>

#include "model/example.h"
#include "model/hitlag_model.h"

namespace framewise {

struct StopRequest {
    std::shared_ptr<const HitlagModel> model{};  ///< With none, no stops are looked for.
    double game_fps = 60;
    std::optional<Freeze> freeze{};
    bool keeps_grids = false;  ///< To learn from. They take about 30 kB a frame.
};

/// The model's input, with no truth yet.
struct KeptGrids {
    Example example{};
    std::vector<int> frames{};  ///< The video's frame for each grid.

    /// Gives a view its stops, which are in the video's frames.
    void set_stops(size_t view, const std::vector<Stretch>& stops);
};

}  // namespace framewise
