#include "pipeline/spec/spec.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/platform.h"
#include "core/take_name.h"
#include "core/text.h"
#include "pipeline/spec/layers.h"

namespace framewise {
namespace {

bool matches(const JsonView& item, const std::string& shown) {
    item.allow_keys({"match", "measure"});
    const JsonView match = item.at("match");
    const auto fits = [&](const JsonView& pattern) { return matches_pattern(lower(pattern.text()), lower(shown)); };
    return match.is_array() ? std::ranges::any_of(match.items(), fits) : fits(match);
}

}  // namespace

ChosenReads chosen_reads(const SpecLayers& layers, const std::string& shown) {
    // A nearer file's own reads override the items of a preset that it extends.
    const auto decider = std::ranges::find_if(
        layers.views, [](const JsonView& view) { return view.find("items") || view.find("measure"); });
    if (decider == layers.views.end()) return {};
    for (const JsonView& item : decider->items("items")) {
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
        spec.hitlag_reads.emplace_back();
        spec.reads_all_cues = !spec.cues.empty();
    }
    std::ranges::move(unused_keys(layers, spec), std::back_inserter(spec.unused));
    return spec;
}

}  // namespace framewise
