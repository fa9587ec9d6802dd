#include "locomotion/profile/profile_keys.h"

#include "core/profile.h"
#include "locomotion/profile/typed_reading.h"

namespace framewise {
namespace {

using namespace schema;

// These limits keep a trial finite, and are far past any game's needs.
constexpr double kLeastScriptSeconds = 0.1;
constexpr double kMostScriptSeconds = 120;
constexpr double kLeastBoxMetres = 1e-3;
constexpr double kMostMetres = 10'000;
constexpr size_t kMostScriptItems = 1000;
constexpr size_t kMostDeclared = 500;

Type script_list(Type item) {
    return list(std::move(item)).at_most(kMostScriptItems, "items");
}

Type words_type() {
    return one_or_more(text()).at_most(kMostScriptItems, "items").defined_as("words");
}

Type point_type(double least) {
    return tuple("[x, y, z]", 3, number(least, kMostMetres));
}

/// Laid over that of the profile which this one extends, name by name. Null removes a name.
Type overrides(const Type& value, std::string noun) {
    return map(value.or_null()).at_most(kMostDeclared, std::move(noun));
}

Type input_type() {
    return object({
        {"at", number(0, kMostScriptSeconds), "Seconds from the start. With no other key, all is let go.", required()},
        {"move", tuple("[x, z]", 2, number(-1, 1)), "The stick from then on; [0, -1] is forward."},
        {"hold", words_type(), "The buttons that are held from then on."},
        {"press", words_type(), "The buttons that are pressed for one step."},
    });
}

Type world_type() {
    const Type box = object({
        {"center", point_type(-kMostMetres), "In metres.", required()},
        {"size", point_type(kLeastBoxMetres), "In metres.", required()},
        {"pitch", number(-4, 4), "Its tilt about x, in radians.", by_default("0")},
        {"climbable", boolean(), "Whether a body may climb it.", by_default("false")},
    });
    return object({
        {"boxes", script_list(box), "All that is solid; by default, flat ground."},
        {"waterLevel", number(-kMostMetres, kMostMetres), "The height of the water's surface, in metres."},
    });
}

Type recording_type() {
    const Type step = object({
        {"until", integer_from(1), "When it ends, in seconds from the start.", required()},
        {"do", text(), "What the player does.", required()},
    });
    return object({
        {"title", text(), "Its heading; by default, the action's name."},
        {"where", text(), "The place to record it in.", by_default("Anywhere with landmarks in the picture.")},
        {"steps", script_list(step), "What to do, in order.", required()},
    });
}

Type action_type() {
    return object({
        {"seconds", number(kLeastScriptSeconds, kMostScriptSeconds), "How long its trial lasts."},
        {"inputs", script_list(input_type()), "Its script, in order of time."},
        {"world", world_type(), "What its trial stands in."},
        {"start", point_type(-kMostMetres), "Where the feet start, in metres."},
        {"needs", words_type(), "What an engine must support to be given its trial; by default, its name."},
        {"setting", choice("setting", setting_names()), "Lays the trial out from the table's values instead."},
        {"after", text(), "The action that leads into it."},
        {"recording", recording_type(), "How a person records it in the game."},
    });
}

Type field_type() {
    return object({
        {"action", text(), "The action that shows it. A new field needs one."},
        {"figure", choice("figure", figure_names()), "What is measured of the action. A new field needs one."},
        {"meaning", text(), "Completes \"What is ...?\"."},
        {"also", list(text()), "Other actions whose recordings show it."},
        {"provisional", field_value_type(), "Its value until something measures it."},
    });
}

Type body_type() {
    return object({
        {"nameInClips", text(), "What clips' names call it; by default, its own name."},
        {"humanScale", number(1e-3, 1e3), "Its Avatar's scale, for humanoid clips."},
    });
}

Type clip_rule_type() {
    return object({
        {"action", text(), "What stands for {action} in the clip's name.", required()},
        {"read", choice("measure", figure_names()), "The figure to read from it; by default, the field's own."},
    });
}

Type hitlag_type() {
    return object(
        {{"defenseHaltSeconds", number(0, 10), "Added to a halt while the victim's poise holds.", required()}});
}

}  // namespace

const Type& profile_type() {
    static const Type type = document({
        {"name", text(), "For the reference; by default, the file's name."},
        {"extends", text(), "A built-in profile's name, or the path of one, to add to."},
        {"bodies", map(body_type()).named_by_identifiers().at_most(kMostBodies, "body types"),
         "The body types, by name. It is needed unless they are inherited, and then replaces them."},
        {"actions", overrides(action_type(), "actions").named_by_identifiers(), "What a body can do, by name."},
        {"fields", overrides(field_type(), "fields").named_by_identifiers(), "The table's fields, by name."},
        {"clipName", text(), "The pattern of a clip's name, with {body} and {action}."},
        {"clips", overrides(clip_rule_type(), "fields"), "Which clip gives a field, by the field's name."},
        {"provisional", overrides(field_value_type(), "fields"), "Values until something measures them, by field."},
        {"published", list(typed_reading_type()), "Figures that others have published."},
        {"open", list(text()), "Fields whose published figure is too rough to close the question."},
        {"hitlag", hitlag_type(), "The constants of the game's hitlag formula."},
    });
    return type;
}

}  // namespace framewise
