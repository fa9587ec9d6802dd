#include "pipeline/project/project.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "locomotion/profile/typed_reading.h"
#include "pipeline/project/project_keys.h"
#include "pipeline/sheets.h"
#include "reference/exports/typescript.h"

namespace framewise {
namespace {

ClipInput read_clip_input(const KeyedJson& entry) {
    if (!entry.is_object()) return {entry.path(), {}};
    ClipInput input{entry.at("path").path(), {.root = entry.text_or("root", "")}};
    input.options.scale = entry.find_number("scale");
    if (const auto up = entry.find("up")) input.options.up = up_axis_names()[up->choice()];
    return input;
}

/// The action may also go by the name of its clip, such as RunCycle.
AssignedClip read_assignment(const KeyedJson& entry, const Profile& profile) {
    const KeyedJson action = entry.at("action");
    const auto rule = std::ranges::find_if(
        profile.clip_rules, [&](const ClipRule& each) { return same_ignoring_case(each.clip, action.text()); });
    const bool is_a_clip_name = profile.find_action(action.text()) == nullptr && rule != profile.clip_rules.end();
    const bool has_one_body = profile.bodies.size() == 1 && !entry.find("body");
    return {entry.at("file").path(),
            {entry.text_or("take", ""),
             has_one_body ? profile.bodies.front().name : profile.body_named(entry.at("body")).name,
             is_a_clip_name ? profile.find_field(rule->field)->action : profile.action_named(action).name}};
}

RecordingInput read_recording_input(const KeyedJson& entry) {
    if (!entry.is_object()) return {entry.path()};
    return {entry.at("path").path(), entry.text_or("preset", "")};
}

SheetInput read_sheet_input(const KeyedJson& entry) {
    if (!entry.is_object()) return {entry.path()};
    SheetManner manner;
    manner.encoding = entry.text_or("encoding", "");
    manner.worksheet = entry.text_or("worksheet", "");
    manner.convention = split(entry.text_or("convention", ""), ",");
    for (const KeyedJson& column : entry.members("columns")) {
        for (const KeyedJson& heading : column.items()) manner.columns.emplace_back(column.key(), heading.text());
    }
    if (const auto safe = entry.find("safe")) manner.options.safe = safe->integer();
    if (const auto punishable = entry.find("punishable")) manner.options.punishable = punishable->integer();
    const std::string source = entry.file().generic_string();
    return {entry.at("path").path(), options_of(manner, source), reading_of(manner, source),
            entry.text_or("character", "")};
}

EventNames read_event_names(const KeyedJson& events) {
    NamedTexts names;
    for (const std::string& role : event_role_names()) {
        for (const KeyedJson& name : events.items(role)) names.emplace_back(role, name.text());
    }
    return event_names_of(names, events.file().generic_string());
}

std::vector<std::string> read_imports(const KeyedJson& settings, std::string_view key,
                                      std::string (*clash_of)(const std::string&)) {
    std::vector<std::string> lines;
    for (const KeyedJson& line : settings.items(key)) {
        if (!is_import_line(line.text()))
            line.fail("expected one line such as: import { BodyType } from './BodyType';");
        if (const std::string name = clash_of(line.text()); !name.empty())
            line.fail("the generated module needs the name " + name +
                      " for itself; import it under another, with \"as\"");
        if (std::ranges::count(lines, line.text()) == 0) lines.push_back(line.text());
    }
    return lines;
}

}  // namespace

Project read_project(const Path& path) {
    const Path file = is_a_folder(path) ? (path / kProjectFileName).lexically_normal() : path;
    const KeyedJson json(JsonView::read(file), project_type());
    Project project{file, load_profile(json.text_or("profile", ""), file)};
    for (const KeyedJson& entry : json.items("clips")) project.clips.push_back(read_clip_input(entry));
    for (const KeyedJson& entry : json.items("assign")) {
        const Path& assigned = project.assigned.emplace_back(read_assignment(entry, project.profile)).file;
        // It is read whether or not a folder holds it, and with that folder's options if one does.
        if (std::ranges::count(project.clips, assigned, &ClipInput::path) == 0) project.clips.push_back({assigned, {}});
    }
    for (const KeyedJson& entry : json.items("recordings")) project.recordings.push_back(read_recording_input(entry));
    const Origin typed{Source::Published, "typed into the project", {input_at(file, project.folder())}};
    for (const KeyedJson& entry : json.items("readings"))
        project.readings.push_back(read_typed_reading(entry, project.profile, typed));
    if (const auto settings = json.find("typescript")) {
        project.locomotion_imports = read_imports(*settings, "locomotionImports", clash_with_locomotion_map);
        project.reference_imports = read_imports(*settings, "referenceImports", clash_with_reference);
    }
    if (const auto dump = json.find("dump")) project.dump = read_dump_input(*dump, project.profile);
    if (const auto rate = json.find("gameFps")) {
        project.game_fps = rate->number();
        if (rate->number() != std::round(rate->number())) rate->fail("expected a whole number");
    }
    for (const KeyedJson& entry : json.items("sheets")) project.sheets.push_back(read_sheet_input(entry));
    if (const auto events = json.find("events")) project.events = read_event_names(*events);
    for (const KeyedJson& entry : json.items("attacks")) project.attacks.push_back(entry.path());
    return project;
}

}  // namespace framewise
