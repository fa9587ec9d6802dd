// Measuring a recording of a game, as `framewise measure` and `framewise hitlag` do.
#pragma once

#include "pipeline/api/common.h"

namespace framewise::api {

/// A duration in the game's ticks, and the range that the capture leaves open.
struct Ticks {
    int value = 0;
    int low = 0;
    int high = 0;
};

struct HitlagEvent {
    std::string actor;  ///< "subject" or "victim".
    int start = 0;      ///< The first frame that holds the pose.
    int end = 0;        ///< The first frame that moves again.
    Ticks ticks{};
    double confidence = 0;  ///< The chance that it is right.
    std::string doubt{};    ///< For a doubtful event, the weakest part of its evidence.
};

/// One time that a count was seen, between two frames.
struct Occurrence {
    int from = 0;
    int to = 0;
    Ticks ticks{};
    std::vector<std::string> flags{};  ///< Why it should be recorded again, if it should.
};

/// What a `count` read gives, or one figure of a `move` read.
struct FrameCount {
    std::string name;
    std::string outcome{};  ///< These two are empty unless it is of a move.
    std::string figure{};
    std::optional<Ticks> ticks{};  ///< Empty where it was not seen, or its trials disagree.
    std::vector<Occurrence> trials{};
};

struct VideoResults : Troubles {
    std::vector<HitlagEvent> hitlag{};
    std::vector<HitlagEvent> doubtful{};  ///< Events that a person must settle.
    std::vector<FrameCount> counts{};
    std::vector<FieldValue> fields{};  ///< From reads of motion and of a meter.
    /// All of the result, with the cues' spans and the capture's health: one of `measure --json`'s `recordings`.
    std::string json{};
};

struct VideoSettings {
    std::optional<GameProfile> profile{};  ///< If it is empty, the spec's own or else the default.
    WorkOptions work{};
};

/// Makes the reads that a spec asks for. The spec need not name a video, and `video` is measured even if it does. Paths
/// within it start from its own `path`, even if it is in memory.
[[nodiscard]] VideoResults measure_video(const InputFile& video, const InputFile& spec,
                                         const VideoSettings& settings = {});

/// Round an actor on one frame, in pixels.
struct ActorBox {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    int frame = 0;
};

struct HitlagSettings {
    std::optional<ActorBox> subject{};  ///< Found if empty.
    std::optional<ActorBox> victim{};   ///< To count both sides.
    double game_fps = 60;
    WorkOptions work{};
    std::filesystem::path learned{};  ///< What `framewise learn` wrote for this game.
};

/// Counts hitlag with no spec.
[[nodiscard]] VideoResults measure_hitlag(const InputFile& video, const HitlagSettings& settings = {});

}  // namespace framewise::api
