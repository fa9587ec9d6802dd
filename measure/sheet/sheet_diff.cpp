#include "measure/sheet/sheet_diff.h"

#include <algorithm>

#include "core/text.h"

namespace framewise {
namespace {

using Kind = SheetChange::Kind;
using Key = std::tuple<std::string, std::string, int>;

/// Rows of one name are paired in their order.
std::map<Key, size_t> places_of(const FrameSheet& sheet, std::vector<Key>& keys) {
    const auto plain = [](const std::string& text) { return join(split(lower(text), " "), ""); };
    std::map<Key, size_t> places;
    std::map<Key, int> seen;
    for (const SheetMove& move : sheet.moves) {
        Key key{plain(move.character), plain(move.name), 0};
        std::get<2>(key) = seen[key]++;
        places[key] = keys.size();
        keys.push_back(key);
    }
    return places;
}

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

class MoveComparison {
public:
    MoveComparison(const FrameData& before, size_t was, const FrameData& after, size_t is,
                   std::vector<SheetChange>& changes)
        : old_(before.sheet.moves[was]),
          new_(after.sheet.moves[is]),
          old_data_(before.moves[was]),
          new_data_(after.moves[is]),
          changes_(changes) {}

    void compare(const std::set<Column>& shared) {
        const size_t known = changes_.size();
        for (const Column column : shared) {
            if (differs(column, column)) {
                const bool is_swapped = column >= Column::OnHit && column <= Column::OnBlock &&
                                        !differs(Column::OnHit, Column::OnBlock) &&
                                        !differs(Column::OnBlock, Column::OnHit);
                add(Kind::Changed, name_of(column), old_.cell(column), new_.cell(column),
                    is_swapped ? "hit and block have changed places" : "");
            } else if (column != Column::Invincible && wording_of(old_.cell(column)) != wording_of(new_.cell(column))) {
                add(Kind::Restated, name_of(column), old_.cell(column), new_.cell(column));
            }
        }
        if (std::all_of(changes_.begin() + static_cast<std::ptrdiff_t>(known), changes_.end(),
                        [](const SheetChange& change) { return change.kind == Kind::Restated; }))
            return;
        follow(Column::Total, old_data_.worked_total, new_data_.worked_total);
        for (const Column side : {Column::OnHit, Column::OnBlock})
            follow(side, old_data_.on(side).worked, new_data_.on(side).worked);
        if (old_data_.safety != new_data_.safety && old_data_.safety != Safety::Unknown &&
            new_data_.safety != Safety::Unknown) {
            const std::string remark = new_data_.safety == Safety::Marginal ? "no longer " + name_of(old_data_.safety)
                                                                            : "newly " + name_of(new_data_.safety);
            add(Kind::Crossed, "safety", {name_of(old_data_.safety)}, {name_of(new_data_.safety)}, remark);
        }
    }

private:
    [[nodiscard]] bool differs(Column was, Column is) const {
        return figures_of(old_.cell(was)) != figures_of(new_.cell(is));
    }

    void add(Kind kind, const std::string& field, const SheetCell& was, const SheetCell& is,
             const std::string& remark = "") {
        changes_.push_back({kind, new_.name, new_.character, field, was, is, remark});
    }

    /// Unless the sheet's own cell has already said so.
    void follow(Column column, std::optional<int> was, std::optional<int> is) {
        if (!was || !is || was == is ||
            (old_.cells.contains(column) && new_.cells.contains(column) && differs(column, column)))
            return;
        const SheetCell& own = new_.cell(column);
        add(Kind::Followed, name_of(column), cell_of(*was), cell_of(*is),
            own.text.empty() || own.number == is ? "" : "the sheet still says " + own.text);
    }

    const SheetMove& old_;
    const SheetMove& new_;
    const MoveData& old_data_;
    const MoveData& new_data_;
    std::vector<SheetChange>& changes_;
};

}  // namespace

std::vector<SheetChange> diff_sheets(const FrameSheet& before, const FrameSheet& after, const SheetOptions& options) {
    // One convention for both, from all their rows, so that a change of figures is not taken for a change of rule.
    FrameSheet both = before;
    both.moves.insert(both.moves.end(), after.moves.begin(), after.moves.end());
    const Convention convention = detect_convention(both, options.startup, options.left);
    SheetOptions shared_options = options;
    if (before.is_counted == after.is_counted) {
        shared_options.startup = convention.startup.rule;
        shared_options.left = convention.left.rule;
    }
    const FrameData was = work_out(before, shared_options);
    const FrameData is = work_out(after, shared_options);
    std::set<Column> shared;
    std::ranges::set_intersection(before.columns, after.columns, std::inserter(shared, shared.end()));

    std::vector<Key> old_keys;
    std::vector<Key> new_keys;
    const std::map<Key, size_t> old_places = places_of(before, old_keys);
    const std::map<Key, size_t> new_places = places_of(after, new_keys);
    std::vector<SheetChange> changes;
    for (size_t i = 0; i < after.moves.size(); ++i) {
        if (const auto old = old_places.find(new_keys[i]); old != old_places.end()) {
            MoveComparison(was, old->second, is, i, changes).compare(shared);
        } else {
            changes.push_back({Kind::Added, after.moves[i].name, after.moves[i].character});
        }
    }
    for (size_t i = 0; i < before.moves.size(); ++i) {
        if (!new_places.contains(old_keys[i]))
            changes.push_back({Kind::Removed, before.moves[i].name, before.moves[i].character});
    }
    return changes;
}

}  // namespace framewise
