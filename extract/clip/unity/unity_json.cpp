#include "extract/clip/unity/unity_json.h"

#include <algorithm>
#include <cmath>

#include "core/json.h"
#include "core/text.h"
#include "extract/clip/root_finder.h"
#include "extract/clip/unity/unity_events.h"
#include "extract/clip/unity/unity_root_settings.h"

namespace framewise {
namespace {

/// Type-tree dumps wrap what Unity holds by pointer in a "data" object.
JsonView unwrapped(const JsonView& value) {
    return value.find("data").value_or(value);
}

/// Not finite where the dump has "NaN" or "Infinity".
double dumped_number(const JsonView& value) {
    const std::optional<double> spelled = value.is_text() ? parse_number(value.text()) : std::nullopt;
    return spelled ? *spelled : value.number();
}

/// Mirrored from Unity's left-handed axes.
Vec3 dumped_vector(const JsonView& v) {
    return {-dumped_number(v.at("x")), dumped_number(v.at("y")), dumped_number(v.at("z"))};
}

std::optional<double> recorded_speed(const JsonView& muscles) {
    const std::optional<JsonView> average = muscles.find("m_AverageSpeed");
    if (!average) return std::nullopt;
    const double speed = length(level(dumped_vector(*average)));
    return std::isfinite(speed) ? std::optional(speed) : std::nullopt;
}

/// The root motion's own ends, where the clip has them beside those of the body's centre of mass.
bool has_motion_ends(const JsonView& muscles) {
    const std::optional<JsonView> start = muscles.find("m_MotionStartX");
    const std::optional<JsonView> stop = muscles.find("m_MotionStopX");
    return start && stop && length(dumped_vector(stop->at("t")) - dumped_vector(start->at("t"))) > kInPlaceDistance;
}

RootTrack read_clip(const JsonView& muscles, const ClipOptions& options) {
    const std::string no_motion =
        "it holds no motion data: the root's ends (m_StartX and m_StopX) are missing or not numbers. Export the clip "
        "as a .anim instead";
    if (!options.root.empty() && !same_ignoring_case(options.root, "RootT")) {
        throw UnusableClip{"for the root, " + unknown_name("node", options.root, {"RootT"})};
    }
    if (!muscles.find("m_StartX") || !muscles.find("m_StopX")) throw UnusableClip{no_motion};
    const double start = muscles.at("m_StartTime").number();
    const double stop = muscles.at("m_StopTime").number();
    require_span(start, stop);

    const double scale = options.scale.value_or(1);
    RootTrack track{
        .name = {}, .root = "RootT", .units = ClipUnits::Normalised, .seconds = stop - start, .ends_only = true};
    const bool follows_motion = options.root.empty() && has_motion_ends(muscles);
    if (follows_motion) track.root = "MotionT";
    for (const std::string end : {"StartX", "StopX"})
        track.position.push_back(dumped_vector(muscles.at((follows_motion ? "m_Motion" : "m_") + end).at("t")) * scale);
    if (!std::ranges::all_of(track.position, is_finite)) throw UnusableClip{no_motion};
    if (const auto speed = recorded_speed(muscles)) track.recorded_speed = *speed * scale;
    const auto is_set = [&](const char* key) {
        const std::optional<JsonView> setting = muscles.find(key);
        return setting && setting->boolean();
    };
    const bool can_bake = !follows_motion;
    apply_root_settings(
        {is_set("m_Mirror"), can_bake && is_set("m_LoopBlendPositionXZ"), can_bake && is_set("m_LoopBlendPositionY")},
        options, track);
    return track;
}

ClipTiming dumped_timing(const std::string& name, const JsonView& clip, const JsonView& muscles) {
    ClipTiming timing{name};
    const std::optional<JsonView> events = clip.find("m_Events");
    if (!events || !events->is_array() || events->items().empty()) return timing;
    const double start = muscles.at("m_StartTime").number();
    timing.seconds = muscles.at("m_StopTime").number() - start;
    for (const JsonView& event : events->items())
        timing.events.push_back(
            {event.text_or("functionName", ""), event.at("time").number() - start, event.text_or("data", "")});
    return timing;
}

void read_object(const JsonView& object, const ClipOptions& options, ClipFile& contents) {
    const std::optional<JsonView> own_name = object.find("m_Name");
    const std::string name = own_name && own_name->is_text() ? own_name->text() : object.file().stem().string();
    const std::optional<JsonView> avatar = object.find("m_Avatar");
    if (const auto muscles = object.find("m_MuscleClip")) {
        add_clip_with_events(contents, dumped_timing(name, object, unwrapped(*muscles)),
                             [&] { return read_clip(unwrapped(*muscles), options); });
    } else if (object.find("m_FloatCurves") || object.find("m_MuscleClipSize")) {
        add_clip(contents, name, []() -> RootTrack {
            throw UnusableClip{
                "it holds no motion data: the dump has no m_MuscleClip. Export the clip as a .anim instead"};
        });
    } else if (const auto human = avatar ? unwrapped(*avatar).find("m_Human") : std::nullopt) {
        contents.avatars.push_back({name, unwrapped(*human).at("m_Scale").number_between(1e-3, 1e3)});
    } else if (object.find("m_Radius") && object.find("m_Height")) {
        const double radius = object.at("m_Radius").number_between(1e-6, 1e6);
        const double height = std::max(object.at("m_Height").number(), 2 * radius);
        const auto direction = object.find("m_Direction");
        const auto trigger = object.find("m_IsTrigger");
        const bool is_body = (!direction || direction->number() == 1) && !(trigger && trigger->boolean());
        const char* kind = object.find("m_StepOffset") ? "CharacterController" : "CapsuleCollider";
        contents.capsules.push_back({name, kind, height, radius, is_body});
    }
}

}  // namespace

ClipFile read_unity_json(const Path& file, const ClipOptions& options) {
    const JsonView document = JsonView::read(file);
    ClipFile contents;
    for (const JsonView& object : document.is_array() ? document.items() : std::vector{document}) {
        read_object(object, options, contents);
    }
    return contents;
}

}  // namespace framewise
