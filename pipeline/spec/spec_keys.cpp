#include "pipeline/spec/spec_keys.h"

#include <algorithm>

#include "core/text.h"
#include "extract/table/attack_table.h"

namespace framewise {
namespace {

using namespace schema;

constexpr double kFarthestPixel = 1e6;
constexpr double kFarthestMetres = 1e7;
constexpr size_t kMostCues = 64;
constexpr size_t kMostLandmarks = 2000;

Type coordinate() {
    return number(-kFarthestPixel, kFarthestPixel);
}

Type side() {
    return number(1, kFarthestPixel);
}

Type metres() {
    return number(-kFarthestMetres, kFarthestMetres);
}

Key frame_key() {
    return {"frame", integer_from(0), "The frame on which it is marked.", by_default("0")};
}

Key box_key() {
    return {"box", box_type(), "[x, y, width, height], in pixels.", required()};
}

Type actor_type() {
    return object({frame_key(),
                   box_key(),
                   {"feet", point_type(), "Where it touches the ground; by default, near the foot of the box."}})
        .defined_as("actor");
}

Type landmark_type() {
    return object({
        {"name", text(), "Its name, for a timed run or as a node of the scene."},
        {"world", tuple("[x, y, z]", 3, metres()), "Its place in metres; by default, that of the scene's node."},
        frame_key(),
        {"pixel", point_type(), "Where it is in the picture. A timed run needs none."},
    });
}

Type known_length_type() {
    return object({
        frame_key(),
        {"pixels", tuple("[[x, y], [x, y]]", 2, point_type()), "Its two ends.", required()},
        {"metres", number(1e-3, 1e4), "Its true length.", required()},
    });
}

Type meter_type() {
    return object({
        frame_key(),
        box_key(),
        {"full", number(1e-3, 1e6), "How much a full meter holds.", required()},
        {"fill", number(0.1, 1), "The share that it holds on that frame. It is taken to be full by default."},
    });
}

Type cue_type() {
    return object({
        box_key(),
        {"active", either({integer_from(0), choice("look", {"dim", "bright"})}),
         "A frame on which it is active, or how it then looks.", required()},
    });
}

Type correction_type() {
    const Type built_in = choice("thing to correct", correctable_events());
    return object({
        {"of", either({built_in, text()}), "What is corrected: one of these, or a cue by its name.", required()},
        {"strike", integer_from(0), "A frame within an event that is to be left out."},
        {"set", frames_type("[start, end]"), "An event that replaces whatever it overlaps."},
    });
}

Type reads_type(const std::vector<ReadKind>& kinds) {
    std::vector<Type> objects;
    for (const ReadKind& kind : kinds) {
        std::vector<Key> keys{{"read", choice("read", {kind.name}), kind.help, required()}};
        keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
        objects.push_back(object(keys));
    }
    return list(selected_by("read", objects)).defined_as("reads");
}

Type spec_type(const std::vector<ReadKind>& kinds) {
    const Type reads = reads_type(kinds);
    const Type item = object({
        {"match", one_or_more(text()), "Patterns for what a video's name shows, as in a shell.", required()},
        {"measure", reads, "The reads of a video that matches.", required()},
    });
    std::vector<Key> keys{
        {"video", text().with_role(role::kLocation), "The recording."},
        {"from", text(), "Where it was published."},
        {"extends", text().with_role(role::kLocation), "A spec or a built-in preset, whose keys this one overrides."},
        {"profile", text(), "A built-in profile's name, or the path of one; by default, the project's."},
        {"body", text(), "The subject's body type."},
        {"character", text(), "Whose moves these are."},
        {"gameFps", number(1, kMostGameFps), "The game's ticks a second.", by_default("60")},
        {"picture", tuple("[width, height]", 2, side()), "The size at which this file's pixels were marked."},
        {"subject", actor_type(),
         "The actor to measure. One is found by default, but for a motion read only if there is a bodyHeight."},
        {"victim", actor_type(), "The actor who is hit."},
        {"cues", map(cue_type()).at_most(kMostCues, "cues"), "Elements of the HUD that turn on and off, by name."},
        {"landmarks", list(landmark_type()).at_most(kMostLandmarks, "landmarks"), "Points whose places are known."},
        {"knownLength", known_length_type(), "A length in the picture, for scale where there are no landmarks."},
        {"bodyHeight", number(1e-3, 1e4),
         "The subject's height in metres, from its feet to the top of its box, in place of a knownLength."},
        {"scene", text().with_role(role::kScene), "The exported world."},
        {"groundHeight", metres(), "The height of flat ground, in metres, where there is no scene."},
        {"waterLevel", metres(), "The height of the water's surface, in metres."},
        {"verticalFov", number(10, 130), "The game's field of view in degrees. It is solved for by default."},
        {"meter", meter_type(), "The stamina meter."},
        {"corrections", list(correction_type()), "Events that a person has struck or set."},
        {"measure", reads, "The reads; by default, hitlag and any cues."},
        {"items", list(item), "Reads that are chosen by a video's name. The first match counts."},
    };
    for (const ReadKind& kind : kinds) keys.insert(keys.end(), kind.spec_keys.begin(), kind.spec_keys.end());
    return document(keys);
}

}  // namespace

SpecFormat::SpecFormat(std::vector<ReadKind> read_kinds) : kinds(std::move(read_kinds)), type(spec_type(kinds)) {}

const ReadKind* SpecFormat::find(std::string_view kind) const {
    const auto found =
        std::ranges::find_if(kinds, [&](const ReadKind& each) { return same_ignoring_case(each.name, trim(kind)); });
    return found == kinds.end() ? nullptr : &*found;
}

bool SpecFormat::gives_counts(std::string_view kind) const {
    const ReadKind* found = find(kind);
    return found != nullptr && found->gives_counts;
}

const Type& SpecFormat::read_type() const {
    return type.find("measure")->type.parts.front();
}

std::vector<std::string> correctable_events() {
    return {"hitlag", "victimHitlag", "onset", "cut"};
}

Type box_type() {
    return tuple("[x, y, width, height]", {coordinate(), coordinate(), side(), side()})
        .with_role(role::kBox)
        .defined_as("box");
}

Type point_type() {
    return tuple("[x, y]", 2, coordinate()).with_role(role::kPoint).defined_as("pixel");
}

Type file_type() {
    return text().with_role(role::kFile);
}

Type frames_type(std::string form) {
    return tuple(std::move(form), 2, integer_from(0)).defined_as("frames");
}

std::pair<int, int> read_frames(const KeyedJson& frames, int least_length) {
    const std::vector<KeyedJson> ends = frames.items();
    const int first = ends[0].integer();
    return {first, ends[1].integer_from(first + least_length)};
}

}  // namespace framewise
