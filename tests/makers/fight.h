// Renders a small fight whose hitlag is known, and records it as a capture might.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.h"
#include "tests/makers/hud.h"

namespace framewise {

struct Swing {
    int start = 0;  ///< The first tick that holds the pose, if it lands.
    int ticks = 0;  ///< 0 for a miss.
};

struct Fight {
    std::vector<Swing> swings{{30, 6}, {70, 0}, {105, 4}};
    int ticks = 140;
    bool attacker_halts = true;  ///< False for a deployable's hits, which halt only the victim.
    std::vector<int> shown{};    ///< The tick that each frame shows; every tick once if empty.
    std::string fps = "60";
    Spans acts{};  ///< The attacker stands nearly still outside these, if there are any.
    std::optional<Hud> hud{};
    int pan = 0;               ///< Pixels a tick by which the scenery slides behind everything.
    int contrast = 1;          ///< Times the scenery's usual.
    std::vector<int> cuts{};   ///< Ticks on which the scenery becomes another.
    bool world_halts = false;  ///< The birds and the spark stop with the fighters.
    double crawl = 0;          ///< The speed of all that stops.
    int spark_delay = 0;
    bool victim_reels = false;  ///< It is jolted at the hit, shakes through the stop and is then pushed back.
};

constexpr const char* kAttackerBox = "150,95,90,130";
constexpr const char* kVictimBox = "262,95,80,130";

/// `options` are ffmpeg's for the output, split at spaces.
Path record(const Fight& fight, const Path& file,
            const std::string& options = "-preset ultrafast -crf 16 -pix_fmt yuv420p");

}  // namespace framewise
