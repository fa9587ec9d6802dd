#include <algorithm>

#include "core/text.h"
#include "pipeline/spec/pixel_reader.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

std::optional<Mark> read_actor(const std::optional<KeyedJson>& json, PixelReader& pixels) {
    return json ? std::optional(pixels.mark(*json)) : std::nullopt;
}

CueMark read_cue(const KeyedJson& json, PixelReader& pixels) {
    const std::vector<std::string> reserved = correctable_events();
    const auto is_its_name = [&](const std::string& name) { return same_ignoring_case(name, json.key()); };
    if (json.key().empty() || std::ranges::any_of(reserved, is_its_name))
        json.fail("a cue needs a name other than " + join(reserved, ", "));
    const KeyedJson active = json.at("active");
    CueMark cue{json.key(), pixels.box(json.at("box")), CueActive::AsOnFrame};
    if (active.type().kind == schema::Type::Kind::Choice) {
        cue.active = static_cast<CueActive>(active.choice());
    } else {
        cue.active_frame = active.integer();
    }
    return cue;
}

SpecCorrection read_correction(const KeyedJson& entry, const Spec& spec) {
    std::vector<std::string> targets = correctable_events();
    std::ranges::transform(spec.cues, std::back_inserter(targets), &CueMark::name);
    const size_t target = entry.at("of").choice("thing to correct", targets);
    const Corrected of = std::min(static_cast<Corrected>(target), Corrected::Cue);
    if (of == Corrected::VictimHitlag && !spec.victim) entry.fail("the spec marks no victim");
    if (entry.find("strike").has_value() == entry.find("set").has_value())
        entry.fail("give either \"strike\" or \"set\"");
    Correction correction{.strike = entry.find("strike").has_value()};
    if (correction.strike) {
        correction.start = entry.at("strike").integer();
    } else {
        std::tie(correction.start, correction.end) = read_frames(entry.at("set"), 1);
    }
    return {of, of == Corrected::Cue ? targets[target] : "", correction};
}

}  // namespace

Spec read_marks(const SpecLayers& layers, const Path& video) {
    PixelReader pixels(layers, video);
    Spec spec{.video = video,
              .published_at = layers.text("from"),
              .character = layers.text("character"),
              .game_fps = layers.at("gameFps").number(),
              .subject = read_actor(layers.find("subject"), pixels),
              .victim = read_actor(layers.find("victim"), pixels),
              .format = layers.format};
    if (const auto cues = layers.find("cues")) {
        for (const KeyedJson& cue : cues->members()) spec.cues.push_back(read_cue(cue, pixels));
    }
    if (const auto learned = layers.find("learned")) spec.learned = learned->path();
    if (const auto freeze = layers.find("freeze")) spec.freeze = static_cast<Freeze>(freeze->choice());
    if (const auto reviewed = layers.find("reviewed")) static_cast<void>(reviewed->boolean());  // Only checked.
    spec.profile = layers.profile();
    spec.body = layers.text("body");
    if (const auto meter = layers.find("meter"))
        spec.meter = MeterMark{pixels.mark(*meter), meter->at("full").number(), meter->find_number("fill")};
    read_world(layers, pixels, spec);
    for (const KeyedJson& entry : layers.items("corrections")) spec.corrections.push_back(read_correction(entry, spec));
    return spec;
}

}  // namespace framewise
