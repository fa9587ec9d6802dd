#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/table/attack_table.h"
#include "pipeline/spec/pixel_reader.h"

namespace framewise {
namespace {

constexpr size_t kMostCues = 64;

/// In the order of `Corrected`. A cue cannot have one of these names.
std::vector<std::string> built_in_targets() {
    return {"hitlag", "victimHitlag", "onset", "cut"};
}

std::optional<Mark> read_actor(const std::optional<JsonView>& json, PixelReader& pixels) {
    if (!json) return std::nullopt;
    json->allow_keys({"frame", "box", "feet"});
    return pixels.mark(*json);
}

MeterMark read_meter_mark(const JsonView& json, PixelReader& pixels) {
    json.allow_keys({"frame", "box", "full", "fill"});
    return {pixels.mark(json), json.at("full").number_between(1e-3, 1e6),
            json.find("fill") ? std::optional{json.at("fill").number_between(0.1, 1)} : std::nullopt};
}

CueMark read_cue(const JsonView& json, PixelReader& pixels) {
    json.allow_keys({"box", "active"});
    if (std::ranges::any_of(built_in_targets(),
                            [&](const std::string& name) { return same_ignoring_case(name, json.key()); }) ||
        json.key().empty())
        json.fail("a cue needs a name other than " + join(built_in_targets(), ", "));
    const JsonView active = json.at("active");
    CueMark cue{json.key(), pixels.box(json.at("box")), CueActive::AsOnFrame};
    if (active.is_text() && !parse_number(trim(active.text()))) {
        cue.active = static_cast<CueActive>(active.choice("look", {"dim", "bright"}));
    } else {
        cue.active_frame = active.integer_from(0);
    }
    return cue;
}

SpecCorrection read_correction(const JsonView& entry, const Spec& spec) {
    entry.allow_keys({"of", "strike", "set"});
    std::vector<std::string> targets = built_in_targets();
    std::ranges::transform(spec.cues, std::back_inserter(targets), &CueMark::name);
    const size_t target = entry.at("of").choice("thing to correct", targets);
    const Corrected of = std::min(static_cast<Corrected>(target), Corrected::Cue);
    if (of == Corrected::VictimHitlag && !spec.victim) entry.fail("the spec marks no victim");
    if (entry.find("strike").has_value() == entry.find("set").has_value())
        entry.fail("give either \"strike\" or \"set\"");
    Correction correction{.strike = entry.find("strike").has_value()};
    if (correction.strike) {
        correction.start = entry.at("strike").integer_from(0);
    } else {
        std::tie(correction.start, correction.end) = read_frames(entry.at("set"), "[start, end]", 1);
    }
    return {of, of == Corrected::Cue ? targets[target] : "", correction};
}

}  // namespace

Spec read_marks(const SpecLayers& layers, const Path& video) {
    PixelReader pixels(layers, video);
    Spec spec{.video = video,
              .published_at = layers.text("from"),
              .character = layers.text("character"),
              .subject = read_actor(layers.find("subject"), pixels),
              .victim = read_actor(layers.find("victim"), pixels)};
    if (const auto fps = layers.find("gameFps")) spec.game_fps = fps->number_between(1, kMostGameFps);
    if (const auto cues = layers.find("cues")) {
        if (cues->members().size() > kMostCues) cues->fail(fmt::format("more than the limit of {} cues", kMostCues));
        for (const JsonView& cue : cues->members()) spec.cues.push_back(read_cue(cue, pixels));
    }
    spec.profile = layers.profile();
    spec.body = layers.text("body");
    if (const auto meter = layers.find("meter")) spec.meter = read_meter_mark(*meter, pixels);
    read_world(layers, pixels, spec);
    for (const JsonView& entry : layers.items("corrections")) spec.corrections.push_back(read_correction(entry, spec));
    return spec;
}

}  // namespace framewise
