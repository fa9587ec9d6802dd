#include "extract/sheet/sheet_file.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/sheet/counted_moves.h"
#include "extract/sheet/headings.h"
#include "extract/sheet/notation.h"
#include "extract/sheet/sheet_rows.h"

namespace framewise {
namespace {

bool is_heading_row(const std::vector<std::string>& cells) {
    int timings = 0;
    int names = 0;
    for (const std::string& cell : cells) {
        const std::optional<Heading> heading = heading_named(cell);
        timings += int{heading && heading->is_timing()};
        names += int{heading ? heading->role == Role::Name : &cell == cells.data() && cell.empty()};
    }
    return timings > 0 && timings + names > 1;
}

/// The sentence of the notes that speaks of it, as in "Intangible on frame 3-17."
std::string invincibility_in(const std::string& notes) {
    for (const std::string& sentence : split(with_replaced(notes, ". ", "\n"), "\n")) {
        const std::string plain = lower(sentence);
        for (const char* stem : {"invinc", "invuln", "intangib"}) {
            if (plain.find(stem) != std::string::npos)
                return std::string(trim(sentence.substr(sentence.starts_with("* ") ? 2 : 0)));
        }
    }
    return "";
}

class SheetReader {
public:
    SheetReader(const CsvTable& table, const Path& file) : table_(table), sheet_{file.string()} {
        for (size_t i = 0; i < table.heading.size(); ++i) {
            if (const std::optional<Heading> heading = heading_named(table.heading[i])) choose(i, *heading);
        }
        std::erase_if(chosen_, [&](const auto& choice) {
            return choice.second.role == Role::Triple && !holds_triples(choice.first);
        });
        if (std::ranges::none_of(chosen_, [](const auto& choice) { return choice.second.is_timing(); }))
            throw Error(sheet_.file,
                        "not a frame sheet: it has no column such as startup, active, recovery, on hit or on block");
        if (table.rows.size() > kMostMoves)
            throw Error(sheet_.file, fmt::format("more than the limit of {} moves", kMostMoves));
    }

    FrameSheet read() {
        const std::optional<size_t> names = name_column();
        std::set<std::string> characters;
        for (const CsvRow& row : table_.rows) {
            SheetMove move{names ? row.cells[*names] : ""};
            // The guard that keeps a spreadsheet from running a name.
            if (move.name.starts_with('\'') && move.name.find_first_of("=+-@") == 1) move.name.erase(0, 1);
            for (const auto& [place, heading] : chosen_) take(row.cells[place], heading, move);
            // A row with no name and no figure, such as one of units.
            const auto has_a_digit = [](const auto& cell) {
                return cell.second.text.find_first_of("0123456789") != std::string::npos;
            };
            if (move.name.find_first_not_of("-:= ") == std::string::npos &&
                std::ranges::none_of(move.cells, has_a_digit))
                continue;

            if (move.name.empty()) move.name = fmt::format("row {}", row.number);
            characters.insert(move.character);
            sheet_.moves.push_back(std::move(move));
        }
        if (sheet_.moves.empty()) throw Error(sheet_.file, "it has a heading, and no moves");
        if (characters.size() == 1) {
            for (SheetMove& move : sheet_.moves) move.character.clear();
        }
        count_active_spans();
        return sheet_;
    }

private:
    void choose(size_t place, const Heading& heading) {
        if (heading.role == Role::Name) {
            names_.emplace_back(heading.rank, place);
            return;
        }
        const auto rival =
            std::ranges::find_if(chosen_, [&](const auto& choice) { return choice.second.is_for_the_same(heading); });
        if (rival == chosen_.end() || heading.role == Role::Situational || heading.role == Role::Notes) {
            chosen_[place] = heading;
        } else if (rival->second.rank == heading.rank && heading.is_timing()) {
            throw Error(sheet_.file, fmt::format(R"(the columns "{}" and "{}" are for the same figure; rename one)",
                                                 table_.heading[rival->first], table_.heading[place]));
        } else if (heading.rank < rival->second.rank) {
            chosen_.erase(rival);
            chosen_[place] = heading;
        }
    }

    [[nodiscard]] bool holds_triples(size_t place) const {
        return std::ranges::any_of(table_.rows,
                                   [&](const CsvRow& row) { return std::ranges::count(row.cells[place], '/') == 2; });
    }

    /// The best heading among those that tell most rows apart: a "Name" that is mostly empty gives way to a "Command".
    [[nodiscard]] std::optional<size_t> name_column() {
        std::ranges::sort(names_);
        for (size_t place = 0; place < table_.heading.size() && names_.empty(); ++place) {
            if (!chosen_.contains(place)) names_.emplace_back(0, place);
        }
        std::vector<size_t> distinct;
        for (const auto& [rank, place] : names_) {
            std::set<std::string> seen;
            for (const CsvRow& row : table_.rows) seen.insert(row.cells[place]);
            distinct.push_back(seen.size() - seen.count(""));
        }
        for (size_t i = 0; i < names_.size(); ++i) {
            if (10 * distinct[i] >= 9 * std::ranges::max(distinct)) return names_[i].second;
        }
        return std::nullopt;
    }

    void set(SheetMove& move, Column column, const std::string& text) {
        sheet_.columns.insert(column);
        SheetCell cell = read_notation(text);
        if (cell.number < 0 && column != Column::OnHit && column != Column::OnBlock) cell.number.reset();
        if (!cell.text.empty()) move.cells[column] = std::move(cell);
    }

    void take(const std::string& text, const Heading& heading, SheetMove& move) {
        if (heading.role == Role::Figure) set(move, heading.column, text);
        if (heading.role == Role::Character) move.character = text;
        if (heading.role == Role::Clip) move.clip = text;
        if (heading.role == Role::Situational) move.is_situational |= parse_yes_or_no(text).value_or(false);
        if (heading.role == Role::Notes && !move.cells.contains(Column::Invincible)) {
            if (const std::string sentence = invincibility_in(text); !sentence.empty())
                set(move, Column::Invincible, sentence);
        }
        if (heading.role != Role::Triple || text.empty()) return;
        const std::vector<std::string> parts = split(with_replaced(" " + text + " ", "/", " / "), "/");
        const std::array columns{Column::Startup, Column::Active, Column::Recovery};
        for (size_t i = 0; i < columns.size(); ++i) {
            if (move.cells.contains(columns[i])) continue;
            set(move, columns[i], parts.size() == columns.size() ? parts[i] : text);
            // Which part is which cannot be told, so each keeps the text and no figure.
            if (parts.size() != columns.size()) move.cells[columns[i]] = {text};
        }
    }

    /// Some sheets give the active ticks as frame numbers, `5-7`, and not as a length. There most begin at the startup.
    void count_active_spans() {
        int votes = 0;
        for (const SheetMove& move : sheet_.moves) {
            const std::vector<Term>& terms = move.cell(Column::Active).terms;
            if (!terms.empty() && terms[0].value && move.number(Column::Startup))
                votes += terms[0].value == move.number(Column::Startup) ? int{terms[0].to.has_value()} : -1;
        }
        if (votes <= 0) return;
        for (SheetMove& move : sheet_.moves) {
            if (move.cell(Column::Active).terms.size() != 1) continue;
            SheetCell& cell = move.cells[Column::Active];
            const Term& span = cell.terms[0];
            if (cell.number) {
                cell.number = cell.number == move.number(Column::Startup) ? std::optional(1) : std::nullopt;
            } else if (span == Term{Joint::First, span.value, span.to} && span.to >= span.value && span.value) {
                cell.number = static_cast<int>(*span.to - *span.value) + 1;
            }
        }
    }

    const CsvTable& table_;
    FrameSheet sheet_;
    std::map<size_t, Heading> chosen_;              ///< By their places.
    std::vector<std::pair<size_t, size_t>> names_;  ///< The rank and the place of each column of names.
};

}  // namespace

FrameSheet read_sheet(const Path& file) {
    const std::string bytes = read_bytes(file, kMostCsvBytes);
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error(file.string(), "this is a workbook; save its sheet as CSV");
    const std::string text = decode_text(bytes);
    const std::string_view start = trim(text);
    const bool is_json =
        extension_of(file) == ".json" || start.starts_with('{') || (start.starts_with('[') && start.ends_with(']'));
    if (!is_json) return SheetReader(parse_csv(text, file, is_heading_row), file).read();
    const JsonView json = JsonView::parse(text, file);
    json.require_no_repeated_key();
    if (json.find("recordings")) return sheet_of_counted_moves(counted_figures_in(json), file.string());
    return SheetReader(rows_of_json(json), file).read();
}

}  // namespace framewise
