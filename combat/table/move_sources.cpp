#include "combat/table/move_sources.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

bool has_several_hits(const SheetMove& move) {
    const auto follows = [](const Term& term) {
        return term.value && term.joint != Joint::First && term.joint != Joint::Or && term.joint != Joint::Aside;
    };
    return std::ranges::any_of(move.cell(Column::Startup).terms, follows) ||
           std::ranges::any_of(move.cell(Column::Active).terms, follows);
}

/// One figure of a row, as the sheet has it.
struct RowFigure {
    MoveFigure figure{};
    Column column{};
    std::optional<int> ticks{};
    int fewer = 0;  ///< What it may be off by, each way.
    int more = 0;
};

std::vector<RowFigure> figures_of_row(const FrameData& data, size_t row) {
    const SheetMove& move = data.sheet.moves[row];
    const MoveData& worked = data.moves[row];
    const int open = int{data.convention.is_startup_open()};
    const bool has_own_stop = move.has(Column::AttackerHitstop);
    const Column stop = has_own_stop ? Column::AttackerHitstop : Column::Hitstop;
    // A published advantage has the two sides' hitstop in it already.
    const auto advantage = [&](Column side) {
        return move.cell(side).terms.empty() ? worked.on(side).effective : worked.on(side).advantage;
    };
    std::vector<RowFigure> figures{
        // A sheet gives one hit's, and an engine's trace the sum of them all.
        {data.sheet.hitstop_is_on_block && !has_own_stop ? MoveFigure::BlockHitlag : MoveFigure::Hitlag, stop,
         has_several_hits(move) ? std::nullopt : move.number(stop)},
        {MoveFigure::Total, Column::Total, worked.total, move.number(Column::Total) ? 0 : open},
        {MoveFigure::OnHit, Column::OnHit, advantage(Column::OnHit)},
        {MoveFigure::OnBlock, Column::OnBlock, advantage(Column::OnBlock)},
        {MoveFigure::Cancel, Column::Cancel, worked.cancel}};
    if (worked.is_an_attack)
        figures.insert(figures.begin(), {MoveFigure::Hitmark, Column::Startup, worked.hitmark, 0, open});
    return figures;
}

/// "its startup of 4, by startup-before-active (detected)".
std::string account_of(const RowFigure& figure, const SheetMove& move, const Convention& convention) {
    const auto by = [](const std::string& rule, Basis basis) { return fmt::format("{} ({})", rule, name_of(basis)); };
    const SheetCell& cell = move.cell(figure.column);
    if (cell.terms.empty())
        return "worked out as " + (figure.column == Column::Total
                                       ? by(convention.total_formula(), convention.startup.basis)
                                       : by(convention.advantage_formula(), convention.left.basis));
    std::string own = fmt::format("its {} of {}", name_of(figure.column), cell.text);
    if (figure.column == Column::Startup)
        return own + ", by " +
               by(startup_names()[static_cast<size_t>(convention.startup.rule)], convention.startup.basis);
    return own;
}

}  // namespace

Estimate ticks_within(int ticks, int low, int high) {
    return {1.0 * ticks, low, high, true};
}

MoveName MoveSources::known_name(const MoveName& name) {
    const std::string& character = characters_.try_emplace(lower(name.character), name.character).first->second;
    // In a stored file, the key "note" is a remark.
    const auto storable = [](const std::string& key) { return same_ignoring_case(key, "note") ? key + "-1" : key; };
    return {storable(character), storable(moves_.try_emplace({character, lower(name.move)}, name.move).first->second)};
}

void MoveSources::add(const MoveName& name, MoveFigure figure, Reading reading) {
    const int least = is_an_advantage(figure) ? -kMostMoveTicks : 0;
    if (reading.estimate.low < least || reading.estimate.high > kMostMoveTicks)
        return leave_out(name, figure, reading.origin,
                         fmt::format("{} is outside {} to {}", reading.estimate.value, least, kMostMoveTicks));
    const MoveName known = known_name(name);
    reading.field = field_of(figure);
    reading.owner = known.title();
    found_.places[known].push_back(found_.findings.readings.size());
    found_.findings.readings.push_back(std::move(reading));
}

void MoveSources::add_gap(const MoveName& name, MoveFigure figure, const Origin& origin, const std::string& why) {
    const MoveName known = known_name(name);
    found_.places.try_emplace(known);
    found_.findings.gaps.push_back({field_of(figure), known.title(), origin, field_of(figure).name + ": " + why});
}

void MoveSources::leave_out(const MoveName& name, MoveFigure figure, const Origin& origin, const std::string& why) {
    add_gap(name, figure, origin, why);
    warnings_.push_back({origin.inputs.back().path, fmt::format("{} {} is left out of the combat table: {}",
                                                                name.title(), field_of(figure).name, why)});
}

std::vector<std::string> MoveSources::add_row(const FrameData& data, size_t row, const MoveName& name,
                                              const Origin& origin) {
    const SheetMove& move = data.sheet.moves[row];
    std::vector<std::string> unused;
    for (const RowFigure& figure : figures_of_row(data, row)) {
        const SheetCell& cell = move.cell(figure.column);
        if (const std::optional<int> ticks = figure.ticks) {
            add(name, figure.figure,
                {{},
                 {},
                 ticks_within(*ticks, *ticks - figure.fewer, *ticks + figure.more),
                 origin,
                 fmt::format("{} in {}, {}", move.name, data.sheet.file, account_of(figure, move, data.convention))});
        } else if (!cell.terms.empty() && (figure.column != Column::Cancel || cell.terms[0].value)) {
            add_gap(name, figure.figure, origin,
                    cell.number ? "the move hits more than once, and the sheet gives one hit's"
                                : fmt::format("\"{}\" is not one number", cell.text));
            unused.push_back(fmt::format("{}'s {} of {}", move.title(), name_of(figure.column), cell.text));
        }
    }
    return unused;
}

void MoveSources::add_sheet(const FrameData& data, const std::string& character, const Input& input) {
    const Origin origin{data.sheet.is_counted ? Source::Recording : Source::Sheet, "framewise sheet", {input}};
    std::map<std::string, std::set<std::string>> used;
    std::vector<std::string> on_other_clocks;
    std::vector<std::string> unused;
    for (size_t row = 0; row < data.moves.size(); ++row) {
        const SheetMove& move = data.sheet.moves[row];
        const std::string& owner = move.character.empty() ? character : move.character;
        if (data.moves[row].fps != game_fps_) {
            on_other_clocks.push_back(move.title());
            continue;
        }
        // Two rows of one name are two moves.
        const MoveName name{owner, unused_name(move.name, used[lower(owner)])};
        std::ranges::move(add_row(data, row, name, origin), std::back_inserter(unused));
        if (!move.clip.empty()) clip_names_[known_name(name)] = move.clip;
    }
    if (!unused.empty())
        warnings_.push_back({input.path, "these cells give the combat table no figure: " + some_of(unused)});
    if (!on_other_clocks.empty())
        warnings_.push_back(
            {input.path, fmt::format("left out of the combat table, whose ticks are {} a second (see \"gameFps\"): {}",
                                     game_fps_, some_of(on_other_clocks))});
    if (data.convention.startup.basis != Basis::Assumed || !data.sheet.columns.contains(Column::Startup) ||
        data.sheet.startup_is_contact)
        return;
    warnings_.push_back(
        {input.path,
         std::string(
             data.convention.is_startup_open()
                 ? "nothing shows whether its startup includes the first active tick, so the combat table allows either"
                 : "its startup is assumed to include the first active tick, as fighting games' sheets have it") +
             R"(. Give its "convention" to settle that)"});
}

void MoveSources::add_events(const MoveName& name, const MoveClip& clip, const EventNames& events) {
    for (const auto& [role, figure] : {std::pair{EventRole::Hit, MoveFigure::Hitmark},
                                       {EventRole::Cancel, MoveFigure::Cancel},
                                       {EventRole::End, MoveFigure::Total}}) {
        const ClipEvent* const event = clip.event(role, events);
        if (event == nullptr) continue;
        const auto [ticks, latest] = move_tick_of(*event, role, game_fps_);
        const int at = ticks_at(event->seconds, game_fps_).ticks;
        if (at < 0 || at > ticks_at(clip.timing.seconds, game_fps_).latest) {
            leave_out(name, figure, {Source::Clip, "framewise clips", {clip.input}},
                      fmt::format("the event \"{}\", at {} s, lies outside its clip", event->name,
                                  number_text(event->seconds, 3)));
            continue;
        }
        add(name, figure,
            {{},
             {},
             ticks_within(ticks, ticks, latest),
             {Source::Clip, "framewise clips", {clip.input}},
             fmt::format("the event \"{}\" of {}, at {} s, which is {} ticks of 1/{} s", event->name, clip.timing.name,
                         number_text(event->seconds, 4), number_text(event->seconds * game_fps_, 2), game_fps_)});
    }
}

void MoveSources::add_clips(const MoveClips& clips, const std::string& character) {
    std::vector<MoveName> names;
    std::map<std::string, int> owners;  // By a move's name.
    for (const auto& [name, places] : found_.places) {
        names.push_back(name);
        ++owners[lower(name.move)];
    }
    std::set<const MoveClip*> claimed;
    for (const MoveName& name : names) {
        const bool is_named = clip_names_.contains(name);
        const std::string& clip_name = is_named ? clip_names_[name] : name.move;
        const auto [clip, doubt] =
            clips.with_events(clip_name, name.character, !is_named && owners[lower(name.move)] > 1);
        if (clip != nullptr) add_events(name, *clip, clips.events);
        const std::vector<const MoveClip*> alike = clips.named(clip_name, name.character);
        claimed.insert(alike.begin(), alike.end());
        if (!doubt.empty()) warnings_.push_back({alike.front()->input.path, name.title() + ": " + doubt});
    }
    for (const MoveClip& clip : clips.all()) {
        if (claimed.contains(&clip) || clip.event(EventRole::Hit, clips.events) == nullptr) continue;
        const auto own = std::ranges::find_if(
            characters_, [&](const auto& each) { return names_character(clip.input.path, each.second); });
        add_events({own == characters_.end() ? character : own->second, clip.timing.name}, clip, clips.events);
    }
}

void MoveSources::add_formula(const MoveName& name, int intact, int broken, bool is_broken, Origin origin) {
    origin.source = Source::Formula;
    origin.method = "framewise predict";
    const int ticks = is_broken ? broken : intact;
    std::string evidence = "by its attack's attributes";
    if (intact != broken)
        evidence += is_broken ? fmt::format(", with poise broken; {} while it holds", intact)
                              : fmt::format(", while poise holds; {} with it broken", broken);
    add(name, MoveFigure::Hitlag, {{}, {}, ticks_within(ticks, ticks, ticks), std::move(origin), evidence});
}

void MoveSources::add_attacks(const std::vector<Attack>& attacks, double defense_halt_seconds,
                              const std::string& character, const Input& input) {
    const std::map<std::string, std::string> known = characters_;
    std::map<MoveName, int> uses;
    for (const Attack& attack : attacks) ++uses[{lower(attack.character), lower(attack.name)}];
    std::set<std::string> left_out;
    for (const Attack& attack : attacks) {
        const std::string& owner = attack.character.empty() ? character : attack.character;
        const bool is_on_another_clock = attack.fps.value_or(game_fps_) != game_fps_;
        if ((!known.empty() && !known.contains(lower(owner))) || attack.name.empty() || is_on_another_clock) {
            left_out.insert(attack.name.empty() || is_on_another_clock ? owner + "/" + attack.name : owner);
            continue;
        }
        const bool is_shared = uses[{lower(attack.character), lower(attack.name)}] > 1 && !attack.ability.empty();
        // A deployable halts only its victim.
        const auto ticks = [&](bool is_broken) {
            return attack.deployable ? 0 : predict_ticks(attack, is_broken, {game_fps_, defense_halt_seconds});
        };
        add_formula({owner, is_shared ? attack.ability + "/" + attack.name : attack.name}, ticks(false), ticks(true),
                    attack.poise_broken.value_or(false), {.inputs = {input}});
    }
    if (defense_halt_seconds == 0 && std::ranges::any_of(attacks, &Attack::defense_halt))
        warnings_.push_back(
            {input.path, "canBeDefenseHalt adds nothing, since the profile has no \"defenseHaltSeconds\""});
    if (!left_out.empty())
        warnings_.push_back({input.path,
                             "left out of the combat table, for a character with no other source, an attack with no "
                             "name, or another frame rate: " +
                                 some_of({left_out.begin(), left_out.end()})});
}

}  // namespace framewise
