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
    std::string detail{};  ///< Lines to show under it, such as the end of a program's output.

    [[nodiscard]] std::string text() const { return file + ": " + cause; }
};

/// A file that cannot be used. A mistake in the code is never one of these.
class Error : public std::runtime_error {
public:
    Error(const std::string& file, const std::string& cause, const std::string& detail = {})
        : std::runtime_error(file + ": " + cause), problem_{file, cause, detail} {}

    [[nodiscard]] const Problem& problem() const { return problem_; }

private:
    Problem problem_;
};

/// What went wrong in a batch that carried on, worst first.
struct Diagnostics {
    std::vector<Problem> errors;    ///< Bad input.
    std::vector<Problem> failures;  ///< Good input that could not give what was asked for.
    std::vector<Problem> warnings;

    void add(const Diagnostics& other) {
        errors.insert(errors.end(), other.errors.begin(), other.errors.end());
        failures.insert(failures.end(), other.failures.begin(), other.failures.end());
        warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
    }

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
