#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/terminal.h"
#include "pipeline/project/project.h"
#include "pipeline/project/survey.h"

namespace framewise {

void init_command(const InitArguments& arguments, bool json, Diagnostics& diagnostics) {
    const Path file = (Path(arguments.folder) / kProjectFileName).lexically_normal();
    if (std::filesystem::exists(file))
        throw Error(file.string(), "it exists already, and is left as it is; remove it to start again");
    const FolderSurvey survey = survey_folder(arguments.folder, batch_at_the_terminal(arguments.jobs), diagnostics);
    write_atomically(file, json_text(survey.project));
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
