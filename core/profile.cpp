#include "core/profile.h"

#include <algorithm>

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"

namespace framewise {
namespace {

template <typename Named>
std::vector<std::string> names_in(const std::vector<Named>& list) {
    std::vector<std::string> names;
    std::ranges::transform(list, std::back_inserter(names), &Named::name);
    return names;
}

template <typename Named>
const Named* find_named(const std::vector<Named>& list, std::string_view name) {
    const auto found =
        std::ranges::find_if(list, [&](const Named& each) { return same_ignoring_case(each.name, trim(name)); });
    return found == list.end() ? nullptr : &*found;
}

constexpr int kAfterAnyProfiles = 1'000'000;

}  // namespace

const FieldSpec& hitlag_field() {
    static const FieldSpec field{
        "hitlag",      "attack", FigureKind::Ticks, "the length of the halt when an attack lands",
        Topic::Hitlag, {},       kAfterAnyProfiles};
    return field;
}

const FieldSpec& frame_count_field() {
    static const FieldSpec field{
        "frameCount",     "count", FigureKind::Ticks,    "the time between two events, less any hitlag",
        Topic::FrameData, {},      kAfterAnyProfiles + 1};
    return field;
}

const std::vector<std::string>& setting_names() {
    static const std::vector<std::string> names{"floor", "air", "water", "wall", "slope"};
    return names;
}

std::string RecordingScript::seconds_of(size_t step) const {
    return std::to_string(step == 0 ? 0 : steps[step - 1].until) + " to " + std::to_string(steps[step].until);
}

std::vector<FieldSpec> Profile::fields_of(Topic topic) const {
    std::vector<FieldSpec> found;
    std::ranges::copy_if(fields, std::back_inserter(found),
                         [&](const FieldSpec& field) { return field.topic == topic; });
    return found;
}

std::vector<FieldSpec> Profile::filmed_fields(std::string_view action, bool on_the_meter) const {
    std::vector<FieldSpec> found = fields_of(on_the_meter ? Topic::Stamina : Topic::Locomotion);
    std::erase_if(found, [&](const FieldSpec& field) {
        return !info(field.figure).shows_on_film ||
               (field.action != action && std::ranges::count(field.also, action) == 0);
    });
    return found;
}

const FieldSpec* Profile::find_field(std::string_view field) const {
    return find_named(fields, field);
}

const Action* Profile::find_action(std::string_view action) const {
    return find_named(actions, action);
}

const FieldSpec& Profile::field_named(std::string_view field, const std::string& file) const {
    if (const FieldSpec* found = find_field(field)) return *found;
    throw Error(file, unknown_name("field", field, names_in(fields)));
}

const BodyType& Profile::body_named(const JsonView& text) const {
    return bodies[text.choice("body type", names_in(bodies))];
}

const Action& Profile::action_named(const JsonView& text) const {
    return actions[text.choice("action", names_in(actions))];
}

std::string Profile::clip_name(const BodyType& body, const std::string& clip) const {
    std::string text = clip_pattern;
    for (const auto& [mark, word] : {std::pair{"{action}", clip}, std::pair{"{body}", body.name_in_clips}}) {
        if (const size_t at = text.find(mark); at != std::string::npos)
            text.replace(at, std::string_view(mark).size(), word);
    }
    return text;
}

}  // namespace framewise
