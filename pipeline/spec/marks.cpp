#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/recording_pass.h"
#include "extract/table/attack_table.h"
#include "pipeline/spec/layers.h"

namespace framewise {
namespace {

constexpr double kFarthestPixel = 1e6;
constexpr size_t kMostCues = 64;

/// In the order of `Corrected`. A cue cannot have one of these names.
std::vector<std::string> built_in_targets() {
    return {"hitlag", "victimHitlag", "onset", "cut"};
}

/// Reads boxes, and scales those of a file that gives the size of its `picture` to the size of the video.
class BoxReader {
public:
    BoxReader(const SpecLayers& layers, const Path& video) : layers_(layers), video_(video) {}

    Box read(const JsonView& json) {
        const std::vector<JsonView> box = exactly(4, json, "[x, y, width, height]");
        const double scale = scale_for(json);
        return {scale * box[0].number_between(-kFarthestPixel, kFarthestPixel),
                scale * box[1].number_between(-kFarthestPixel, kFarthestPixel),
                scale * box[2].number_between(1, kFarthestPixel), scale * box[3].number_between(1, kFarthestPixel)};
    }

private:
    double scale_for(const JsonView& json) {
        constexpr double kSameShape = 0.01;
        const std::optional<JsonView> picture = layers_.picture_of(json);
        if (!picture) return 1;
        const std::vector<JsonView> sides = exactly(2, *picture, "[width, height]");
        const double width = sides[0].number_between(1, kFarthestPixel);
        const double height = sides[1].number_between(1, kFarthestPixel);
        if (video_.empty()) return 1;
        if (!whole_) whole_ = read_picture_box(video_);
        if (std::abs(whole_->width / whole_->height * height / width - 1) > kSameShape) {
            throw Error(video_.string(),
                        fmt::format("its picture is {}x{}, which is not the shape of the {}x{} that {} was made for; "
                                    "give it boxes of its own",
                                    whole_->width, whole_->height, width, height, json.file().string()));
        }
        return whole_->width / width;
    }

    const SpecLayers& layers_;
    const Path& video_;
    std::optional<Box> whole_;
};

std::optional<Mark> read_actor(const std::optional<JsonView>& json, BoxReader& boxes) {
    if (!json) return std::nullopt;
    json->allow_keys({"frame", "box", "feet"});
    return Mark{json->find("frame") ? json->at("frame").integer_from(0) : 0, boxes.read(json->at("box"))};
}

CueMark read_cue(const JsonView& json, BoxReader& boxes) {
    json.allow_keys({"box", "active"});
    if (std::ranges::any_of(built_in_targets(),
                            [&](const std::string& name) { return same_ignoring_case(name, json.key()); }) ||
        json.key().empty())
        json.fail("a cue needs a name other than " + join(built_in_targets(), ", "));
    const JsonView active = json.at("active");
    CueMark cue{json.key(), boxes.read(json.at("box")), CueActive::AsOnFrame};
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
    BoxReader boxes(layers, video);
    Spec spec{.video = video,
              .published_at = layers.text("from"),
              .character = layers.text("character"),
              .subject = read_actor(layers.find("subject"), boxes),
              .victim = read_actor(layers.find("victim"), boxes)};
    for (const JsonView& view : layers.views) {
        if (std::filesystem::exists(view.file())) spec.files.push_back(view.file());  // A built-in preset is no file.
    }
    if (const auto fps = layers.find("gameFps")) spec.game_fps = fps->number_between(1, kMostGameFps);
    if (const auto cues = layers.find("cues")) {
        if (cues->members().size() > kMostCues) cues->fail(fmt::format("more than the limit of {} cues", kMostCues));
        for (const JsonView& cue : cues->members()) spec.cues.push_back(read_cue(cue, boxes));
    }
    for (const JsonView& entry : layers.items("corrections")) spec.corrections.push_back(read_correction(entry, spec));
    return spec;
}

}  // namespace framewise
