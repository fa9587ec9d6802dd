// What a pass over a recording keeps of one HUD element: how far it is from one of its two looks to the other.
#pragma once

#include <string>
#include <vector>

#include "core/signals/motion_series.h"

namespace framewise {

/// Which of an element's two looks counts as active.
enum class CueActive { Dim, Bright, AsOnFrame };

struct CueMark {
    std::string name{};
    Box box{};
    CueActive active = CueActive::Bright;
    int active_frame = 0;
};

struct CueFrame {
    float level = 0;  ///< 0 at the inactive look and 1 at the active one.
    /// Rises and falls with it, in even steps through an even fade, but also with the brightness of the backdrop.
    float shade = 0;
    bool seen = true;  ///< False for a quiet frame of a long video, which was not kept and has the level before it.
};

struct CueSeries {
    CueMark mark{};
    std::vector<CueFrame> frames{};
    bool changes = false;  ///< False if the element has one look throughout.
    std::string doubt{};   ///< Why none of its turns is sure, if so.
};

}  // namespace framewise
