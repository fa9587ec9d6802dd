#include "pipeline/spec/spec.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/take_name.h"
#include "core/text.h"
#include "pipeline/batch/request.h"
#include "pipeline/spec/layers.h"
#include "pipeline/spec/spec_keys.h"

namespace framewise {
namespace {

bool matches(const KeyedJson& item, const std::string& shown) {
    return std::ranges::any_of(item.at("match").items(), [&](const KeyedJson& pattern) {
        return matches_pattern(lower(pattern.text()), lower(shown));
    });
}

/// With none of its keys.
void add_plain_read(std::string_view kind, const SpecLayers& layers, Spec& spec) {
    add_read(JsonView::parse(fmt::format(R"({{"read": "{}"}})", kind), spec.name), layers, "", spec);
}

/// Names the marks that the spec gives, and that only reads which it lacks would use.
void warn_of_unused_marks(const SpecLayers& layers, Spec& spec) {
    // A file that others extend, or that has items, holds marks for reads that this video need not have.
    if (layers.find("items")) return;
    std::set<std::string> settled;
    for (const ReadKind& kind : layers.format->kinds) {
        if (spec.has_read(kind.name)) settled.insert(kind.marks.begin(), kind.marks.end());
    }
    for (const ReadKind& kind : layers.format->kinds) {
        std::vector<std::string> unused;
        for (const std::string& key : kind.marks) {
            if (layers.views.front().find(key) && settled.insert(key).second) unused.push_back(key);
        }
        warn_of_unused_keys(unused, fmt::format("no read is a \"{}\" read", kind.name), spec);
    }
}

}  // namespace

bool Spec::has_read(std::string_view kind) const {
    return std::ranges::any_of(reads, [&](const SpecRead& read) { return read.kind == kind; });
}

void add_read(const JsonView& entry, const SpecLayers& layers, const std::string& shown, Spec& spec) {
    const KeyedJson keyed(entry, layers.format->read_type());
    const ReadKind& kind = *layers.format->find(keyed.at("read").text());
    spec.reads.push_back({kind.name, kind.parse(keyed, {layers, shown, spec})});
}

ChosenReads chosen_reads(const SpecLayers& layers, const std::string& shown) {
    // A nearer file's own reads override the items of a preset that it extends.
    const auto decider = std::ranges::find_if(
        layers.views, [](const JsonView& view) { return view.find("items") || view.find("measure"); });
    if (decider == layers.views.end()) return {};
    for (const KeyedJson& item : KeyedJson(*decider, layers.format->type).items("items")) {
        if (matches(item, shown)) return {item.at("measure"), true};
    }
    return {layers.find("measure"), decider->find("items").has_value()};
}

Spec spec_for(const SpecLayers& layers, const Path& video, const Path& name) {
    Spec spec = read_marks(layers, video);
    spec.name = name;
    const std::string shown = take_name(video).shown;
    const auto [reads, is_by_name] = chosen_reads(layers, shown);
    if (reads) {
        for (const JsonView& entry : reads->items()) add_read(entry, layers, shown, spec);
    } else if (is_by_name) {
        spec.unmatched = fmt::format("no item of the preset matches \"{}\"; rename the video, or add an item", shown);
    } else {
        add_plain_read("hitlag", layers, spec);
        if (!spec.cues.empty()) add_plain_read("cues", layers, spec);
    }
    warn_of_unused_marks(layers, spec);
    return spec;
}

Spec bare_spec(const Path& video, const BareVideo& bare) {
    Spec spec{.video = video,
              .name = video,
              .game_fps = bare.game_fps,
              .subject = bare.subject,
              .victim = bare.victim,
              .learned = bare.learned,
              .freeze = bare.freeze};
    add_plain_read("hitlag", {}, spec);
    return spec;
}

}  // namespace framewise
