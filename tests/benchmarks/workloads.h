// The benchmarks' inputs. Each is written into the scratch folder.
#pragma once

#include "tests/support/scratch.h"

namespace framewise {

Path sample_at_1080p(const Scratch& scratch);
Path looped(const Path& video, int times, const Scratch& scratch);
Path binary_fbx(const Scratch& scratch);
Path megabyte_anim(const Scratch& scratch);

/// Specs. The cues are of the sizes that a real HUD has, on top of a hitlag count.
Path ten_cues(const Path& video, const std::string& box, const Scratch& scratch);
Path last_tenth(const Path& video, const std::string& box, const Scratch& scratch);
/// The sample's 720p60 jump, that many times over: forwards and backwards by turns, so that there is no cut.
Path long_jump(int times, const Scratch& scratch);
/// The same video, with only the body's height for a scale.
[[nodiscard]] Path long_jump_by_height(int times, const Scratch& scratch);

/// That many files of 100 kB in "dump". Gives their readings.
Path avatars(int count, const Scratch& scratch);
/// A project whose inputs all differ: a tenth are one-second recordings with a hitlag, and the rest clips.
Path roster(int inputs, const Scratch& scratch);

}  // namespace framewise
