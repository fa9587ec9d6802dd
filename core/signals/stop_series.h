// What the hitlag model is shown of a recording, and what it says of each frame.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/signals/motion_series.h"

namespace framewise {

/// What stands still in a hitlag.
enum class Freeze {
    Actors,   ///< The fighters, while the world goes on.
    Picture,  ///< Everything.
    Slow,     ///< Everything crawls.
};
constexpr std::array<std::string_view, 3> kFreezeNames{"actors", "picture", "slow"};

/// The side of a cell, in pixels of the shrunken picture.
constexpr int kCellPixels = 8;

/// What is measured in each cell. Nearly all say how it changed and not how it looks, which is what carries over from
/// one game to another.
enum CellSignal : std::uint8_t {
    kChange,          ///< From the frame before.
    kSteadiedChange,  ///< The same, with the camera's motion taken out.
    kDeformation,     ///< What a shift of the cell and a change of light leave unexplained.
    kChangeOverTwo,   ///< From two frames before.
    kOwnMotionX,      ///< The cell's shift, less the camera's.
    kOwnMotionY,
    kCameraX,
    kCameraY,
    kBrightening,
    kTexture,
    kBrightness,
    kSaturation,
    kColourChange,
    kFroze,      ///< Pixels that changed on the frame before, and now do not.
    kThawed,     ///< The reverse.
    kHeldEdges,  ///< Edges that stand still where something moved lately.
    kReturned,   ///< Pixels that are back as they were two frames before, as in a shake.
    kGlare,      ///< Pixels that are bright, and were not on either of the last two frames.
    kCellSignals,
};

/// One frame's signals, row by row and cell by cell. Each is on a logarithmic scale, in sixteenths of an octave.
struct ChangeGrid {
    int rows = 0;
    int columns = 0;
    std::vector<std::int8_t> signals;
};

/// The model's log-odds for one frame.
struct StopOdds {
    float held = 0;
    float first_held = 0;
    float moves_again = 0;
    std::array<float, kFreezeNames.size()> freeze{};  ///< These and the rest mean something only on a held frame.
    float spark = 0;                                  ///< An effect or a flash marked the hit.
    float shake = 0;                                  ///< The victim shakes.
};

/// Where `StopSample::change` is under this, nothing moves.
constexpr float kStillChange = 1;

/// One of the frames that the model was shown.
struct StopSample {
    int frame = 0;
    Box fight{};       ///< Where a stop would be, if there is one.
    float change = 0;  ///< The mean change of brightness there, in levels of 255, with the camera's motion taken out.
};

/// The weights of a logistic regression that makes a stop's chances a probability, as fitted on games that were left
/// out of training.
using Calibration = std::array<double, 3>;

struct StopSeries {
    /// All frames, but for the repeats of a capture that is faster than the game.
    std::vector<StopSample> samples;
    /// For each sample: first of the fight as a whole, then of each actor that was followed.
    std::vector<std::vector<StopOdds>> odds;
    Calibration calibration{};
    std::optional<Freeze> freeze{};  ///< If the model was told it.
};

}  // namespace framewise
