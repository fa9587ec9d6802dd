#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/project/project.h"
#include "pipeline/project/survey.h"

namespace framewise {
namespace {

Path sample_folder() {
    const Path own = own_executable().parent_path();
    const Path installed = (own / "../share/framewise/sample").lexically_normal();
    if (is_a_folder(installed)) return installed;
    if (is_a_folder(own / "sample")) return own / "sample";
    throw Error(installed.string(), "the sample is not installed");
}

void copy_sample(const Path& folder) {
    const Path sample = sample_folder();
    const std::vector<Path> files = find_files(sample, {".json", ".fbx", ".mp4", ".csv", ".md"}, sample / "out");
    for (const Path& file : files) {
        if (const Path copy = folder / relative_text(file, sample); std::filesystem::exists(copy))
            throw Error(copy.string(), "it exists already, and is left as it is; name an empty folder");
    }
    for (const Path& file : files)
        write_atomically(folder / relative_text(file, sample), read_bytes(file, kMostClipBytes));
}

FolderSurvey write_project(const InitArguments& arguments, const Path& file, Diagnostics& diagnostics) {
    if (arguments.sample) {
        copy_sample(arguments.folder);
        return {JsonView::read(file).raw(),
                {"the sample: generated clips and rendered recordings, none of it game data"},
                {}};
    }
    FolderSurvey survey = survey_folder(arguments.folder, batch_at_the_terminal(arguments.jobs), diagnostics);
    write_atomically(file, json_text(survey.project));
    return survey;
}

}  // namespace

void init_command(const InitArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Path file = (Path(arguments.folder) / kProjectFileName).lexically_normal();
    if (std::filesystem::exists(file))
        throw Error(file.string(), "it exists already, and is left as it is; remove it to start again");
    const FolderSurvey survey = write_project(arguments, file, diagnostics);
    if (json)
        return print_json({{"written", file.generic_string()},
                           {"project", survey.project},
                           {"found", survey.found},
                           {"missing", survey.missing}});
    for (const std::string& line : survey.found) print_line("Found " + line + ".");
    for (const std::string& line : survey.missing) print_line("Missing: " + line);
    print_line("Wrote " + file.string() + ". Next: framewise run" +
               (arguments.folder == "." ? "" : " " + arguments.folder));
}

}  // namespace framewise
