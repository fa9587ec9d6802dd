#include "locomotion/table/clip_names.h"

#include <algorithm>

#include "core/text.h"

namespace framewise {

std::vector<ClipRule> clip_rules_of(const Profile& profile) {
    std::vector<ClipRule> rules = profile.clip_rules;
    for (const FieldSpec& field : profile.fields) {
        if (info(field.figure).family == FigureFamily::Motion &&
            std::ranges::count(rules, field.name, &ClipRule::field) == 0)
            rules.push_back({field.name, field.action, field.figure, false});
    }
    return rules;
}

std::optional<std::string> profile_clip_in(const Profile& profile, const std::string& name) {
    const std::vector<std::string> parts = split(name, "|@:.#(");
    // A game that names its clips has said which of them to trust.
    const std::vector<ClipRule> rules = profile.clip_rules.empty() ? clip_rules_of(profile) : profile.clip_rules;
    for (const BodyType& body : profile.bodies) {
        for (const ClipRule& rule : rules) {
            const std::string wanted = profile.clip_name(body, rule.clip);
            const auto is_it = [&](const std::string& part) { return same_ignoring_case(trim(part), wanted); };
            if (is_it(name) || std::ranges::any_of(parts, is_it)) return wanted;
        }
    }
    return std::nullopt;
}

const BodyType* body_mentioned_in(const Profile& profile, const std::string& name) {
    const std::string words = " " + join(words_of(name), " ") + " ";
    // Full names first: "MediumMale" also holds "Male", which may be another body's name in clips.
    for (const auto spelling : {&BodyType::name, &BodyType::name_in_clips}) {
        std::vector<const BodyType*> mentioned;
        for (const BodyType& body : profile.bodies) {
            if (words.find(" " + join(words_of(body.*spelling), " ") + " ") != std::string::npos)
                mentioned.push_back(&body);
        }
        if (!mentioned.empty()) return mentioned.size() == 1 ? mentioned.front() : nullptr;
    }
    return nullptr;
}

}  // namespace framewise
