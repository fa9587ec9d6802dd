#include "pipeline/spec/spec.h"

#include <algorithm>

#include <fmt/core.h>
#include <fnmatch.h>

#include "core/take_name.h"
#include "core/text.h"
#include "pipeline/spec/layers.h"

namespace framewise {
namespace {

bool matches(const JsonView& item, const std::string& shown) {
    item.allow_keys({"match", "measure"});
    const JsonView match = item.at("match");
    return std::ranges::any_of(match.is_array() ? match.items() : std::vector{match}, [&](const JsonView& pattern) {
        return fnmatch(lower(pattern.text()).c_str(), lower(shown).c_str(), 0) == 0;
    });
}

Spec spec_from(const JsonView& json) {
    SpecLayers layers;
    layers.add(json);
    const std::optional<JsonView> video = layers.find("video");
    if (!video) json.fail("not a recording's spec: \"video\" is missing. For a preset, use --preset");
    return spec_for(layers, video->path());
}

}  // namespace

Spec spec_for(const SpecLayers& layers, const Path& video) {
    Spec spec = read_marks(layers, video);
    const std::string shown = take_name(video).shown;
    std::optional<JsonView> reads = layers.find("measure");
    // A nearer file's own reads override the items of a preset that it extends.
    const auto decider = std::ranges::find_if(
        layers.views, [](const JsonView& view) { return view.find("items") || view.find("measure"); });
    if (decider == layers.views.end()) {
        spec.hitlag_reads.emplace_back();
        spec.reads_all_cues = !spec.cues.empty();
        return spec;
    }
    const std::vector<JsonView> items = decider->items("items");
    if (const auto item = std::ranges::find_if(items, [&](const JsonView& one) { return matches(one, shown); });
        item != items.end())
        reads = item->at("measure");
    if (!reads) {
        spec.unmatched = fmt::format("no item of the preset matches \"{}\"; rename the video, or add an item", shown);
        return spec;
    }
    for (const JsonView& entry : reads->items()) add_read(entry, layers, shown, spec);
    return spec;
}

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
