#include "combat/sheet_diff.h"

#include <algorithm>
#include <cmath>

#include "combat/move_pairs.h"
#include "combat/safety.h"
#include "core/text.h"

namespace framewise {
namespace {

using Kind = SheetChange::Kind;

/// What a cell says of timing: no words, no doubt, and a list however its items are set apart.
std::vector<Term> figures_of(const SheetCell& cell) {
    if (cell.number) return {{Joint::First, *cell.number}};
    std::vector<Term> figures;
    for (const Term& term : cell.terms) {
        const Joint joint = term.joint == Joint::Or ? Joint::Then : term.joint;
        if (term.value) figures.push_back({figures.empty() ? Joint::First : joint, term.value, term.to});
    }
    return figures;
}

std::string wording_of(const SheetCell& cell) {
    std::string words;
    for (const Term& term : cell.terms) words += lower(term.words);
    return words;
}

SheetCell cell_of(int number) {
    return {std::to_string(number), {}, number};
}

/// With single spaces, and empty for the marks that say "nothing here".
std::string tidy(std::string_view text) {
    const std::string line = join(split(one_line(text), " "), " ");
    const bool is_nothing = line.find_first_not_of('-') == std::string::npos || line == "—" || line == "–" ||
                            same_ignoring_case(line, "n/a");
    return is_nothing ? "" : line;
}

/// Saving a sheet in another program turns `+4` into `4`, `12` into `12.0` and `true` into `TRUE`.
bool says_the_same(std::string_view was, std::string_view is) {
    if (was == is || tidy(was) == tidy(is)) return true;
    constexpr size_t kMostExactDigits = 15;  // Longer ones, such as hashes, are told apart only as text.
    const auto number = [](std::string_view text) {
        return text.size() <= kMostExactDigits ? parse_number(text) : std::nullopt;
    };
    const bool is_a_flag = same_ignoring_case(was, "true") || same_ignoring_case(was, "false");
    return (number(was) && number(was) == number(is)) || (is_a_flag && same_ignoring_case(was, is));
}

SheetCell text_cell(std::string_view text) {
    constexpr double kLargest = 1e9;
    const std::optional<double> number = parse_number(text);
    if (number && std::abs(*number) < kLargest && *number == std::round(*number))
        return cell_of(static_cast<int>(*number));
    return {std::string(text)};
}

}  // namespace

class SheetDiff::MoveComparison {
public:
    MoveComparison(const SheetDiff& diff, size_t was, size_t is)
        : diff_(diff),
          old_(diff.before_.sheet.moves[was]),
          new_(diff.after_.sheet.moves[is]),
          old_data_(diff.before_.moves[was]),
          new_data_(diff.after_.moves[is]) {}

    std::vector<SheetChange> compare() {
        for (size_t place = 0; place < kColumnCount; ++place) {
            if (diff_.compares(static_cast<Column>(place))) compare(static_cast<Column>(place));
        }
        if (std::ranges::any_of(changes_, [](const SheetChange& change) { return change.kind != Kind::Restated; }))
            follow();
        if (old_.clip != new_.clip && diff_.before_.sheet.is_counted == diff_.after_.sheet.is_counted)
            add(Kind::Changed, "clip", {old_.clip}, {new_.clip});
        compare_others();
        return std::move(changes_);
    }

private:
    void compare(Column column) {
        const SheetCell& was = old_.cell(column);
        const SheetCell& is = new_.cell(column);
        if (was.number == is.number && was.text == is.text) return;
        // A blank that has been filled with the figure that it was worked out to, as in a sheet that framewise wrote.
        if (was.terms.empty() && is.number && is.number == worked(old_data_, column)) return;
        if (is.terms.empty() && was.number && was.number == worked(new_data_, column)) return;
        const bool is_timing = column != Column::Invincible && column != Column::Cancel;
        const bool is_reworded = wording_of(was) != wording_of(is);
        // Where there is no figure, the words are all that the cell says.
        const bool is_prose = figures_of(was).empty() && figures_of(is).empty();
        const bool is_changed = is_prose ? !says_the_same(lower(was.text), lower(is.text))
                                         : differs(column, column) || (is_reworded && !is_timing);
        if (is_changed) {
            const bool is_swapped = column >= Column::OnHit && column <= Column::OnBlock && !is_prose &&
                                    !differs(Column::OnHit, Column::OnBlock) &&
                                    !differs(Column::OnBlock, Column::OnHit);
            add(Kind::Changed, name_of(column), was, is, is_swapped ? "hit and block have changed places" : "");
        } else if (is_reworded) {
            add(Kind::Restated, name_of(column), was, is);
        }
    }

    void compare_others() {
        struct Pair {
            const OtherColumn* column = nullptr;
            std::string_view was{};
            std::string_view is{};
        };
        std::map<std::string_view, Pair> pairs;
        for (const auto& [sheet, move, side] :
             {std::tuple{&diff_.before_.sheet, &old_, &Pair::was}, {&diff_.after_.sheet, &new_, &Pair::is}}) {
            for (const auto& [place, text] : move->others.entries()) {
                Pair& pair = pairs[sheet->others[place].key];
                pair.column = &sheet->others[place];
                pair.*side = text;
            }
        }
        for (const auto& [key, pair] : pairs) {
            if (!says_the_same(pair.was, pair.is) && diff_.compares(*pair.column))
                add(Kind::Changed, pair.column->heading, text_cell(pair.was), text_cell(pair.is));
        }
    }

    static std::optional<int> worked(const MoveData& data, Column column) {
        if (column == Column::OnHit || column == Column::OnBlock) return data.on(column).worked;
        return column == Column::Total ? data.worked_total : std::nullopt;
    }

    [[nodiscard]] bool differs(Column was, Column is) const {
        return figures_of(old_.cell(was)) != figures_of(new_.cell(is));
    }

    void add(Kind kind, const std::string& field, const SheetCell& was, const SheetCell& is,
             const std::string& remark = "") {
        changes_.push_back({kind, new_.name, new_.character, field, was, is, remark});
    }

    void follow() {
        for (const Column column : {Column::Total, Column::OnHit, Column::OnBlock}) {
            const std::optional<int> was = worked(old_data_, column);
            const std::optional<int> is = worked(new_data_, column);
            // The sheet's own cell may have said so already.
            if (!was || !is || was == is || (old_.has(column) && new_.has(column) && differs(column, column))) continue;
            const SheetCell& own = new_.cell(column);
            add(Kind::Followed, name_of(column), cell_of(*was), cell_of(*is),
                own.text.empty() || own.number == is ? "" : "the sheet still says " + own.text);
        }
        if (old_data_.safety != new_data_.safety && old_data_.safety != Safety::Unknown &&
            new_data_.safety != Safety::Unknown) {
            const std::string remark = new_data_.safety == Safety::Marginal ? "no longer " + name_of(old_data_.safety)
                                                                            : "newly " + name_of(new_data_.safety);
            add(Kind::Crossed, "safety", {name_of(old_data_.safety)}, {name_of(new_data_.safety)}, remark);
        }
    }

    const SheetDiff& diff_;
    const SheetMove& old_;
    const SheetMove& new_;
    const MoveData& old_data_;
    const MoveData& new_data_;
    std::vector<SheetChange> changes_;
};

SheetDiff::SheetDiff(FrameSheet before, FrameSheet after, const SheetOptions& options)
    : pairs_(pair_moves(before, after)) {
    std::set<std::string> old_keys;
    for (const OtherColumn& column : before.others) old_keys.insert(column.key);
    for (const OtherColumn& column : after.others) {
        if (old_keys.contains(column.key)) shared_others_.insert(column.key);
    }
    // One convention for both, from all their rows, so that a change of figures is not taken for a change of rule.
    if (before.is_counted == after.is_counted) {
        const Convention convention = detect_convention({&before, &after}, options.startup, options.left);
        before_ = work_out(std::move(before), options, convention);
        after_ = work_out(std::move(after), options, convention);
    } else {
        before_ = work_out(std::move(before), options);
        after_ = work_out(std::move(after), options);
    }
    judge_safety(before_, after_.safety);
}

bool SheetDiff::compares(Column column) const {
    return before_.sheet.is_counted == after_.sheet.is_counted ||
           (before_.sheet.columns.contains(column) && after_.sheet.columns.contains(column));
}

bool SheetDiff::compares(const OtherColumn& column) const {
    return shared_others_.contains(column.key) ||
           (before_.sheet.is_counted == after_.sheet.is_counted && !column.is_worked_out);
}

void SheetDiff::for_each_change(const std::function<void(const SheetChange&)>& visit) const {
    std::vector<bool> is_paired(before_.moves.size());
    for (size_t i = 0; i < pairs_.size(); ++i) {
        if (!pairs_[i]) {
            visit({Kind::Added, after_.sheet.moves[i].name, after_.sheet.moves[i].character});
            continue;
        }
        is_paired[*pairs_[i]] = true;
        for (const SheetChange& change : MoveComparison(*this, *pairs_[i], i).compare()) visit(change);
    }
    for (size_t i = 0; i < is_paired.size(); ++i) {
        if (!is_paired[i]) visit({Kind::Removed, before_.sheet.moves[i].name, before_.sheet.moves[i].character});
    }
    compare_what_is_outside(visit);
}

void SheetDiff::compare_what_is_outside(const std::function<void(const SheetChange&)>& visit) const {
    const FrameSheet& was = before_.sheet;
    const FrameSheet& is = after_.sheet;
    if (!was.character.empty() && !is.character.empty() && !same_ignoring_case(was.character, is.character))
        visit({Kind::Changed, is.character, "", "character", {was.character}, {is.character}});
    if (was.loose.empty() || is.loose.empty()) return;
    for (const auto& [place, text] : is.loose) {
        const auto old = was.loose.find(place);
        const std::string_view old_text = old == was.loose.end() ? std::string_view() : old->second;
        if (!says_the_same(old_text, text))
            visit({Kind::Changed, place.first, "", place.second, text_cell(old_text), text_cell(text)});
    }
    for (const auto& [place, text] : was.loose) {
        if (!is.loose.contains(place) && !says_the_same(text, ""))
            visit({Kind::Changed, place.first, "", place.second, text_cell(text)});
    }
}

std::vector<std::pair<std::string, std::string>> SheetDiff::missing_columns() const {
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto& [one, other] : {std::pair{&before_.sheet, &after_.sheet}, {&after_.sheet, &before_.sheet}}) {
        const auto add = [&, &file = other->file](const std::string& heading, bool is_compared) {
            found.emplace_back(file, "it has no " + heading +
                                         (is_compared ? ", so that counts as blank" : ", so that is not compared"));
        };
        for (const Column column : one->columns) {
            const auto has_it = [&](const SheetMove& move) { return move.has(column); };
            if (!other->columns.contains(column) && std::ranges::any_of(one->moves, has_it))
                add(name_of(column), compares(column));
        }
        for (const size_t place : one->filled_others()) {
            const OtherColumn& column = one->others[place];
            if (!shared_others_.contains(column.key) && !column.is_worked_out) add(column.heading, compares(column));
        }
        if (!one->loose.empty() && other->loose.empty()) add("data outside its moves", false);
    }
    return found;
}

}  // namespace framewise
