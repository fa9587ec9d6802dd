// What the public calls have in common inside. This header is not installed.
#pragma once

#include <list>

#include "core/platform.h"
#include "core/reading.h"
#include "pipeline/api/common.h"

namespace framewise {
struct Batch;
}  // namespace framewise

namespace framewise::api {

/// One call of the API. Readers and workers take paths, so input from memory is put in a private temporary folder while
/// the call lasts. Whatever goes back to the caller has the caller's name for it.
class Call {
public:
    [[nodiscard]] Path path_of(const InputFile& input);

    /// With each temporary path replaced by the caller's name.
    [[nodiscard]] Path callers_path(const Path& file) const;
    [[nodiscard]] std::string callers_text(std::string text) const;
    [[nodiscard]] Problem callers_problem(const Problem& problem) const;

    /// `kind` is for its errors, which have none of their own.
    void report(const Diagnostics& diagnostics, ErrorKind kind, Troubles& troubles) const;

    /// An `Error` from the work is thrown again in the caller's terms, with `kind` if it has none.
    template <typename Work>
    auto run(ErrorKind kind, Work&& work) const {
        try {
            return with_error_kind(kind, std::forward<Work>(work));
        } catch (const TypedError& error) {
            throw TypedError(error.kind(), callers_problem(error.problem()));
        }
    }

private:
    struct Copy {
        TemporaryFolder folder;
        Path file;
        Path name;
    };

    std::list<Copy> copies_;
};

[[nodiscard]] Batch batch_for(const WorkOptions& options);

/// Throws a `BadArgument` error about the option of that name unless the value is in the range, ends included.
void require_between(const std::string& option, double value, double least, double most);

[[nodiscard]] FieldValue field_value(const std::string& body, const FieldSpec& field, const Estimate& estimate,
                                     const std::string& evidence);

}  // namespace framewise::api
