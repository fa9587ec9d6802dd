#include "reference/exports/gcsim.h"

#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "reference/templates/template.h"

namespace framewise {
namespace {

constexpr std::string_view kGcsimMark = "Frames counted by framewise. It writes this file again with --gcsim.";

/// Both are by `KitVerb`: gcsim's name for the action that follows, and the start of its variables' names.
constexpr std::array kActionNames{"Attack", "Charge", "Skill", "Skill", "Skill",
                                  "Burst",  "Dash",   "Jump",  "Walk",  "Swap"};
constexpr std::array kVariableNames{"attack", "charge", "skill", "skillPress", "skillHold", "burst", "dash", "jump"};

std::string go_package(const std::string& character) {
    const std::string name = join(words_of(character), "");
    const bool is_taken = has_word(
        name, {"break",   "case",  "chan",   "const",  "continue", "default", "defer",     "else", "fallthrough",
               "for",     "func",  "go",     "goto",   "if",       "import",  "interface", "main", "map",
               "package", "range", "return", "select", "struct",   "switch",  "type",      "var"});
    return is_identifier(name) && !is_taken ? name : "character";
}

/// "{11, 21}".
std::string go_list(const std::map<int, int>& hitmarks) {
    std::vector<std::string> ticks;
    for (const auto& [number, tick] : hitmarks) ticks.push_back(std::to_string(tick));
    return "{" + join(ticks, ", ") + "}";
}

View slice_view(const KitAction& action, const ActionFrames& frames, bool is_first) {
    const bool is_normal = action.verb == KitVerb::Attack;
    const auto cancel_view = [](const auto& cancel) -> View {
        return {{"next", kActionNames.at(static_cast<size_t>(cancel.first))}, {"ticks", std::to_string(cancel.second)}};
    };
    return {{"is_first", is_first},
            {"label", action.name()},
            {"slice", is_normal ? fmt::format("attackFrames[{}]", action.number - 1)
                                : std::string(kVariableNames.at(static_cast<size_t>(action.verb))) + "Frames"},
            {"last_hit", is_normal && !frames.hitmarks.empty()
                             ? fmt::format("attackHitmarks[{}][{}]", action.number - 1, frames.hitmarks.size() - 1)
                             : ""},
            {"length", std::to_string(frames.length().value())},
            {"cancels", list_view(frames.cancels, cancel_view)}};
}

}  // namespace

std::string gcsim_source(const Kit& kit, const std::string& character) {
    std::vector<std::string> normals;
    std::vector<View> abilities;
    std::vector<View> slices;
    bool has_cancels = false;
    for (const auto& [action, frames] : kit.actions) {
        if (frames.length()) slices.push_back(slice_view(action, frames, slices.empty()));
        has_cancels = has_cancels || !frames.cancels.empty();
        if (action.verb == KitVerb::Attack) {
            normals.resize(static_cast<size_t>(action.number), "{}");
            normals.back() = go_list(frames.hitmarks);
            continue;
        }
        abilities.push_back(
            {{"name", kVariableNames.at(static_cast<size_t>(action.verb))},
             {"hitmark", frames.hitmarks.size() == 1 ? std::to_string(frames.hitmarks.begin()->second) : ""},
             {"hitmarks", frames.hitmarks.size() > 1 ? go_list(frames.hitmarks) : ""},
             {"has_frames", frames.length().has_value()}});
    }
    return render("exports/gcsim.go", {{"mark", kGcsimMark},
                                       {"remarks", kit.remarks},
                                       {"package", go_package(character)},
                                       {"has_cancels", has_cancels},
                                       {"normal_count", normals.empty() ? View() : View(normals.size())},
                                       {"normal_hitmarks", "{" + join(normals, ", ") + "}"},
                                       {"abilities", abilities},
                                       {"slices", slices}});
}

bool is_our_gcsim_source(std::string_view start) {
    return start.starts_with("// " + std::string(kGcsimMark));
}

}  // namespace framewise
