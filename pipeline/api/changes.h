// What changed between two tables or two frame sheets, as `framewise diff` finds it.
#pragma once

#include "pipeline/api/common.h"

namespace framewise::api {

struct Change {
    std::string owner;               ///< The body type or the move. Empty for stamina.
    std::string field;               ///< Empty where a whole move was added or removed.
    std::optional<double> before{};  ///< These two are empty where there is none, or it is not one number.
    std::optional<double> after{};
    bool is_of_a_figure = true;  ///< False where only a cell's words, or a value's source or uncertainty, are new.
    std::string text{};          ///< As the command prints it.
};

/// A change is no failure here.
struct ChangeResults : Troubles {
    std::vector<Change> changes{};
};

/// For sheets. They are as in `SheetSettings`.
struct CompareSettings {
    std::string encoding{};
    std::vector<std::string> convention{};
    WorkOptions work{};
    std::string worksheet{};
    std::vector<std::pair<std::string, std::string>> columns{};
    std::optional<int> safe{};
    std::optional<int> punishable{};
    int fps = 60;
};

[[nodiscard]] ChangeResults compare_files(const InputFile& before, const InputFile& after,
                                          const CompareSettings& settings = {});

}  // namespace framewise::api
