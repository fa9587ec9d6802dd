#include "training/take_file.h"

#include <fstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/vector.hpp>

namespace cereal {

using namespace framewise;
using training::TrainingTake;

void serialize(auto& archive, Box& box) {
    archive(box.x, box.y, box.width, box.height);
}
void serialize(auto& archive, ChangeGrid& grid) {
    archive(grid.rows, grid.columns, grid.signals);
}
void serialize(auto& archive, KnownStop& stop) {
    archive(stop.frames.start, stop.frames.end, stop.spark, stop.shake);
}
void serialize(auto& archive, KnownView& view) {
    archive(view.stops, view.boxes);
}
void serialize(auto& archive, WorldChange& change) {
    archive(change.seconds, change.cells, change.changed_spots, change.changed_backdrop_spots);
}
void serialize(auto& archive, TrainingTake& take) {
    Example& example = take.example;
    archive(example.grids, example.views, example.bodies, example.freeze, take.frames, take.world);
}

}  // namespace cereal

namespace framewise::training {

void write_take(const Path& file, const TrainingTake& take) {
    const auto write = [&](const Path& draft) {
        std::ofstream stream(draft, std::ios::binary);
        cereal::BinaryOutputArchive{stream}(take);
    };
    write_atomically_with(file, write, Durability::Cached);
}

TrainingTake read_take(const Path& file) {
    require_file(file);
    std::ifstream stream(file, std::ios::binary);
    TrainingTake take;
    cereal::BinaryInputArchive{stream}(take);
    return take;
}

}  // namespace framewise::training
