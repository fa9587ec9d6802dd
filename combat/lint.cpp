#include "combat/lint.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

std::string hidden_plus_frames(const MoveData& data) {
    const Outlook& blocked = data.on_block;
    if (blocked.cancelled.value_or(0) <= 0 || *blocked.advantage > 0) return "";
    return fmt::format("it shows {:+} on block, but is {:+} if it is cancelled", *blocked.advantage,
                       *blocked.cancelled);
}

std::string one_sided_hitstop(const SheetMove& move) {
    const std::optional<int> attacker = move.number(Column::AttackerHitstop);
    const std::optional<int> defender = move.number(Column::DefenderHitstop);
    if (attacker.value_or(0) == defender.value_or(0)) return "";
    if (!attacker || !defender)
        return fmt::format("only the {} has a hitstop; give the other's, or 0", attacker ? "attacker" : "defender");
    return fmt::format("the attacker stops for {} and the defender for {}, which moves its advantage by {:+}",
                       *attacker, *defender, *defender - *attacker);
}

std::string mixed_clock(const SheetMove& move, const MoveData& data, int usual_fps, std::optional<int> clock) {
    if (data.fps != usual_fps)
        return fmt::format("it is counted at {} a second, and most of the sheet at {}", data.fps, usual_fps);
    for (size_t place = 0; place < kColumnCount; ++place) {
        const auto column = static_cast<Column>(place);
        const SheetCell& cell = move.cell(column);
        for (const Term& term : cell.terms) {
            const bool is_a_time = term.value && (term.words == "ms" || term.words == "sec" ||
                                                  (term.words == "s" && column < Column::OnHit));
            if (column <= Column::OnBlock &&
                (is_a_time || term.value.value_or(0) != std::round(term.value.value_or(0))))
                return fmt::format("its {}, \"{}\", is not in whole ticks", name_of(column), cell.text);
        }
    }
    const Outlook& blocked = data.on_block;
    if (!clock || blocked.effective == blocked.advantage || !one_sided_hitstop(move).empty()) return "";
    return fmt::format("on a {} Hz clock it is {:+} on block, not {:+}", *clock, *blocked.effective,
                       *blocked.advantage);
}

/// In frame data a bracket is an aside and a dash opens a range, so neither is taken for a minus.
std::string accountants_minus(const SheetMove& move) {
    for (const Column side : {Column::OnHit, Column::OnBlock}) {
        const SheetCell& cell = move.cell(side);
        if (cell.terms.size() == 1 && cell.terms[0].value > 0 && cell.terms[0].words.empty() &&
            (cell.terms[0].joint == Joint::Aside || cell.text.ends_with('-')))
            return fmt::format("its {}, \"{}\", is not read as a number; if it is negative, write -{}", name_of(side),
                               cell.text, *cell.terms[0].value);
    }
    return "";
}

std::string drift_from_clip(const SheetMove& move, const MoveData& data, const std::vector<const MoveClip*>& found,
                            const MoveClips& clips) {
    /// A clip's length is from its first key to its last, which is one tick short of the ticks that it shows.
    constexpr double kSlack = 1.01;
    std::optional<double> ticks = move.number(Column::ClipTicks);
    // An event that ends the move says more than the clip's length does.
    if (!found.empty() && found[0]->event(EventRole::End, clips.events) != nullptr) return "";
    if (!found.empty()) ticks = found[0]->timing.seconds * data.fps;
    if (!ticks && !move.clip.empty() && !clips.all().empty()) return fmt::format("there is no clip \"{}\"", move.clip);
    if (!ticks || !data.total || std::abs(*ticks - *data.total) <= kSlack) return "";
    const bool is_another_clock =
        std::abs(*ticks - 2 * *data.total) <= 2 * kSlack || std::abs(2 * *ticks - *data.total) <= 2 * kSlack;
    return fmt::format("it lasts {} ticks, and its clip {}{}", *data.total, number_text(*ticks, 1),
                       is_another_clock ? "; one may be counted at 30 a second" : "");
}

std::string drift_from_events(const MoveData& data, const Convention& convention, const ClipOfMove& own,
                              const EventNames& names) {
    if (own.clip == nullptr) return own.doubt;
    std::vector<std::string> faults;
    const int open = int{convention.is_startup_open()};
    for (const auto& [role, what, ticks, fewer, more] :
         {std::tuple{EventRole::Hit, "hits on", data.hitmark, 0, open},
          {EventRole::Cancel, "can be cancelled from", data.cancel, 0, 0},
          {EventRole::End, "ends on", data.total, open, 0}}) {
        const ClipEvent* const event = own.clip->event(role, names);
        if (event == nullptr || !ticks) continue;
        const EventTick tick = move_tick_of(*event, role, data.fps);
        if (*ticks + more < tick.ticks || *ticks - fewer > tick.latest)
            faults.push_back(fmt::format(R"(it {} tick {}, and by its clip's event "{}", at {} s, {})", what, *ticks,
                                         event->name, number_text(event->seconds, 4), tick.ticks));
    }
    return join(faults, "; ");
}

}  // namespace

std::vector<Disagreement> disagreements_in(const FrameData& data) {
    std::vector<Disagreement> found;
    for (size_t i = 0; i < data.moves.size(); ++i) {
        const MoveData& move = data.moves[i];
        for (const auto& [column, worked] : {std::pair{Column::Total, move.worked_total},
                                             {Column::OnHit, move.on_hit.worked},
                                             {Column::OnBlock, move.on_block.worked}}) {
            const std::optional<int> published = data.sheet.moves[i].number(column);
            if (worked && published && worked != published) found.push_back({i, column, *published, *worked});
        }
    }
    return found;
}

std::vector<Pitfall> pitfalls_in(const FrameData& data, const MoveClips& clips) {
    std::map<int, int> rows_at;
    for (const MoveData& move : data.moves) ++rows_at[move.fps];
    int usual_fps = data.options.fps;
    for (const auto& [fps, rows] : std::map(rows_at)) {
        if (rows > rows_at[usual_fps]) usual_fps = fps;
    }
    std::map<std::string, std::set<std::string_view>> owners;  // By a move's name.
    for (const SheetMove& move : data.sheet.moves) {
        if (!clips.all().empty()) owners[lower(move.name)].insert(move.character);
    }
    std::vector<Pitfall> found;
    for (size_t i = 0; i < data.moves.size(); ++i) {
        const SheetMove& move = data.sheet.moves[i];
        const std::string& clip = move.clip.empty() ? move.name : move.clip;
        const std::string& character = move.character.empty() ? data.sheet.character : move.character;
        const bool is_shared = move.clip.empty() && !owners.empty() && owners[lower(move.name)].size() > 1;
        for (const auto& [kind, text] :
             {std::pair{"cancel", hidden_plus_frames(data.moves[i])},
              {"hitstop", one_sided_hitstop(move)},
              {"clock", mixed_clock(move, data.moves[i], usual_fps, data.options.clock)},
              {"sign", accountants_minus(move)},
              {"clip", drift_from_clip(move, data.moves[i], clips.named(clip, character), clips)},
              {"event", drift_from_events(data.moves[i], data.convention, clips.with_events(clip, character, is_shared),
                                          clips.events)}}) {
            if (!text.empty()) found.push_back({i, kind, text});
        }
    }
    return found;
}

}  // namespace framewise
