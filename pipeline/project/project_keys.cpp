#include "pipeline/project/project_keys.h"

#include "combat/table/combat_table.h"
#include "extract/clip/clip_file.h"
#include "extract/table/attack_table.h"
#include "locomotion/profile/typed_reading.h"

namespace framewise {
namespace {

using namespace schema;

/// One or more inputs. Each is a path, or an object with its `path` and these options.
Type inputs_type(std::string name, std::vector<Key> options) {
    options.insert(options.begin(), Key{"path", text(), "Relative to the project.", required()});
    return one_or_more(either({object(std::move(options)), text()}).defined_as(std::move(name)));
}

Type clips_type() {
    return inputs_type(
        "clip",
        {
            {"scale", number(kLeastClipScale, kMostClipScale), "Multiplies its lengths, such as 0.01 for centimetres."},
            {"root", text(), "The node that carries the body; found by default."},
            {"up", choice("axis", up_axis_names()), "The axis that points up; found by default."},
        });
}

Type recordings_type() {
    return inputs_type("recording",
                       {{"preset", text(), "The spec for the bare videos there: a path, or a built-in one."}});
}

Type sheets_type() {
    return inputs_type(
        "sheet",
        {
            {"convention", text(), "How the sheet counts its frames, as for --convention, with commas between."},
            {"encoding", text(), "Its text's encoding; found by default."},
            {"worksheet", text(), "The one to read, in a workbook; by default, all that are not hidden."},
            {"columns", map(one_or_more(text())),
             "Headings that are not the usual ones, by the names of their columns."},
            {"character", text(), "Whose moves they are, where the sheet does not say."},
            {"safe", integer_from(-kMostMoveTicks), "The least advantage on block that is safe."},
            {"punishable", integer_from(-kMostMoveTicks), "The most advantage on block that is punishable."},
        });
}

Type events_type() {
    return object({
        {"hit", one_or_more(text()), "The event on which a move hits; by default, one named Hit."},
        {"cancel", one_or_more(text()), "The event after which it can be cancelled."},
        {"end", one_or_more(text()), "The event after which its character can act."},
    });
}

Type assignment_type() {
    return object({
                      {"file", text(), "The clip's file.", required()},
                      {"take", text(), "The clip's name, where the file has several."},
                      {"body", text(), "Its body type, where the profile has several."},
                      {"action", text(), "The profile's action that it shows.", required()},
                  })
        .defined_as("assignment");
}

Type dump_type() {
    const Type pin = object({
        {"field", text(), "The field that the number is.", required()},
        {"file", text(), "The file that holds it; by default, each body's own."},
        {"pointer", text(), "A JSON pointer to it.", required()},
        {"row", text(), "Text that picks one row of a list, within which the pointer then points."},
        {"body", text(), "Whose it is."},
    });
    return object({
        {"path", text(), "The dump's folder.", by_default(".")},
        {"bodies", map(text()), "Body types, by the names of their files."},
        {"pins", list(pin), "Numbers that are known to be fields."},
    });
}

Type typescript_type() {
    return object({
        {"locomotionImports", one_or_more(text()), "Import lines for the module of the table."},
        {"referenceImports", one_or_more(text()), "Import lines for the module of the reference."},
    });
}

}  // namespace

const Type& project_type() {
    static const Type type = document({
        {"profile", text(), "A built-in profile's name, or the path of one; by default, the first built-in one."},
        {"clips", clips_type(), "Files or folders of animation clips."},
        {"recordings", recordings_type(), "Specs, or folders of them."},
        {"dump", dump_type(), "A dump of the game's configuration."},
        {"readings", one_or_more(typed_reading_type()), "Typed-in figures, which rank as published."},
        {"sheets", sheets_type(), "Frame sheets."},
        {"typescript", typescript_type(), "Settings of the TypeScript export."},
        {"assign", one_or_more(assignment_type()), "What a clip shows, whatever its name."},
        {"events", events_type(), "Which of the clips' events mark a move's figures."},
        {"attacks", one_or_more(text()), "Tables of attacks, from which moves' hitlag is worked out."},
        {"gameFps", number(1, kMostGameFps),
         "The ticks a second of the sheets and the combat table; by default the recordings', or 60."},
    });
    return type;
}

}  // namespace framewise
