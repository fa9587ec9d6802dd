#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/project/project.h"
#include "pipeline/project/survey.h"

namespace framewise {
namespace {

/// `name` is its folder under share/framewise, or beside a command that is not installed.
Path sample_folder(const std::string& name) {
    const Path own = own_executable().parent_path();
    const Path installed = (own / "../share/framewise" / name).lexically_normal();
    if (is_a_folder(installed)) return installed;
    if (is_a_folder(own / name)) return own / name;
    throw Error(installed.string(),
                "the sample is not there; run the command where it was built, or install it with cmake --install");
}

void copy_sample(const Path& sample, const Path& folder) {
    const std::vector<Path> files =
        find_files(sample, {".json", ".fbx", ".bvh", ".mp4", ".csv", ".md", ".mjs"}, sample / "out");
    for (const Path& file : files) {
        if (const Path copy = folder / relative_text(file, sample); std::filesystem::exists(copy))
            throw Error(copy.string(), "it exists already, and is left as it is; name an empty folder");
    }
    for (const Path& file : files)
        write_atomically(folder / relative_text(file, sample), read_bytes(file, kMostClipBytes));
}

FolderSurvey write_project(const InitArguments& arguments, const Path& file, Diagnostics& diagnostics) {
    if (arguments.sample || arguments.platformer) {
        copy_sample(sample_folder(arguments.platformer ? "samples/platformer" : "sample"), arguments.folder);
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
    const Path file = (Path(arguments.folder) / kProjectFileName).lexically_normal();
    if (std::filesystem::exists(file))
        throw Error(file.string(), "it exists already, and is left as it is; remove it to start again");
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
        print_line("Wrote " + starter.string() +
                   ", a profile to edit. To use it, name it as the project's \"profile\".");
    print_line("Wrote " + file.string() + ". Next: framewise run" +
               (arguments.folder == "." ? "" : " " + arguments.folder));
}

}  // namespace framewise
