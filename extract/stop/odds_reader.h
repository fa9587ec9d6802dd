// Runs the hitlag model over a stream of grids, and keeps what it says of each.
#pragma once

#include <deque>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/hitlag_model.h"
#include "model/network.h"

namespace framewise {

class OddsReader {
public:
    /// The model has to outlast this.
    OddsReader(const HitlagModel& model, size_t actors, std::optional<Freeze> freeze);

    /// `boxes` are the actors', in cells.
    void push(int frame, const ChangeGrid& grid, std::vector<Box> boxes);
    /// Its places are in cells too.
    [[nodiscard]] StopSeries finish();

private:
    void take_results();
    void note_activity(const ChangeGrid& grid);
    void place_fight(int sample);

    const HitlagModel* model_;
    NetworkRun run_;
    StopSeries series_;
    std::deque<ChangeGrid> waiting_;  ///< For the trunk's answer.
    cv::Rect held_cells_;
    cv::Mat1f activity_;
};

}  // namespace framewise
