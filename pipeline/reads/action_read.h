// What the reads of a body's action have in common: motion, timedRun and meter. Each names one of the profile's
// actions, and gives figures to that action's fields.
#pragma once

#include "measure/motion/actions.h"
#include "pipeline/reads/read.h"
#include "pipeline/recording/recording.h"

namespace framewise {

struct ActionRead : Read {
    FilmedAction action{};
    Window frames{};

    /// Its frames, up to the video's last. Throws an `Error` if the video ends before they start.
    [[nodiscard]] Window frames_in(const Recording& recording) const;
    /// Gives each figure to every field of the action that is that figure. `kind` is the read's name.
    void keep(const Figures& figures, const std::string& kind, Recording& recording) const;
    /// The same, for figures that were read from those frames and not from its own.
    void keep(const Figures& figures, const std::string& kind, Window used, Recording& recording) const;
};

[[nodiscard]] schema::Key action_key(std::string help);
[[nodiscard]] FilmedAction action_named(const KeyedJson& entry, const std::vector<FilmedAction>& known);

}  // namespace framewise
