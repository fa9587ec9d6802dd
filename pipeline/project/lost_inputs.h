// An input that has gone was either taken out, which withdraws its readings, or is out of reach, which must not.
#pragma once

#include "pipeline/project/project.h"
#include "reference/history/history.h"

namespace framewise {

/// Names each broken link in the project's folders, and each input of a `stored` investigation that has gone and is
/// missed in the `fresh` ones. It is an error where the input lay behind a broken link, or in a folder that is now
/// empty as an unmounted drive's is; and otherwise a warning.
void report_lost_inputs(const Project& project, const Path& out, const std::vector<Investigation>& stored,
                        const std::vector<Investigation>& fresh, Diagnostics& diagnostics);

}  // namespace framewise
