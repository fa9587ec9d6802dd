#include "extract/sheet/sheet_columns.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "extract/sheet/notation.h"

namespace framewise {
namespace {

/// What the first cells of a column look like.
struct Look {
    size_t figures = 0;  ///< The cells that have one,
    size_t signs = 0;    ///< of which these have a plus or a minus,
    size_t ranges = 0;   ///< and these a range with neither.
    bool has_only_rates = true;
};

Look look_of(const TextTable& table, size_t place) {
    constexpr size_t kEnoughFigures = 1000;
    constexpr std::array kUsualRates{15, 20, 24, 25, 30, 50, 60, 90, 100, 120, 144, 240};
    Look look;
    for (const TableRow& row : table.rows) {
        const SheetCell cell = read_notation(row.cells[place]);
        const auto term = std::ranges::find_if(cell.terms, [](const Term& each) { return each.value.has_value(); });
        if (term == cell.terms.end()) continue;
        const std::string text = with_plain_digits(cell.text);
        const bool is_signed = *term->value < 0 || text.find('+') < text.find_first_of("0123456789");
        look.signs += size_t{is_signed};
        look.ranges += size_t{!is_signed && term->to};
        look.has_only_rates = look.has_only_rates && std::ranges::count(kUsualRates, *term->value) > 0;
        if (++look.figures == kEnoughFigures) break;
    }
    return look;
}

class ColumnChooser {
public:
    ColumnChooser(const TextTable& table, const HeadingNames& names, const std::string& file)
        : table_(table), names_(names), file_(file) {}

    SheetColumns choose() {
        for (const std::string& heading : table_.heading) uses().push_back(names_.named(heading));
        for (size_t place = 0; place < uses().size(); ++place) {
            if (uses()[place] && uses()[place]->role == Role::Triple && !holds_triples(place)) uses()[place].reset();
        }
        for (size_t place = 0; place < uses().size(); ++place) settle_rivals(place);
        judge_loose_headings();
        choose_names();
        return std::move(columns_);
    }

private:
    std::vector<std::optional<Heading>>& uses() { return columns_.uses; }

    [[nodiscard]] bool holds_triples(size_t place) const {
        return std::ranges::any_of(table_.rows,
                                   [&](const TableRow& row) { return std::ranges::count(row.cells[place], '/') == 2; });
    }

    void settle_rivals(size_t place) {
        const std::optional<Heading> heading = uses()[place];
        if (!heading || (heading->role != Role::Figure && heading->role != Role::Triple && heading->role != Role::Clip))
            return;
        const auto [best, is_first] = best_.try_emplace({heading->role, heading->column}, place);
        if (is_first) return;
        const size_t rival_rank = uses()[best->second]->rank;
        if (rival_rank == heading->rank && heading->is_timing()) {
            throw Error(
                file_,
                fmt::format(R"(the columns "{}" and "{}" are for the same figure; rename one, or choose with --column)",
                            table_.heading[best->second], table_.heading[place]));
        }
        uses()[heading->rank < rival_rank ? std::exchange(best->second, place) : place].reset();
    }

    [[nodiscard]] std::optional<size_t> loose_place(Column column) const {
        const auto best = best_.find({Role::Figure, column});
        if (best == best_.end() || !columns_.uses[best->second]->is_loose) return std::nullopt;
        return best->second;
    }

    void doubt(size_t place, const char* why, const char* plain_heading) {
        columns_.doubts.push_back(fmt::format(R"(the heading "{}" is unclear, and its column is not read: {}. {})",
                                              table_.heading[place], why, plain_heading));
        uses()[place].reset();
    }

    /// "Hit" is an advantage in Tekken's sheets, the active frames in Smash's, and elsewhere a stun or a count of hits.
    /// Only an advantage has signs.
    void judge_loose_headings() {
        constexpr size_t kFewestToShowASign = 3;  // Of so many moves, one is minus on block.
        const std::optional<size_t> hit = loose_place(Column::OnHit);
        const std::optional<size_t> block = loose_place(Column::OnBlock);
        const Look on_hit = hit ? look_of(table_, *hit) : Look{};
        const Look on_block = block ? look_of(table_, *block) : Look{};
        const bool is_paired = on_block.signs > 0 && on_hit.ranges == 0;
        if (on_hit.figures > 0 && on_hit.signs == 0 && !is_paired) {
            doubt(*hit, "with no signs, it could be active frames, a stun or an advantage",
                  R"(Rename it "Active", "Hitstun" or "On hit")");
        }
        if (on_block.signs + on_hit.signs == 0 &&
            (on_block.figures >= kFewestToShowASign || (on_block.figures > 0 && on_hit.figures > 0))) {
            doubt(*block, "with no signs, it could be a stun, a damage or an advantage",
                  R"(Rename it "Blockstun" or "On block")");
        }
        if (const auto rate = loose_place(Column::Fps); rate && !look_of(table_, *rate).has_only_rates)
            doubt(*rate, "it does not hold usual frame rates", R"(Rename it "FPS" if it is one)");
    }

    /// The best heading among those that tell most rows apart: a "Name" that is mostly empty gives way to a "Command".
    void choose_names() {
        std::vector<std::pair<size_t, size_t>> rivals;  // Each one's rank and place.
        for (size_t place = 0; place < uses().size(); ++place) {
            if (!uses()[place] || uses()[place]->role != Role::Name) continue;
            rivals.emplace_back(uses()[place]->rank, place);
            uses()[place].reset();
        }
        std::ranges::sort(rivals);
        if (!rivals.empty() && names_.named(table_.heading[rivals[0].second])->is_given) rivals.resize(1);
        for (size_t place = 0; place < uses().size() && rivals.empty(); ++place) {
            if (!uses()[place] && !heading_named(table_.heading[place]).value_or(Heading{}).is_loose &&
                !names_.is_ignored(table_.heading[place]))
                rivals.emplace_back(0, place);
        }
        std::vector<size_t> distinct;
        for (const auto& [rank, place] : rivals) {
            std::unordered_set<std::string_view> seen;
            for (const TableRow& row : table_.rows) seen.insert(row.cells[place]);
            distinct.push_back(seen.size() - seen.count(""));
        }
        for (size_t i = 0; i < rivals.size() && !columns_.names; ++i) {
            if (10 * distinct[i] >= 9 * std::ranges::max(distinct)) columns_.names = rivals[i].second;
        }
        if (columns_.names) uses()[*columns_.names] = Heading{Role::Name};
    }

    const TextTable& table_;
    const HeadingNames& names_;
    const std::string& file_;
    SheetColumns columns_;
    std::map<std::pair<Role, Column>, size_t> best_;  ///< The place of the best heading for each thing.
};

}  // namespace

bool SheetColumns::has_timing() const {
    return std::ranges::any_of(uses, [](const std::optional<Heading>& use) { return use && use->is_timing(); });
}

SheetColumns choose_columns(const TextTable& table, const HeadingNames& names, const std::string& file) {
    return within(table.place, [&] { return ColumnChooser(table, names, file).choose(); });
}

}  // namespace framewise
