// What the calls in this folder share. docs/library.md is their manual.
//
// A call throws a `TypedError` if it can give nothing. Otherwise its results say what went wrong on the way.
#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/typed_error.h"

namespace framewise {
struct Profile;
}  // namespace framewise

namespace framewise::api {

/// A file on a disk, or its bytes. Any path converts to one.
struct InputFile {
    template <std::convertible_to<std::filesystem::path> Name>
    InputFile(const Name& file) : path(file) {}

    /// `name` need not exist. Its extension gives the format, and results and errors go by it.
    [[nodiscard]] static InputFile from_memory(const std::filesystem::path& name, std::string bytes) {
        InputFile input(name);
        input.bytes = std::move(bytes);
        return input;
    }

    std::filesystem::path path;
    std::optional<std::string> bytes{};
};

struct FieldInfo {
    std::string name;
    std::string action;
    std::string figure;
    std::string unit;
};

/// A game's body types, actions and fields. It is read once, and is cheap to copy.
class GameProfile {
public:
    /// A built-in profile's name, such as "basic", or a profile's JSON file. An empty name gives the default.
    explicit GameProfile(InputFile source);

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] std::vector<std::string> bodies() const;
    [[nodiscard]] std::vector<std::string> actions() const;
    [[nodiscard]] std::vector<FieldInfo> fields() const;

    /// For the library's own use.
    [[nodiscard]] const InputFile& source() const { return source_; }
    [[nodiscard]] const std::shared_ptr<const Profile>& loaded() const { return loaded_; }

private:
    InputFile source_;
    std::shared_ptr<const Profile> loaded_;
};

struct WorkOptions {
    /// How many files are read at once, each in a worker process: by default one a core. With 0 they are read in this
    /// process, which saves starting a worker, but a damaged file may then crash it.
    std::optional<unsigned> jobs{};
    /// Is told what is being done, and the share of it that is done. What it throws stops the call and leaves it.
    std::function<void(const std::string&, double)> progress{};
};

/// One of a profile's fields, as measured.
struct FieldValue {
    std::string body;  ///< Empty if no body type was named, or if all share the field.
    std::string field;
    std::string unit;
    double value = 0;
    /// A 95% interval. An end is empty where it is not known.
    std::optional<double> low{};
    std::optional<double> high{};
    bool is_a_bracket = false;  ///< The ends are no 95% interval: the truth may lie anywhere between them.
    std::string evidence{};     ///< The clip or the frames that show it.
};

/// The part of any call's results that says what went wrong, worst first.
struct Troubles {
    std::vector<TypedError> errors{};  ///< Bad input that cost only a part of the results.
    std::vector<Problem> failures{};   ///< Good input that could not give what was asked for.
    std::vector<Problem> warnings{};

    /// Warnings do not count.
    [[nodiscard]] bool ok() const { return errors.empty() && failures.empty(); }
    /// The same without the errors' kinds.
    [[nodiscard]] Diagnostics diagnostics() const;
};

}  // namespace framewise::api
