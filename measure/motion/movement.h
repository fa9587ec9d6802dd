// The results of a recording's motion and meter reads, with all that their evidence is drawn from.
#pragma once

#include "measure/motion/figure.h"
#include "measure/motion/placement.h"
#include "measure/motion/stretches.h"

namespace framewise {

/// One figure, and the read that gave it.
struct ActionFigure {
    FieldSpec field;
    Figure figure;
    std::string read;
    std::string action;
    int first = 0;
    int last = 0;
};

/// All that the motion pass and the meter found in one recording.
struct Movement {
    std::optional<CameraSolve> camera{};
    Placement body{};
    std::vector<PathStretch> stretches{};
    std::optional<MeterMark> meter_mark{};
    MeterSeries meter{};
    std::vector<ActionFigure> figures{};
};

}  // namespace framewise
