// Frame data as a community keeps it. A cell keeps its text and its structure, and is a number only if it says one.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/text_cells.h"

namespace framewise {

/// How a term follows the one before it.
enum class Joint {
    First,
    Then,   ///< The next hit: `2*3`, `i10, i15`.
    Or,     ///< `-15/-16`.
    Plus,   ///< `21+12`.
    Times,  ///< `8x4`.
    Aside,  ///< In brackets: a gap, as in `5(5)3`, or another case, as in `13(15)`.
};

/// One figure of a cell, with the words round it.
struct Term {
    Joint joint = Joint::First;
    std::optional<double> value{};
    std::optional<double> to{};  ///< The other end of a range.
    std::string words{};
    bool is_open = false;    ///< It goes on: `3...`, `8~`.
    bool is_unsure = false;  ///< `20?`.

    friend bool operator==(const Term&, const Term&) = default;
};

struct SheetCell {
    std::string text{};
    std::vector<Term> terms{};
    std::optional<int> number{};  ///< Only where the cell says one whole number and nothing else.
};

enum class Column {
    Startup,
    Active,
    Recovery,
    Total,
    Hitstun,
    Blockstun,
    OnHit,
    OnBlock,
    Hitstop,
    AttackerHitstop,
    DefenderHitstop,
    Cancel,
    Invincible,
    Fps,
    ClipTicks,
};

constexpr size_t kColumnCount = static_cast<size_t>(Column::ClipTicks) + 1;

/// The columns' keys in JSON, in the enum's order.
[[nodiscard]] const std::vector<std::string>& column_names();
[[nodiscard]] std::string name_of(Column column);

struct SheetMove {
    std::string name;
    std::string character{};
    /// By column; null where blank. Moves share the cells that say the same, which keeps a large sheet small.
    std::array<std::shared_ptr<const SheetCell>, kColumnCount> cells{};
    TextCells others{};           ///< By their places in the sheet's `others`.
    std::string clip{};           ///< The name of its animation, if the sheet gives one.
    bool is_situational = false;  ///< In the air, in a stance, a follow-up or no attack: it cannot be done at will.

    void set(Column column, SheetCell cell);
    [[nodiscard]] bool has(Column column) const { return cells.at(static_cast<size_t>(column)) != nullptr; }
    [[nodiscard]] const SheetCell& cell(Column column) const;
    [[nodiscard]] std::optional<int> number(Column column) const { return cell(column).number; }
    /// With its character, if it has one.
    [[nodiscard]] std::string title() const { return character.empty() ? name : character + ": " + name; }
};

/// A column that gives no figure. Its text is kept, to be compared and written out again.
struct OtherColumn {
    std::string heading;
    std::string key;             ///< The same for this column in another sheet, however that spaces or capitalises it.
    bool is_ignored = true;      ///< False if it is consulted, as notes are.
    bool is_worked_out = false;  ///< One that framewise adds to what it writes, such as "punished by".
};

/// Text outside the moves, such as a character's health, by its row and its column.
using LooseCells = std::map<std::pair<std::string, std::string>, std::string>;

struct FrameSheet {
    std::string file;
    std::vector<SheetMove> moves{};
    std::set<Column> columns{};
    bool is_counted = false;  ///< From footage, where the startup ends at contact and the recovery is all that follows.
    std::string character{};  ///< Whose all the moves are, if the sheet names just one. The moves then name none.
    std::vector<OtherColumn> others{};
    LooseCells loose{};
    std::vector<std::string> warnings{};  ///< What was guessed at, or passed over, in reading it.
    std::vector<std::string> headings{};  ///< Of all its tables, as they are written.
    bool startup_is_contact = false;      ///< Its heading says so, as "Hitmark" does.
    bool hitstop_is_on_block = false;     ///< Likewise, as "Shieldlag" does.

    /// The places of the other columns in which some move has something.
    [[nodiscard]] std::set<size_t> filled_others() const;
};

}  // namespace framewise
