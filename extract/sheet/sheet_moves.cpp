#include "extract/sheet/sheet_moves.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/sheet/notation.h"
#include "extract/sheet/sheet_characters.h"
#include "extract/sheet/sheet_columns.h"
#include "extract/sheet/times.h"

namespace framewise {
namespace {

constexpr std::array kParts{Column::Startup, Column::Active, Column::Recovery};

/// The sentence of the notes that speaks of it, as in "Intangible on frame 3-17."
std::string invincibility_in(std::string_view notes) {
    const auto speaks_of_it = [](std::string_view text) {
        const std::string plain = lower(text);
        return std::ranges::any_of(std::array{"invinc", "invuln", "intangib"},
                                   [&](const char* stem) { return plain.find(stem) != std::string::npos; });
    };
    if (!speaks_of_it(notes)) return "";
    for (const std::string& sentence : split(with_replaced(std::string(notes), ". ", "\n"), "\n")) {
        if (speaks_of_it(sentence)) return std::string(trim(sentence.substr(sentence.starts_with("* ") ? 2 : 0)));
    }
    return "";
}

/// In Tekken's notation, capitals and a dot name the stance that a move is done from: `BT.1`, with the back turned.
bool needs_a_stance(std::string_view name) {
    const size_t capitals = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (capitals < 2 || capitals == std::string_view::npos || name[capitals] != '.') return false;
    // Standing, crouching, close and rising need no more than a guard does. Tekken's buttons are numbers.
    return !has_word(name.substr(0, capitals), {"st", "cr", "cl", "fc", "ws"}) &&
           name.find_first_of("1234") != std::string_view::npos;
}

/// Some sheets give the active ticks as frame numbers, `5-7`, and not as a length. There most begin at the startup.
void count_active_spans(FrameSheet& sheet) {
    int votes = 0;
    for (const SheetMove& move : sheet.moves) {
        const std::vector<Term>& terms = move.cell(Column::Active).terms;
        if (!terms.empty() && terms[0].value && move.number(Column::Startup))
            votes += terms[0].value == move.number(Column::Startup) ? int{terms[0].to.has_value()} : -1;
    }
    if (votes <= 0) return;
    std::map<std::pair<std::string, std::optional<int>>, std::shared_ptr<const SheetCell>> counted;
    for (SheetMove& move : sheet.moves) {
        if (move.cell(Column::Active).terms.size() != 1) continue;
        SheetCell cell = move.cell(Column::Active);
        const Term& span = cell.terms[0];
        if (cell.number) {
            cell.number = cell.number == move.number(Column::Startup) ? std::optional(1) : std::nullopt;
        } else if (span == Term{Joint::First, span.value, span.to} && span.to >= span.value && span.value) {
            cell.number = static_cast<int>(*span.to - *span.value) + 1;
        }
        std::shared_ptr<const SheetCell>& shared = counted[{cell.text, cell.number}];
        if (!shared) shared = std::make_shared<const SheetCell>(std::move(cell));
        move.cells[static_cast<size_t>(Column::Active)] = shared;
    }
}

class MoveReader {
public:
    MoveReader(const std::string& file, const SheetReading& reading, MergedCells merged)
        : sheet_{file}, reading_(reading), merged_(merged) {}

    FrameSheet read(TextTables tables) {
        size_t rows = 0;
        for (const TextTable& table : tables.tables) rows += table.rows.size();
        sheet_.moves.reserve(rows);
        sheet_.loose = std::move(tables.loose);
        sheet_.warnings = std::move(tables.warnings);
        for (TextTable& table : tables.tables) read(table, tables.sections);
        if (!has_timing_ && !doubts_.empty()) throw Error(sheet_.file, *doubts_.begin());
        if (!has_timing_)
            throw Error(sheet_.file,
                        "not a frame sheet: it has no column such as startup, active, recovery, on hit or on block" +
                            (tables.unread.empty() ? "" : ", in " + some_of(tables.unread)) +
                            ". If its headings are others, name them with --column");
        if (sheet_.moves.empty()) throw Error(sheet_.file, "it has a heading, and no moves");
        sheet_.warnings.insert(sheet_.warnings.end(), doubts_.begin(), doubts_.end());
        if (inherited_ > 0) {
            sheet_.warnings.push_back(
                fmt::format("a blank character is taken for the one above, as merged cells are saved ({})",
                            counted(inherited_, "move")));
        }
        warn_of_times();
        settle_characters(sheet_, tables.sections, sections_);
        count_active_spans(sheet_);
        return std::move(sheet_);
    }

private:
    void read(TextTable& table, const std::vector<std::vector<std::string>>& sections) {
        columns_ = choose_columns(table, reading_.headings, sheet_.file);
        sheet_.headings.insert(sheet_.headings.end(), table.heading.begin(), table.heading.end());
        doubts_.insert(columns_.doubts.begin(), columns_.doubts.end());
        has_timing_ = has_timing_ || columns_.has_timing();
        const std::string own_name = name_in_title(table, sections);
        list_columns(table);
        std::string character;
        size_t section = 0;
        for (const TableRow& row : std::exchange(table.rows, {})) {
            SheetMove move = move_of(row);
            if (!own_name.empty()) move.name = own_name;
            if (std::exchange(section, row.section) != row.section) character.clear();
            const bool inherits = merged_ == MergedCells::Possible && move.character.empty() && !character.empty();
            if (inherits) move.character = character;
            character = move.character;
            // A row with no name and no figure, such as one that only names the character below it.
            const auto has_a_digit = [](const std::shared_ptr<const SheetCell>& cell) {
                return cell && cell->text.find_first_of("0123456789") != std::string::npos;
            };
            if (move.name.find_first_not_of("-:= ") == std::string::npos &&
                std::ranges::none_of(move.cells, has_a_digit) && move.others.entries().empty())
                continue;
            if (move.name.empty()) move.name = fmt::format("row {}", row.number);
            inherited_ += size_t{inherits};
            sheet_.moves.push_back(std::move(move));
            sections_.push_back(row.section);
        }
    }

    /// A wiki may give each move a table of one row, under its name. A column of damage then names no move.
    std::string name_in_title(const TextTable& table, const std::vector<std::vector<std::string>>& sections) {
        if (table.rows.size() != 1 || sections[table.rows[0].section].empty()) return "";
        if (const std::optional<size_t> place = columns_.names) {
            if (reading_.headings.named(table.heading[*place]) || !read_notation(table.rows[0].cells[*place]).number)
                return "";
            columns_.uses[*place].reset();
            columns_.names.reset();
        }
        return sections[table.rows[0].section].back();
    }

    void warn_of_times() {
        if (!times_.empty())
            sheet_.warnings.push_back(fmt::format("times are read as the nearest tick at {} a second (see --fps): {}",
                                                  reading_.fps, some_of({times_.begin(), times_.end()})));
        if (!between_ticks_.empty())
            sheet_.warnings.push_back("these times lie between two ticks, and a game may take the other: " +
                                      some_of(between_ticks_));
    }

    /// Adds the table's columns to the sheet's.
    void list_columns(const TextTable& table) {
        const auto gives = [&](Column column) {
            return std::ranges::any_of(columns_.uses, [&](const std::optional<Heading>& use) {
                return use && use->role == Role::Figure && use->column == column;
            });
        };
        const bool is_ours = columns_.names && table.heading[*columns_.names] == "name";
        std::map<std::string, int> seen;
        other_places_.assign(table.heading.size(), std::nullopt);
        for (size_t place = 0; place < table.heading.size(); ++place) {
            const std::optional<Heading>& use = columns_.uses[place];
            if (use && use->role == Role::Figure) list_figure(*use, table.heading[place]);
            if (use && use->role == Role::Triple) sheet_.columns.insert(kParts.begin(), kParts.end());
            // A triple's part gives way to a column of its own, and a change in it must still show.
            const bool is_kept = !use || use->role == Role::Notes || use->role == Role::Situational ||
                                 (use->role == Role::Triple && std::ranges::any_of(kParts, gives));
            if (!is_kept || table.heading[place] == kKeyHeading) continue;
            std::string heading = table.heading[place].empty() ? "(unnamed)" : table.heading[place];
            if (const int count = ++seen[column_key(heading)]; count > 1) heading += fmt::format(" ({})", count);
            const auto [known, is_new] = known_others_.try_emplace(column_key(heading), sheet_.others.size());
            if (is_new) sheet_.others.push_back({heading, known->first, !use, is_ours && is_worked_out(heading)});
            if (sheet_.others.size() > kMostCsvColumns)
                throw Error(sheet_.file, fmt::format("more than the limit of {} columns", kMostCsvColumns));
            other_places_[place] = known->second;
        }
    }

    void list_figure(const Heading& use, const std::string& heading) {
        sheet_.columns.insert(use.column);
        if (use.unit_seconds > 0) times_.insert(heading);
        if (use.is_on_block) sheet_.hitstop_is_on_block = true;
        if (use.column == Column::Startup &&
            (has_word(heading, {"hitmark", "impact"}) || column_key(heading).starts_with("firstactive")))
            sheet_.startup_is_contact = true;
    }

    SheetMove move_of(const TableRow& row) {
        SheetMove move;
        others_.clear();
        std::vector<std::pair<size_t, std::string_view>> entries = row.cells.entries();
        // A figure's own column comes before a triple or a note that also gives it.
        std::ranges::stable_partition(entries, [&](const auto& entry) {
            return !columns_.uses[entry.first] || columns_.uses[entry.first]->role == Role::Figure;
        });
        size_t character_rank = SIZE_MAX;
        for (const auto& [place, text] : entries) {
            if (other_places_[place]) others_.add(*other_places_[place], text);
            const std::optional<Heading>& use = columns_.uses[place];
            if (!use) continue;
            if (use->role == Role::Character && use->rank < character_rank) {
                move.character = text;
                character_rank = use->rank;
            }
            take(text, *use, move);
        }
        // These need the row's own rate.
        for (const auto& [place, text] : entries) {
            if (columns_.uses[place] && columns_.uses[place]->unit_seconds > 0)
                take_time(text, *columns_.uses[place], move);
        }
        move.is_situational = move.is_situational || needs_a_stance(move.name);
        move.others = others_;
        return move;
    }

    void take_time(std::string_view text, const Heading& heading, SheetMove& move) {
        if (text.size() > kLongestNotation) return set(move, heading.column, text);
        const int fps = move.number(Column::Fps) > 0 ? *move.number(Column::Fps) : reading_.fps;
        const TextInTicks ticks = in_ticks(text, heading.unit_seconds, fps);
        set(move, heading.column, ticks.text);
        if (ticks.is_between_ticks)
            between_ticks_.push_back(fmt::format("{}'s {} of {}", move.name, name_of(heading.column), text));
    }

    void take(std::string_view text, const Heading& heading, SheetMove& move) {
        if (heading.role == Role::Figure && heading.unit_seconds == 0) set(move, heading.column, text);
        if (heading.role == Role::Name) move.name = text;
        if (heading.role == Role::Clip) move.clip = text;
        if (heading.role == Role::Situational) move.is_situational |= parse_yes_or_no(text).value_or(false);
        if (heading.role == Role::Notes && !move.has(Column::Invincible))
            set(move, Column::Invincible, invincibility_in(text));
        if (heading.role != Role::Triple) return;
        const std::vector<std::string> parts = split(with_replaced(fmt::format(" {} ", text), "/", " / "), "/");
        for (size_t i = 0; i < kParts.size(); ++i) {
            if (move.has(kParts[i])) continue;
            if (parts.size() == kParts.size()) {
                set(move, kParts[i], trim(parts[i]));
            } else {
                // Which part is which cannot be told, so each keeps the text and no figure.
                move.set(kParts[i], {std::string(text)});
            }
        }
    }

    void set(SheetMove& move, Column column, std::string_view text) {
        if (text.empty()) return;
        sheet_.columns.insert(column);
        const bool is_signed = column == Column::OnHit || column == Column::OnBlock;
        std::shared_ptr<const SheetCell>& shared = read_cells_.at(size_t{is_signed})[std::string(text)];
        if (!shared) {
            SheetCell cell = read_notation(text);
            if (cell.number < 0 && !is_signed) cell.number.reset();
            shared = std::make_shared<const SheetCell>(std::move(cell));
        }
        move.cells[static_cast<size_t>(column)] = shared;
    }

    FrameSheet sheet_;
    const SheetReading& reading_;
    MergedCells merged_;
    bool has_timing_ = false;
    std::set<std::string> doubts_;
    std::set<std::string> times_;  ///< The headings of the columns of times.
    std::vector<std::string> between_ticks_;
    size_t inherited_ = 0;
    std::vector<size_t> sections_;                ///< Of each move.
    std::map<std::string, size_t> known_others_;  ///< The place of each in the sheet's, by its key.
    /// By their text: the durations, and the advantages.
    std::array<std::unordered_map<std::string, std::shared_ptr<const SheetCell>>, 2> read_cells_;
    // Of the table that is being read.
    SheetColumns columns_;
    std::vector<std::optional<size_t>> other_places_;
    TextCells others_;
};

}  // namespace

FrameSheet sheet_of_tables(TextTables tables, const std::string& file, const SheetReading& reading,
                           MergedCells merged) {
    return MoveReader(file, reading, merged).read(std::move(tables));
}

}  // namespace framewise
