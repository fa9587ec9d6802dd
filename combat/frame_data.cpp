#include "combat/frame_data.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "combat/safety.h"
#include "core/text.h"

namespace framewise {
namespace {

/// The figure of a cell that is one number with a stance or a property after it, as Tekken's `-14c` is.
std::optional<int> lone_figure(const SheetCell& cell) {
    if (cell.number || cell.terms.size() != 1) return cell.number;
    const Term& term = cell.terms[0];
    const bool is_a_suffix = term.words.size() <= 2 && term.words == lower(term.words) &&
                             term.words.find_first_not_of("cgs") == std::string::npos;
    if (!is_a_suffix || !term.value || term != Term{Joint::First, std::round(*term.value), {}, term.words})
        return std::nullopt;
    return static_cast<int>(*term.value);
}

/// The start of `i15~16`, `12-18` and `12+`; the first hit of `i10, i15` and `5/12`; and the usual case of `13(15)`.
std::optional<int> earliest(const SheetCell& cell) {
    if (cell.terms.empty() || (cell.terms.size() > 1 && cell.terms[0].joint != Joint::First)) return std::nullopt;
    const Term& term = cell.terms[0];
    // `5+2` is one time in two parts. In `12/9` the two are cases, and neither is the usual one.
    const auto unsettles = [&](const Term& later) {
        return (&later == &cell.terms[1] && (later.joint == Joint::Plus || later.joint == Joint::Times)) ||
               (later.joint == Joint::Or && later.value && later.value < term.value);
    };
    if (std::any_of(cell.terms.begin() + 1, cell.terms.end(), unsettles)) return std::nullopt;
    if (!term.value || !term.words.empty() || term.is_unsure || *term.value < 0 ||
        *term.value != std::round(*term.value))
        return std::nullopt;
    return static_cast<int>(*term.value);
}

class MoveWorker {
public:
    MoveWorker(const SheetMove& move, const FrameData& whole)
        : move_(move), whole_(whole), convention_(whole.convention) {
        data_.fps = move.number(Column::Fps) > 0 ? *move.number(Column::Fps) : whole.options.fps;
        beat_ = std::max(data_.fps / whole.options.clock.value_or(data_.fps), 1);
    }

    MoveData work() {
        data_.worked_total = convention_.total(move_);
        data_.total = move_.cell(Column::Total).terms.empty() ? data_.worked_total : move_.number(Column::Total);
        const bool stops_short = convention_.startup.rule == StartupCounts::Before && !convention_.is_startup_open();
        // In counted moves, `11/12` is takes that disagree.
        if (const std::optional<int> startup =
                whole_.sheet.is_counted ? move_.number(Column::Startup) : earliest(move_.cell(Column::Startup)))
            data_.hitmark = *startup + int{stops_short};
        if (data_.hitmark) data_.reach = on_the_clock(*data_.hitmark);
        data_.cancel = earliest(move_.cell(Column::Cancel));
        data_.on_hit = outlook(Column::OnHit);
        data_.on_block = outlook(Column::OnBlock);
        bool can_tell = false;
        bool lands = false;
        for (const Column column : {Column::OnHit, Column::OnBlock, Column::Hitstun, Column::Blockstun}) {
            can_tell = can_tell || whole_.sheet.columns.contains(column);
            lands = lands || !move_.cell(column).terms.empty();
        }
        data_.is_an_attack = lands || !can_tell;
        const bool is_at_will = data_.is_an_attack && !move_.is_situational;
        data_.is_an_answer = data_.reach > 0 && is_at_will;
        data_.has_unclear_reach = is_at_will && !data_.reach && !move_.cell(Column::Startup).terms.empty();
        return data_;
    }

private:
    /// A duration ends on the first tick of the combat clock that is not before its end.
    [[nodiscard]] int on_the_clock(int ticks) const { return (ticks + beat_ - 1) / beat_ * beat_; }

    [[nodiscard]] Outlook outlook(Column side) const {
        Outlook outlook{convention_.advantage(move_, side)};
        outlook.advantage = move_.cell(side).terms.empty() ? outlook.worked : lone_figure(move_.cell(side));
        if (!outlook.advantage) return outlook;
        int effective = static_cast<int>(std::floor(1.0 * *outlook.advantage / beat_)) * beat_;
        if (outlook.advantage == outlook.worked)
            effective = on_the_clock(*move_.number(stun_of(side))) - on_the_clock(*convention_.left_to_play(move_));
        const std::optional<int> attacker = move_.number(Column::AttackerHitstop);
        const std::optional<int> defender = move_.number(Column::DefenderHitstop);
        if (attacker && defender) effective += on_the_clock(*defender) - on_the_clock(*attacker);
        outlook.effective = effective;
        if (move_.number(Column::Active) > 0)
            outlook.meaty = effective + on_the_clock(*move_.number(Column::Active)) - beat_;
        if (data_.cancel && data_.total && data_.reach) {
            const int last_played = on_the_clock(std::max(*data_.cancel - 1, *data_.reach));
            outlook.cancelled = effective + std::max(on_the_clock(*data_.total) - last_played, 0);
        }
        return outlook;
    }

    const SheetMove& move_;
    const FrameData& whole_;
    const Convention& convention_;
    MoveData data_;
    int beat_ = 1;  ///< The sheet's ticks in one of the combat clock's.
};

}  // namespace

std::string name_of(Safety safety) {
    return std::array{"", "safe", "marginal", "punishable"}.at(static_cast<size_t>(safety));
}

FrameData work_out(FrameSheet sheet, const SheetOptions& options) {
    const Convention convention = detect_convention({&sheet}, options.startup, options.left);
    return work_out(std::move(sheet), options, convention);
}

FrameData work_out(FrameSheet sheet, const SheetOptions& options, const Convention& convention) {
    FrameData data{std::move(sheet), options, convention};
    data.moves.reserve(data.sheet.moves.size());
    for (const SheetMove& move : data.sheet.moves) data.moves.push_back(MoveWorker(move, data).work());
    std::vector<size_t>& all = data.answers[""];
    for (size_t i = 0; i < data.moves.size(); ++i) {
        if (data.moves[i].is_an_answer) all.push_back(i);
    }
    std::ranges::stable_sort(all, {}, [&](size_t i) { return data.moves[i].at_sixty(*data.moves[i].reach); });
    for (const SheetMove& move : data.sheet.moves) data.answers.try_emplace(move.character);
    for (const size_t i : all) {
        if (const std::string& character = data.sheet.moves[i].character; !character.empty())
            data.answers[character].push_back(i);
    }
    judge_safety(data, safety_rule(data, options));
    return data;
}

}  // namespace framewise
