#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace framewise {

/// Something to tell the user about one file.
struct Problem {
    std::string file;
    std::string cause;

    [[nodiscard]] std::string text() const { return file + ": " + cause; }
};

/// A file that cannot be used. A mistake in the code is never one of these.
class Error : public std::runtime_error {
public:
    Error(const std::string& file, const std::string& cause)
        : std::runtime_error(file + ": " + cause), problem_{file, cause} {}

    [[nodiscard]] const Problem& problem() const { return problem_; }

private:
    Problem problem_;
};

/// What went wrong in a batch that carried on, worst first.
struct Diagnostics {
    std::vector<Problem> errors;    ///< Bad input.
    std::vector<Problem> failures;  ///< Good input that could not give what was asked for.
    std::vector<Problem> warnings;

    /// Runs one file's work, so that a bad file costs itself and not the batch.
    template <typename Work>
    void attempt(Work&& work) {
        try {
            std::forward<Work>(work)();
        } catch (const Error& error) {
            errors.push_back(error.problem());
        }
    }
};

}  // namespace framewise
