#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "pipeline/spec/layers.h"

namespace framewise {

std::vector<std::string> unused_keys(const SpecLayers& layers, const Spec& spec) {
    const auto reads = [&](ActionKind kind) {
        return std::ranges::count(spec.action_reads, kind, &ActionRead::kind) > 0;
    };
    std::vector<std::string> notes;
    const auto note = [&](std::vector<std::string> keys, const auto& is_given, std::string_view why) {
        std::erase_if(keys, [&](const std::string& key) { return !is_given(key); });
        if (!keys.empty())
            notes.push_back(
                fmt::format("\"{}\" {} not used: {}", join(keys, "\", \""), keys.size() > 1 ? "are" : "is", why));
    };
    const auto is_anywhere = [&](const std::string& key) { return layers.find(key).has_value(); };
    // A file that others extend, or that has items, holds marks for reads that this video need not have.
    const auto is_own = [&](const std::string& key) {
        return !layers.views.empty() && !layers.find("items") && layers.views.front().find(key);
    };
    if (!reads(ActionKind::Meter)) note({"meter"}, is_own, "no read is a \"meter\" read");
    if (!reads(ActionKind::Motion)) {
        std::vector<std::string> keys{"knownLength", "groundHeight", "waterLevel", "verticalFov"};
        if (!reads(ActionKind::TimedRun)) keys.insert(keys.begin(), {"landmarks", "scene"});
        note(keys, is_own, "no read is a \"motion\" read");
    } else if (spec.world.landmarks.empty() && spec.world.known_length) {
        note({"scene", "waterLevel"}, is_anywhere,
             "a \"knownLength\" does not say where in the world the body is; mark \"landmarks\"");
    } else if (spec.world.surface && spec.world.surface->is_a_scene()) {
        note({"groundHeight"}, is_anywhere, "the \"scene\" gives the ground");
    }
    return notes;
}

}  // namespace framewise
