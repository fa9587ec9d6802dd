#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/starters.h"
#include "cli/terminal.h"
#include "pipeline/project/project.h"
#include "pipeline/project/survey.h"

namespace framewise {
namespace {

void copy_adapter(const InitArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Adapter adapter = adapter_for(arguments.engine);
    const Path folder = arguments.folder;
    if (!adapter.project_mark.empty() && !std::filesystem::exists(folder / adapter.project_mark))
        diagnostics.warnings.push_back({folder.generic_string(), "it has no " + adapter.project_mark +
                                                                     ", so it may not be the top of the project"});
    std::vector<std::string> copied;
    for (const Path& file : copy_starter(adapter.parts, folder)) copied.push_back(file.generic_string());
    // Double quotes mean the same to sh, cmd.exe and PowerShell.
    const std::string engine = " --engine \"" + adapter.engine + '"' + adapter.more_flags;
    const std::string record = "framewise check --record locomotion.lock.json" + engine;
    const std::string check = "framewise check" + engine + " --junit checks.xml";
    if (json) return print_json({{"copied", copied}, {"first", adapter.first_step}, {"record", record}, {"ci", check}});
    for (const std::string& file : copied) print_line("Wrote " + file);
    print_line("");
    print_line("1. " + adapter.first_step);
    print_line("2. In the project's folder, record how it moves today, and commit the lock:");
    print_line("     " + record);
    print_line("3. Add this step to your CI. It exits 1 if a value has moved:");
    print_line("     " + check);
    print_line("With a combat.lock.json in the folder, that step checks the moves too (docs/combat.md).");
}

FolderSurvey write_project(const InitArguments& arguments, const Path& file, Diagnostics& diagnostics) {
    if (arguments.sample || arguments.platformer) {
        copy_starter({{arguments.platformer ? "samples/platformer/" : "recordings/", ""}}, arguments.folder);
        return {JsonView::read(file).raw(),
                {arguments.platformer ? "the platformer sample: a controller, its adapter and its profile"
                                      : "the sample: generated clips and rendered recordings, none of it game data"},
                {}};
    }
    // The flag's path is from here, and the project's is from its own folder.
    const bool is_a_file = extension_of(arguments.profile) == ".json";
    FolderSurvey survey = survey_folder(
        arguments.folder, is_a_file ? relative_text(arguments.profile, arguments.folder) : arguments.profile,
        batch_at_the_terminal(arguments.jobs), diagnostics);
    if (!survey.starter.is_null())
        write_atomically(Path(arguments.folder) / kStarterProfileName, json_text(survey.starter));
    write_atomically(file, json_text(survey.project));
    return survey;
}

}  // namespace

void init_command(const InitArguments& arguments, bool json, Diagnostics& diagnostics) {
    if (!arguments.engine.empty()) return copy_adapter(arguments, json, diagnostics);
    const Path file = (Path(arguments.folder) / kProjectFileName).lexically_normal();
    if (std::filesystem::exists(file))
        throw Error(file.generic_string(), "it exists already, and is left as it is; remove it to start again");
    const FolderSurvey survey = write_project(arguments, file, diagnostics);
    const Path starter = file.parent_path() / kStarterProfileName;
    if (json)
        return print_json({{"written", file.generic_string()},
                           {"project", survey.project},
                           {"starterProfile", survey.starter.is_null() ? Json() : Json(starter.generic_string())},
                           {"found", survey.found},
                           {"missing", survey.missing}});
    for (const std::string& line : survey.found) print_line("Found " + line + ".");
    for (const std::string& line : survey.missing) print_line("Missing: " + line);
    if (!survey.starter.is_null())
        print_line("Wrote " + starter.generic_string() +
                   ", a profile to edit. To use it, name it as the project's \"profile\".");
    print_line("Wrote " + file.generic_string() + ". Next: framewise run" +
               (arguments.folder == "." ? "" : " " + arguments.folder));
}

}  // namespace framewise
