// Reading frame data and working out what follows from it, as `framewise sheet` does.
#pragma once

#include <map>

#include "pipeline/api/common.h"

namespace framewise::api {

enum class BlockSafety { Unknown, Safe, Marginal, Punishable };

/// A move that fits into an opening.
struct FollowUp {
    std::string name;
    int width = 0;  ///< The ticks on which it can be pressed.
};

/// In the sheet's ticks. A figure is empty unless it is one whole number.
struct Move {
    std::string name;
    std::string character{};
    std::optional<int> startup{};
    std::optional<int> active{};
    std::optional<int> recovery{};
    /// These three are the sheet's own, or else are worked out by its convention.
    std::optional<int> total{};
    std::optional<int> on_hit{};
    std::optional<int> on_block{};
    BlockSafety safety = BlockSafety::Unknown;
    /// The fastest hundred of each, fastest first. Empty, and no list, where the advantage is not one number.
    std::optional<std::vector<FollowUp>> punished_by{};
    std::optional<std::vector<FollowUp>> links{};
    std::map<std::string, std::string> cells{};  ///< Each timing cell as it is written, by its key in `json`.
};

/// Two moves of a string, one after the other.
struct StringLink {
    std::string from;
    std::string to;
    bool is_cancelled = false;     ///< The first is cancelled into the second, as early as it can be.
    std::optional<int> gap{};      ///< The ticks in which a blocking defender can act.
    std::optional<bool> combos{};  ///< On hit.
    std::string verdict{};         ///< Such as "frame trap"; empty if it is unknown.
};

struct SheetResults : Troubles {
    std::vector<Move> moves{};
    std::vector<StringLink> string{};
    /// These are sentences.
    std::vector<std::string> convention{};
    std::vector<std::string> disagreements{};  ///< Published figures that the convention does not give.
    std::vector<std::string> pitfalls{};
    std::vector<std::string> ignored_columns{};  ///< The headings of those that gave no figure.
    std::string json{};                          ///< All of the result, as `sheet --json` prints it.
};

/// Each is the command's flag of that name, and an error about one may name the flag.
struct SheetSettings {
    std::string encoding{};                 ///< Found if empty.
    std::vector<std::string> convention{};  ///< Likewise.
    std::optional<InputFile> against{};     ///< The defender's sheet, if it is another.
    std::vector<std::string> string{};      ///< The names of moves to judge one after another.
    std::vector<InputFile> clips{};         ///< To hold each move's length against.
    int fps = 60;
    int buffer = 0;
    int delay = 0;
    std::optional<int> clock{};
    WorkOptions work{};
    std::string worksheet{};
    std::vector<std::pair<std::string, std::string>>
        columns{};  ///< Each a column's name, and its heading in the sheet.
    std::vector<std::pair<std::string, std::string>>
        events{};  ///< Each a role, such as "hit", and the name of its event.
    std::optional<int> safe{};
    std::optional<int> punishable{};
    std::string defender{};
};

/// A workbook, CSV, TSV, Markdown, MediaWiki or JSON; or a spec or a folder of specs, whose moves are then counted.
[[nodiscard]] SheetResults measure_sheet(const InputFile& sheet, const SheetSettings& settings = {});

}  // namespace framewise::api
