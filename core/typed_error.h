// Errors that a program can tell apart without reading their sentences.
#pragma once

#include <string>
#include <utility>

#include "core/error.h"

namespace framewise {

/// Later releases may add kinds at the end.
enum class ErrorKind {
    BadInput,     ///< A clip, video, sheet or table that is damaged, empty or of another format.
    NotFound,     ///< No such file, or a link that leads nowhere.
    Unreadable,   ///< It is there, but is no regular file or may not be read.
    Unwritable,   ///< An output cannot be written.
    OverLimit,    ///< The file is too large, or reading it took too much time or memory.
    Crashed,      ///< The worker that read the file died.
    BadProfile,   ///< A mistake in a profile, or a name that is no built-in one's.
    BadSpec,      ///< A mistake in a recording's spec.
    BadArgument,  ///< An option that is out of range, or names what does not exist.
    System,       ///< The machine lacks something: FFmpeg, a temporary folder, or room for another process.
};

class TypedError : public Error {
public:
    TypedError(ErrorKind kind, const std::string& file, const std::string& cause, const std::string& detail = {})
        : Error(file, cause, detail), kind_(kind) {}
    TypedError(ErrorKind kind, const Problem& problem)
        : TypedError(kind, problem.file, problem.cause, problem.detail) {}

    [[nodiscard]] ErrorKind kind() const { return kind_; }

private:
    ErrorKind kind_;
};

/// Runs one stage of some work. An `Error` from it that has no kind yet is thrown again with this one.
template <typename Work>
decltype(auto) with_error_kind(ErrorKind kind, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const TypedError&) {
        throw;
    } catch (const Error& error) {
        throw TypedError(kind, error.problem());
    }
}

}  // namespace framewise
