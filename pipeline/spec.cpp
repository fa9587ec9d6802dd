#include "pipeline/spec.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/json.h"
#include "core/text.h"
#include "extract/table/attack_table.h"

namespace framewise {
namespace {

constexpr size_t kLongestExtendsChain = 16;

/// A spec and those that it extends, nearest first. Each value keeps its own file, for paths and for errors.
class Layers {
public:
    explicit Layers(JsonView json) {
        while (true) {
            json.require_format({"video", "from", "extends", "body", "character", "gameFps", "subject", "victim",
                                 "landmarks", "knownLength", "scene", "groundHeight", "waterLevel", "meter", "cues",
                                 "corrections", "attacks", "measure"});
            views.push_back(json);
            const std::optional<JsonView> parent = json.find("extends");
            if (!parent) return;
            if (views.size() >= kLongestExtendsChain)
                parent->fail("specs extend each other in a circle, or past the limit of 16");
            json = JsonView::read(parent->path());
        }
    }

    [[nodiscard]] std::optional<JsonView> find(std::string_view key) const {
        for (const JsonView& view : views) {
            if (auto value = view.find(key)) return value;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string text(std::string_view key) const { return find(key) ? find(key)->text() : ""; }

    std::vector<JsonView> views;
};

std::vector<JsonView> exactly(size_t count, const JsonView& list, std::string_view shape) {
    if (!list.is_array() || list.items().size() != count) list.fail(fmt::format("expected {}", shape));
    return list.items();
}

std::pair<int, int> read_frames(const JsonView& list, std::string_view shape, int least_length) {
    const std::vector<JsonView> ends = exactly(2, list, shape);
    const int first = ends[0].integer_from(0);
    return {first, ends[1].integer_from(first + least_length)};
}

std::optional<Mark> read_mark(const std::optional<JsonView>& json) {
    if (!json) return std::nullopt;
    json->allow_keys({"frame", "box", "feet"});
    constexpr double kFarthest = 1e6;
    const std::vector<JsonView> box = exactly(4, json->at("box"), "[x, y, width, height]");
    return Mark{json->find("frame") ? json->at("frame").integer_from(0) : 0,
                {box[0].number_between(-kFarthest, kFarthest), box[1].number_between(-kFarthest, kFarthest),
                 box[2].number_between(1, kFarthest), box[3].number_between(1, kFarthest)}};
}

/// `name` may also be "ability/name", for a character with two attacks of one name.
Attack look_up_attack(const JsonView& name, const Layers& layers, Spec& spec) {
    const std::optional<JsonView> table = layers.find("attacks");
    if (!table) name.fail("an attack given by name needs \"attacks\", the path of the table that lists it");
    spec.files.push_back(table->path());
    const std::vector<Attack> attacks = read_attack_table(table->path());
    std::vector<std::string> names;
    std::vector<std::string> characters;
    std::vector<Attack> found;
    for (const Attack& attack : attacks) {
        characters.push_back(attack.character);
        if (!spec.character.empty() && !attack.character.empty() &&
            !same_ignoring_case(attack.character, spec.character))
            continue;
        names.push_back(attack.name);
        if (same_ignoring_case(attack.name, name.text()) ||
            same_ignoring_case(attack.ability + "/" + attack.name, name.text())) {
            found.push_back(attack);
        }
    }
    if (names.empty()) name.fail("in the table of attacks, " + unknown_name("character", spec.character, characters));
    if (found.empty()) name.fail(unknown_name("attack", name.text(), names));
    if (found.size() > 1) {
        name.fail(fmt::format("{} have that name; give the spec a \"character\", or write \"ability/name\"",
                              counted(found.size(), "attack")));
    }
    return found.front();
}

void read_one(const JsonView& entry, const Layers& layers, Spec& spec) {
    const std::vector<std::string> kinds{"hitlag", "cues", "count", "move", "motion", "timedRun", "meter"};
    const std::string& kind = kinds[entry.at("read").choice("read", kinds)];
    if (kind != "hitlag") {
        if (std::ranges::count(spec.other_reads, kind) == 0) spec.other_reads.push_back(kind);
        return;
    }
    entry.allow_keys({"read", "attack", "poiseBroken", "frames"});
    HitlagRead read;
    if (const auto frames = entry.find("frames"))
        std::tie(read.first_frame, read.last_frame) = read_frames(*frames, "[first, last]", 0);
    if (const auto attack = entry.find("attack"))
        read.attack = attack->is_text() ? look_up_attack(*attack, layers, spec) : read_attack(*attack);
    if (const auto broken = entry.find("poiseBroken")) {
        if (!read.attack) broken->fail("this needs an \"attack\" to be about");
        read.attack->poise_broken = broken->boolean();
    }
    spec.hitlag_reads.push_back(read);
}

void read_correction(const JsonView& entry, const Layers& layers, Spec& spec) {
    entry.allow_keys({"of", "strike", "set"});
    std::vector<std::string> targets{"hitlag", "victimHitlag"};
    if (const auto cues = layers.find("cues"))
        std::ranges::transform(cues->members(), std::back_inserter(targets), &JsonView::key);
    const size_t target = entry.at("of").choice("thing to correct", targets);
    if (target == 1 && !spec.victim) entry.fail("the spec marks no victim");
    if (entry.find("strike").has_value() == entry.find("set").has_value())
        entry.fail("give either \"strike\" or \"set\"");
    Correction correction{.strike = entry.find("strike").has_value()};
    if (correction.strike) {
        correction.start = entry.at("strike").integer_from(0);
    } else {
        std::tie(correction.start, correction.end) = read_frames(entry.at("set"), "[start, end]", 1);
    }
    if (target < 2) spec.corrections.push_back({target == 0 ? "subject" : "victim", correction});
}

Spec spec_from(const JsonView& json) {
    const Layers layers(json);
    const std::optional<JsonView> video = layers.find("video");
    if (!video) json.fail("not a recording's spec: \"video\" is missing");
    Spec spec{.video = video->path(),
              .published_at = layers.text("from"),
              .character = layers.text("character"),
              .subject = read_mark(layers.find("subject")),
              .victim = read_mark(layers.find("victim"))};
    std::ranges::transform(layers.views, std::back_inserter(spec.files), &JsonView::file);
    if (const auto fps = layers.find("gameFps")) spec.game_fps = fps->number_between(1, kMostGameFps);
    if (const auto reads = layers.find("measure")) {
        for (const JsonView& entry : reads->items()) read_one(entry, layers, spec);
    } else {
        spec.hitlag_reads.emplace_back();
    }
    if (const auto corrections = layers.find("corrections")) {
        for (const JsonView& entry : corrections->items()) read_correction(entry, layers, spec);
    }
    return spec;
}

}  // namespace

Spec read_spec(const Path& file) {
    if (extension_of(file) != ".json") {
        require_file(file, std::numeric_limits<std::uintmax_t>::max());
        throw Error(file.string(),
                    "not a spec, which is a .json file. For a video with no spec, use \"framewise hitlag\"");
    }
    return spec_from(JsonView::read(file));
}

std::vector<Spec> read_specs(const Path& path, Diagnostics& diagnostics) {
    std::vector<Spec> specs;
    diagnostics.attempt([&] {
        if (!is_a_folder(path)) return specs.push_back(read_spec(path));
        for (const Path& file : find_files(path, {".json"})) {
            diagnostics.attempt([&] {
                const JsonView json = JsonView::read(file);
                if (json.find("video")) specs.push_back(spec_from(json));
            });
        }
    });
    return specs;
}

}  // namespace framewise
