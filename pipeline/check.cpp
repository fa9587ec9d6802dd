#include "pipeline/check.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "combat/table/combat_file.h"
#include "core/error.h"
#include "core/text.h"
#include "locomotion/check/recorder.h"
#include "locomotion/check/reference_engine.h"
#include "locomotion/table/table_file.h"
#include "pipeline/project/project.h"

namespace framewise {
namespace {

bool is_a_locomotion_name(const std::string& name, const Profile& profile) {
    const FieldSpec* const field = profile.find_field(name);
    return field != nullptr && field->is_in_the_table();
}

[[noreturn]] void refuse_combat_name(const char* flag, const std::string& name, const CombatTable& table) {
    std::vector<std::string> known;
    std::ranges::transform(move_fields(), std::back_inserter(known), &FieldSpec::name);
    for (const auto& [move, figures] : table.moves) known.push_back(move.move);
    throw Error(flag, unknown_name("figure or move", name, known));
}

TableFiles files_to_check(TableFiles files) {
    if (!files.table.empty() || !files.combat.empty()) return files;
    if (std::filesystem::exists(kLockFileName)) files.table = kLockFileName;
    if (std::filesystem::exists(kCombatLockFileName)) files.combat = kCombatLockFileName;
    if (files.table.empty() && files.combat.empty())
        throw Error(
            kLockFileName,
            "no such file in this folder. \"framewise run\" writes it beside the project; or give --table or --combat");
    return files;
}

}  // namespace

SplitCheck split_check(const EngineCheck& check, const Profile* profile, const CombatTable* combat) {
    EngineCheck locomotion = check;
    CombatOptions moves{.tolerance_share = check.options.tolerance_share};
    for (const auto& [flag, own, others] : {std::tuple{"--require", &locomotion.options.required, &moves.required},
                                            {"--only", &locomotion.options.only, &moves.only}}) {
        for (const std::string& written : std::set(*own)) {
            const std::string name(trim(written));
            if (combat == nullptr || (profile != nullptr && is_a_locomotion_name(name, *profile))) continue;
            if (is_a_combat_name(name, *combat)) {
                others->insert(name);
                own->erase(written);
            } else if (profile == nullptr) {
                refuse_combat_name(flag, name, *combat);
            }
        }
    }
    const auto is_asked = [&](const auto& options) { return check.options.only.empty() || !options.only.empty(); };
    SplitCheck split;
    if (profile != nullptr) locomotion.options = with_known_names(locomotion.options, *profile);
    // What is required is checked even of a table that --only leaves out.
    if (!is_asked(moves)) moves.only = moves.required;
    if (!is_asked(locomotion.options)) locomotion.options.only = locomotion.options.required;
    if (profile != nullptr && is_asked(locomotion.options)) split.locomotion = locomotion;
    if (combat != nullptr && is_asked(moves)) split.combat = moves;
    return split;
}

std::vector<Check> check_combat_table(const CombatTable& table, const CombatOptions& options,
                                      const EngineCheck& check) {
    if (!check.program) return check_moves({}, {}, options);
    std::map<std::string, std::map<std::string, FieldValues>> sent;
    for (const auto& [name, move] : table.moves) {
        for (const auto& [figure, cell] : move.figures) {
            if (check.sends_table) sent[name.character][name.move][field_of(figure).name] = cell.value;
        }
    }
    return check_moves(table, program_attack_engine(*check.program, sent), options);
}

CombatTable record_combat_file(const Path& file, const Path& moves, const EngineCheck& check,
                               Diagnostics& diagnostics) {
    if (is_same_file(file, moves))
        throw Error(file.generic_string(), "this is the table that names the moves; give --record a file of its own");
    CombatTable wanted = read_combat_table(moves);
    wanted.game_fps = check.rate.value_or(wanted.game_fps);
    const auto [table, unmeasured] = record_moves(wanted, program_attack_engine(check.program.value(), {}),
                                                  split_check(check, nullptr, &wanted).combat.value());
    for (const Check& each : unmeasured)
        (each.verdict == Verdict::Fail ? diagnostics.failures : diagnostics.warnings)
            .push_back({file.generic_string(), each.title() + " is not recorded: " + each.why});
    if (table.moves.empty())
        throw Error(file.generic_string(), "not written, since no figure of a move could be measured");
    write_atomically(file, json_text(combat_json(table)));
    return table;
}

std::vector<Check> check_table(const Table& table, const Profile& profile, const EngineCheck& check) {
    CheckOptions options = with_known_names(check.options, profile);
    options.step_seconds = check.rate ? 1 / *check.rate : table.step_seconds.value_or(options.step_seconds);
    options.is_of_the_reference = !check.program;
    if (!check.program) return check_engine(table, profile, reference_engine(table, profile), options);
    std::map<std::string, FieldValues> sent;
    if (check.sends_table) {
        for (const auto& [body, cells] : table.bodies) sent[body] = values_for(table, body, profile);
        // The stamina trials are some body's, even where the table has none.
        if (sent.empty()) sent[profile.bodies.front().name] = values_for(table, "", profile);
        for (const Course& course : table.courses) sent[course.body] = values_for(table, course.body, profile);
    }
    return check_engine(table, profile, program_engine(*check.program, sent), options);
}

Table record_table_file(const Path& file, const std::string& profile_name, const EngineCheck& check,
                        Diagnostics& diagnostics) {
    if (is_same_file(file, profile_name))
        throw Error(file.generic_string(), "this is the profile; give --record a file of its own");
    const Profile profile = load_profile(profile_name, {});
    CheckOptions options = with_known_names(check.options, profile);
    if (check.rate) options.step_seconds = 1 / *check.rate;
    const std::set<std::string> required = std::exchange(options.required, {});
    const auto [table, unmeasured] = record_table(profile, program_engine(check.program.value(), {}), options);
    for (const Check& each : unmeasured)
        (required.contains(each.field) ? diagnostics.failures : diagnostics.warnings)
            .push_back({file.generic_string(), each.title() + " is not recorded: " + each.why});
    if (table.bodies.empty() && table.stamina.empty())
        throw Error(file.generic_string(), "not written, since no field could be measured");
    write_atomically(file, json_text(table_json(table)));
    return table;
}

void note_failed_checks(const std::vector<Check>& checks, const std::string& table, Diagnostics& diagnostics,
                        const std::string& combat) {
    for (const Check& check : checks) {
        if (check.verdict == Verdict::Fail)
            diagnostics.failures.push_back(
                {check.unit != "ticks" || combat.empty() ? table : combat, check.title() + ": " + check.finding()});
    }
    if (!any_was_made(checks)) diagnostics.failures.push_back({table, "nothing in it could be checked"});
}

std::vector<Check> check_table_files(const TableFiles& given, const EngineCheck& check, Diagnostics& diagnostics) {
    const TableFiles files = files_to_check(given);
    const auto stored = files.table.empty() ? std::nullopt : std::optional(read_table(files.table, files.profile));
    const auto combat = files.combat.empty() ? std::nullopt : std::optional(read_combat_table(files.combat));
    const auto warn = [&](const std::string& cause) {
        diagnostics.warnings.push_back({files.combat.generic_string(), cause});
    };
    if (combat && !check.program) {
        if (!stored || !given.combat.empty())
            throw Error(files.combat.generic_string(), "it needs an --engine: the reference controller has no attacks");
        warn("not checked: it needs an --engine");
    } else if (combat && check.rate.value_or(combat->game_fps) != combat->game_fps) {
        warn(fmt::format("--rate is not used for moves, which are tried at the table's {} ticks a second",
                         combat->game_fps));
    }
    if (!stored && !files.profile.empty()) warn("--profile is not used for moves");
    const SplitCheck split = split_check(check, stored ? &stored->profile : nullptr, combat ? &*combat : nullptr);
    std::vector<Check> checks;
    if (split.locomotion) checks = check_table(stored->table, stored->profile, *split.locomotion);
    const std::vector<Check> moves =
        split.combat ? check_combat_table(*combat, *split.combat, check) : std::vector<Check>{};
    // Of two tables that were asked for by name, each has to be checked.
    if (split.locomotion && split.combat && !given.combat.empty() && any_was_made(checks) != any_was_made(moves))
        note_failed_checks({}, (any_was_made(moves) ? files.table : files.combat).generic_string(), diagnostics);
    checks.insert(checks.end(), moves.begin(), moves.end());
    note_failed_checks(checks, (stored ? files.table : files.combat).generic_string(), diagnostics,
                       files.combat.generic_string());
    return checks;
}

}  // namespace framewise
