// A recording's spec: what to measure in a video, and what a person has marked or corrected in it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/signals/attack.h"
#include "core/signals/body_series.h"
#include "core/signals/surface.h"
#include "measure/count/trials.h"
#include "measure/motion/actions.h"

namespace framewise {

struct HitlagRead {
    Window frames{};  ///< Events that start within these count.
    std::optional<Attack> attack{};
};

enum class ActionKind { Motion, TimedRun, Meter };

/// A read of what the body does.
struct ActionRead {
    ActionKind kind = ActionKind::Motion;
    FilmedAction action;
    Window frames{};
    Vec3 course{};  ///< For a timed run: from its first landmark to its second.
};

/// The read's name in a spec.
[[nodiscard]] std::string name_of(ActionKind kind);

/// What a spec says of the world that its video shows.
struct SpecWorld {
    std::vector<Landmark> landmarks{};
    std::map<std::string, Vec3> places{};       ///< Of the landmarks, marked or not, and the scene's nodes.
    std::set<std::string> ambiguous_places{};   ///< Names that landmarks at different places share.
    std::optional<KnownLength> known_length{};  ///< Beside landmarks, it only checks them.
    std::optional<double> vertical_degrees{};
    std::shared_ptr<const Surface> surface{};
    std::optional<double> ground_height{};  ///< Beside a scene, it only checks that.
    std::optional<double> water_level{};
    std::optional<Pixel> feet{};
};

enum class Corrected { Hitlag, VictimHitlag, Onset, Cut, Cue };

struct SpecCorrection {
    Corrected of = Corrected::Hitlag;
    std::string cue;
    Correction correction;
};

struct Spec {
    Path video;
    Path name{};              ///< The file that a message about this recording names.
    Path attack_table{};      ///< If it looks an attack up in one.
    std::string unmatched{};  ///< Why a preset has no reads for this video, if so.
    std::string published_at{};
    std::string character{};
    double game_fps = 60;
    std::optional<Mark> subject{};  ///< Found automatically if empty.
    std::optional<Mark> victim{};
    std::vector<CueMark> cues{};
    bool reads_all_cues = false;
    std::vector<HitlagRead> hitlag_reads{};
    std::vector<CountRead> count_reads{};
    std::vector<MoveRead> move_reads{};
    std::string body{};
    SpecWorld world{};
    std::optional<MeterMark> meter{};
    std::vector<ActionRead> action_reads{};
    std::vector<SpecCorrection> corrections{};
    std::shared_ptr<const Profile> profile{};  ///< Names its actions and fields. Never null in a spec that was read.
    std::vector<std::string> unused{};         ///< Warnings of the keys that no read uses.
};

}  // namespace framewise
