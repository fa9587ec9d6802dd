#include "pipeline/batch/packing.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace cereal {

/// As the system spells it, which need not be UTF-8.
template <typename Archive>
void save(Archive& archive, const std::filesystem::path& path) {
    archive(path.native());
}

template <typename Archive>
void load(Archive& archive, std::filesystem::path& path) {
    std::filesystem::path::string_type native;
    archive(native);
    path = std::move(native);
}

}  // namespace cereal

namespace framewise {

// By a structured binding, so that a member which is added to a struct and not here stops the build.
#define FRAMEWISE_PACKS(Type, ...)                  \
    template <typename Archive>                     \
    void serialize(Archive& archive, Type& whole) { \
        auto& [__VA_ARGS__] = whole;                \
        archive(__VA_ARGS__);                       \
    }

FRAMEWISE_PACKS(Problem, file, cause, detail)
FRAMEWISE_PACKS(Product, result, attachment, errors, error_kind)
FRAMEWISE_PACKS(Vec3, x, y, z)
FRAMEWISE_PACKS(ClipEvent, name, seconds, data)
FRAMEWISE_PACKS(ClipTiming, name, seconds, events, why_no_motion)
FRAMEWISE_PACKS(RootTrack, name, root, units, seconds, position, ends_only, heading, feet, speed, size, notes,
                level_doubt, rise_doubt, events)
FRAMEWISE_PACKS(HumanScale, name, scale)
FRAMEWISE_PACKS(Capsule, name, kind, height, radius, is_body)
FRAMEWISE_PACKS(ClipFile, takes, unusable_clips, avatars, capsules, motionless)
FRAMEWISE_PACKS(TickCount, ticks, low, high, touches_fault)
FRAMEWISE_PACKS(Hitlag, start, end, count, confidence, contact, doubt, corrected, freeze)
FRAMEWISE_PACKS(ActorEvents, role, events, struck)
FRAMEWISE_PACKS(Event, kind, cue, frame, nth, after)
FRAMEWISE_PACKS(CountTrial, from, to, hitlag, count, doubts, corrected, disagrees, take)
FRAMEWISE_PACKS(Count, name, outcome, figure, from, to, trials, pooled, pools_by_name)
FRAMEWISE_PACKS(Estimate, value, low, high, bracket)
FRAMEWISE_PACKS(Stretch, start, end)
FRAMEWISE_PACKS(FieldSpec, name, action, figure, meaning, topic, also, order)
FRAMEWISE_PACKS(SummaryFigure, field, estimate, remark, read, action, frames, seconds)
FRAMEWISE_PACKS(Prediction, attack, start, counted, ticks, ticks_poise_broken, agrees, poise_broken)
FRAMEWISE_PACKS(ReadFailure, read, why, action)
FRAMEWISE_PACKS(RecordingSummary, character, body, published_at, reads_hitlag, uses_attack_table, actors, counts,
                figures, predictions, failures, warnings, truncation, kept)
FRAMEWISE_PACKS(Cell, value, uncertainty, source, low, high)
FRAMEWISE_PACKS(Check, body, field, unit, expected, measured, tolerance, verdict, why, trial, course, character, move)

FRAMEWISE_PACKS(BodyType, name, name_in_clips, human_scale)
FRAMEWISE_PACKS(ScriptInput, at, move, hold, press)
FRAMEWISE_PACKS(ScriptBox, center, size, pitch, climbable)
FRAMEWISE_PACKS(ScriptStep, until, what)
FRAMEWISE_PACKS(RecordingScript, title, where, steps)
FRAMEWISE_PACKS(Action, name, needs, inputs, seconds, boxes, water_level, start, setting, after, recording)
FRAMEWISE_PACKS(ClipRule, field, clip, figure, is_declared)
FRAMEWISE_PACKS(Input, path, sha256)
FRAMEWISE_PACKS(Origin, source, method, inputs)
FRAMEWISE_PACKS(Reading, field, owner, estimate, origin, evidence, cross_check_only, exhibits)
FRAMEWISE_PACKS(Profile, name, bodies, actions, fields, clip_pattern, clip_rules, provisional, published, open,
                defense_halt_seconds, in_a_lock, fingerprint)
FRAMEWISE_PACKS(ClipOptions, root, scale, up)
FRAMEWISE_PACKS(ClipRequest, file, options)
FRAMEWISE_PACKS(SceneRequest, file)
FRAMEWISE_PACKS(Box, x, y, width, height)
FRAMEWISE_PACKS(Mark, frame, box)
FRAMEWISE_PACKS(BareVideo, game_fps, subject, victim, learned, freeze)
FRAMEWISE_PACKS(RecordingExtras, has_report_pictures, shown, evidence_prefix, annotated_video)
FRAMEWISE_PACKS(SpecText, file, json)
FRAMEWISE_PACKS(RecordingRequest, video, name, layers, profile, bare, extras)

template <typename Value>
std::string packed(const Value& value) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(value);
    return std::move(stream).str();
}

template <typename Value>
Value unpacked(const std::string& bytes) {
    std::istringstream stream(bytes);
    Value value;
    cereal::BinaryInputArchive{stream}(value);
    return value;
}

#define FRAMEWISE_PACKED(Type)                \
    template std::string packed(const Type&); \
    template Type unpacked(const std::string&);

FRAMEWISE_PACKED(WorkRequest)
FRAMEWISE_PACKED(Product)
FRAMEWISE_PACKED(Bundle)
FRAMEWISE_PACKED(ClipFile)
FRAMEWISE_PACKED(RecordingSummary)
FRAMEWISE_PACKED(std::vector<Check>)

}  // namespace framewise
