#include "pipeline/project/project_moves.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/table/attack_table.h"
#include "pipeline/project/storable.h"

namespace framewise {
namespace {

/// Settles whose the moves are that their sources give to no one.
class Cast {
public:
    Cast(const Project& project, const MoveInputs& inputs) : sheets_(inputs.sheets) {
        for (const ReadSheet& sheet : sheets_) {
            add(stated_for(sheet));
            for (const SheetMove& move : sheet.data.sheet.moves) add(move.character);
        }
        for (const size_t take : takes_of_moves(inputs.counts, inputs.takes)) add(inputs.counts.takes[take].character);
        const std::vector<BodyType>& bodies = project.profile.bodies;
        usual_ = bodies.size() == 1 ? bodies.front().name : "Player";
        if (named_.size() == 1) usual_ = named_.begin()->second;
    }

    /// The one character that any source names; or else the profile's one body type.
    [[nodiscard]] const std::string& usual() const { return usual_; }

    [[nodiscard]] std::string of(const ReadSheet& sheet) const {
        if (!stated_for(sheet).empty()) return stated_for(sheet);
        const std::string stem = storable(sheet.entry.path.stem().string());
        for (const auto& [key, character] : named_) {
            if (names_character(stem, character)) return character;
        }
        // Only characters have moves of one name, as with a sheet's titles.
        const auto is_anothers = [&](const ReadSheet& other) {
            return &other != &sheet && stated_for(other).empty() && share_a_move(sheet, other);
        };
        return std::ranges::any_of(sheets_, is_anothers) ? stem : usual_;
    }

private:
    static const std::string& stated_for(const ReadSheet& sheet) {
        return sheet.entry.character.empty() ? sheet.data.sheet.character : sheet.entry.character;
    }

    static bool share_a_move(const ReadSheet& one, const ReadSheet& other) {
        std::set<std::string> titles;
        for (const SheetMove& move : one.data.sheet.moves) titles.insert(lower(move.title()));
        return std::ranges::any_of(other.data.sheet.moves,
                                   [&](const SheetMove& move) { return titles.contains(lower(move.title())); });
    }

    void add(const std::string& character) {
        if (!character.empty()) named_.try_emplace(lower(character), character);
    }

    const std::vector<ReadSheet>& sheets_;
    std::map<std::string, std::string> named_;  ///< By the name in lower case.
    std::string usual_;
};

void add_attack_tables(const Project& project, const std::string& character, ResultCache& cache, MoveSources& sources,
                       Diagnostics& diagnostics) {
    for (const Path& file : project.attacks) {
        diagnostics.attempt([&] {
            std::vector<std::string> warnings;
            const std::vector<Attack> attacks = read_attack_table(file, "", warnings);
            for (const std::string& warning : warnings)
                diagnostics.warnings.push_back({file.generic_string(), warning});
            sources.add_attacks(attacks, project.profile.defense_halt_seconds, character,
                                cache.input_at(file, project.folder()));
        });
    }
}

/// A project that was of use before it had a combat table stays so. A lock that would go stale is an error.
RankedMoves refuse_so_many(size_t moves, const Project& project, Diagnostics& diagnostics) {
    const bool has_a_lock = std::filesystem::exists(project.folder() / kCombatLockFileName);
    (has_a_lock ? diagnostics.errors : diagnostics.warnings)
        .push_back(
            {project.file.generic_string(),
             fmt::format("no combat table is made: it has {} moves, and the limit is {}", moves, kMostTableMoves)});
    return {};
}

}  // namespace

double combat_rate(const Project& project, const CountSheet& counts, const std::vector<FilmedTake>& takes) {
    const std::set<size_t> places = takes_of_moves(counts, takes);
    return project.game_fps.value_or(places.empty() ? kTicksASecond : takes[*places.begin()].game_fps);
}

RankedMoves rank_project_moves(const Project& project, const MoveInputs& inputs, ResultCache& cache,
                               Diagnostics& diagnostics) {
    size_t rows = 0;
    for (const ReadSheet& sheet : inputs.sheets) rows += sheet.data.moves.size();
    if (rows > kMostTableMoves) return refuse_so_many(rows, project, diagnostics);
    const double game_fps = combat_rate(project, inputs.counts, inputs.takes);
    const Cast cast(project, inputs);
    MoveSources sources(game_fps);
    for (const ReadSheet& sheet : inputs.sheets) sources.add_sheet(sheet.data, cast.of(sheet), sheet.input);
    add_filmed_moves(inputs.counts, inputs.takes, cast.usual(), game_fps, sources);
    sources.add_clips(inputs.clips, cast.usual());
    add_attack_tables(project, cast.usual(), cache, sources, diagnostics);
    if (sources.move_count() > kMostTableMoves) return refuse_so_many(sources.move_count(), project, diagnostics);
    for (const Problem& warning : sources.warnings())
        diagnostics.warnings.push_back(
            {(project.folder() / warning.file).lexically_normal().generic_string(), warning.cause});
    // Footsteps are events too, and a project with no moves has no use for the advice.
    if (sources.move_count() > 0 || !project.events.given.empty()) {
        for (const std::string& sentence : inputs.clips.unmatched_events())
            (project.events.given.empty() ? diagnostics.warnings : diagnostics.failures)
                .push_back({project.file.generic_string(), "events: " + sentence});
    }
    MoveFindings found = sources.finish();
    make_storable(found.findings, project.folder(), diagnostics);
    return rank_moves(std::move(found), game_fps);
}

}  // namespace framewise
