#include "pipeline/check.h"

#include "core/error.h"
#include "locomotion/check/reference_engine.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project.h"

namespace framewise {

std::vector<Check> check_reference_controller(const Table& table, const Profile& profile, const CheckOptions& options) {
    return check_engine(table, profile, reference_engine(table, profile), options);
}

std::vector<Check> check_table_file(const Path& file, const std::string& profile, const CheckOptions& options) {
    if (file.empty() && !std::filesystem::exists(kLockFileName)) {
        throw Error(kLockFileName,
                    "no such file in this folder. \"framewise run\" writes it beside the project; or give --table");
    }
    return check_reference_controller(read_table(file.empty() ? kLockFileName : file), load_profile(profile, {}),
                                      options);
}

}  // namespace framewise
