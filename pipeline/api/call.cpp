#include "pipeline/api/call.h"

#include "core/text.h"
#include "pipeline/batch/tasks.h"

namespace framewise::api {

Path Call::path_of(const InputFile& input) {
    if (!input.bytes) return input.path;
    const Path name = input.path.filename();
    if (name.empty() || name == "." || name == "..")
        throw TypedError(ErrorKind::BadArgument, input.path.generic_string(),
                         "input from memory needs a file's name, such as Run.fbx");
    Copy& copy = copies_.emplace_back();
    copy.file = (copy.folder.path() / name).lexically_normal();
    copy.name = input.path;
    write_atomically(copy.file, *input.bytes, Durability::Cached);
    return copy.file;
}

Path Call::callers_path(const Path& file) const {
    for (const Copy& copy : copies_) {
        if (copy.file == file) return copy.name;
    }
    return file;
}

std::string Call::callers_text(std::string text) const {
    for (const Copy& copy : copies_)
        text = with_replaced(std::move(text), copy.file.generic_string(), copy.name.generic_string());
    return text;
}

Problem Call::callers_problem(const Problem& problem) const {
    return {callers_text(problem.file), callers_text(problem.cause), problem.detail};
}

void Call::report(const Diagnostics& diagnostics, ErrorKind kind, Troubles& troubles) const {
    for (const Problem& problem : diagnostics.errors) troubles.errors.emplace_back(kind, callers_problem(problem));
    for (const Problem& problem : diagnostics.failures) troubles.failures.push_back(callers_problem(problem));
    for (const Problem& problem : diagnostics.warnings) troubles.warnings.push_back(callers_problem(problem));
}

Batch batch_for(const WorkOptions& options) {
    return {options.jobs.value_or(usable_cores()), options.progress};
}

void require_between(const std::string& option, double value, double least, double most) {
    if (value >= least && value <= most) return;
    throw TypedError(ErrorKind::BadArgument, option,
                     "expected a number from " + number_text(least, 9) + " to " + number_text(most, 9));
}

FieldValue field_value(const std::string& body, const FieldSpec& field, const Estimate& estimate,
                       const std::string& evidence) {
    return {body,         field.name,    std::string(field.unit()), estimate.value,
            estimate.low, estimate.high, estimate.bracket,          evidence};
}

}  // namespace framewise::api
