#include "extract/stop/odds_of_grids.h"

#include "extract/stop/odds_reader.h"

namespace framewise {

StopSeries odds_of_grids(const HitlagModel& model, const Example& example) {
    OddsReader reader(model, example.views.size() - 1, example.told_freeze());
    for (size_t frame = 0; frame < example.grids.size(); ++frame)
        reader.push(static_cast<int>(frame), example.grids[frame], example.boxes_on(frame));
    return reader.finish();
}

}  // namespace framewise
