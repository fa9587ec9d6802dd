#include "pipeline/project/proposals.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "locomotion/table/clip_names.h"

namespace framewise {
namespace {

using Words = std::vector<std::string>;

/// A clip with one of these in its name is some other motion than the plain one, unless its action has the word too.
constexpr std::string_view kOtherMotions =
    "back backward backwards bwd bck b left l lt right r rt fl fr bl br side strafe turn turning pivot lean start stop "
    "end to "
    "land landing idle aim attack hit hurt injured carry crouch crouched crouching sneak double wall air stairs up "
    "down "
    "slow fast additive jump fall roll slide dash dodge";
/// These add nothing to what a clip is.
constexpr std::string_view kPlainWords = "fwd forward forwards f front n loop cycle anim rm root motion";

bool is_among(const std::string& word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

bool says(const std::string& word, const std::string& action_word) {
    return word == action_word || word == action_word + "ing" || word == action_word + action_word.back() + "ing" ||
           (action_word == "run" && (word == "jog" || word == "jogging"));
}

/// How many words the name has beyond the action's. Empty if it is not that action's plain motion.
std::optional<size_t> spare_words(const std::string& name, const std::string& action) {
    Words words = words_of(name.substr(name.find_last_of("@|") + 1));
    for (const std::string& wanted : words_of(action)) {
        if (std::erase_if(words, [&](const std::string& word) { return says(word, wanted); }) == 0) return std::nullopt;
    }
    if (std::ranges::any_of(words, [](const std::string& word) { return is_among(word, kOtherMotions); }))
        return std::nullopt;
    return static_cast<size_t>(
        std::ranges::count_if(words, [](const std::string& word) { return !is_among(word, kPlainWords); }));
}

/// A file's only clip is often called "Take 001", so it goes by the file's name.
std::string telling_name(const ClipSource& source, const RootTrack& clip) {
    return source.contents.clips.size() == 1 ? Path(source.input.path).stem().string() : clip.name;
}

struct Candidate {
    ClipSource* source;
    const RootTrack* clip;
    size_t spare_words;
};

std::vector<Candidate> best_candidates(const Profile& profile, const BodyType& body, const Action& action,
                                       std::vector<ClipSource>& sources) {
    std::vector<Candidate> best;
    for (ClipSource& source : sources) {
        for (const RootTrack& clip : source.contents.clips) {
            const std::optional<size_t> spare = spare_words(telling_name(source, clip), action.name);
            if (!spare || (!best.empty() && *spare > best.front().spare_words)) continue;
            if (profile.bodies.size() > 1 && body_mentioned_in(profile, source.input.path + " " + clip.name) != &body)
                continue;
            if (!best.empty() && *spare < best.front().spare_words) best.clear();
            best.push_back({&source, &clip, *spare});
        }
    }
    return best;
}

bool is_named_anywhere(const std::string& action, const std::vector<ClipSource>& sources) {
    return std::ranges::any_of(sources, [&](const ClipSource& source) {
        return std::ranges::any_of(source.contents.clips, [&](const RootTrack& clip) {
            return spare_words(telling_name(source, clip), action).has_value();
        });
    });
}

}  // namespace

void propose_assignments(const Profile& profile, std::vector<ClipSource>& sources,
                         std::vector<std::string>& undecided) {
    const std::vector<ClipRule> rules = clip_rules_of(profile);
    for (const BodyType& body : profile.bodies) {
        for (const Action& action : profile.actions) {
            if (std::ranges::count(rules, action.name, &ClipRule::clip) == 0) continue;
            const std::vector<Candidate> best = best_candidates(profile, body, action, sources);
            if (best.size() == 1) {
                const auto& [source, clip, spare] = best.front();
                source->assignments.push_back(
                    {source->contents.clips.size() == 1 ? "" : clip->name, body.name, action.name});
            } else if (!best.empty()) {
                undecided.push_back(
                    fmt::format("which clip is {}'s {}: {} fit alike, such as {} and {}. Add one under \"assign\"",
                                body.name, action.name, best.size(), telling_name(*best[0].source, *best[0].clip),
                                telling_name(*best[1].source, *best[1].clip)));
            }
        }
    }
}

Json starter_profile(const std::string& name, const Profile& base, const std::vector<ClipSource>& sources) {
    Json json{{"format", kFormat},
              {"name", name},
              {"extends", base.name},
              {"note",
               "Add your game's actions and fields, and set a field that it lacks to null. Then name this file as the "
               "\"profile\" in framewise.json."},
              {"bodies", Json::object()},
              {"actions", Json::object()},
              {"fields", Json::object()}};
    for (const BodyType& body : base.bodies) json["bodies"][body.name] = Json::object();
    if (is_named_anywhere("crouch", sources) || is_named_anywhere("crouchWalk", sources)) {
        json["actions"]["crouch"] =
            Json::parse(R"({"seconds": 4, "inputs": [{"at": 0, "move": [0, -1], "hold": ["crouch"]}]})");
        json["fields"]["crouchSpeed"] = {{"action", "crouch"}, {"figure", "speed"}};
    }
    for (const std::string action : {"roll", "dodge", "dash", "slide"}) {
        if (!is_named_anywhere(action, sources)) continue;
        json["actions"][action] = {{"seconds", 3}, {"inputs", {{{"at", 0.5}, {"press", {action}}}}}};
        json["fields"][action + "Distance"] = {{"action", action}, {"figure", "ground"}};
        json["fields"][action + "Seconds"] = {{"action", action}, {"figure", "seconds"}};
    }
    json["fields"]["airSeconds"] = {{"action", "jump"}, {"figure", "airSeconds"}};
    return json;
}

}  // namespace framewise
