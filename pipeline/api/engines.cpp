#include "pipeline/api/engines.h"

#include <nlohmann/json.hpp>

#include "combat/table/combat_file.h"
#include "locomotion/check/recorder.h"
#include "locomotion/table/table_file.h"
#include "pipeline/api/call.h"
#include "pipeline/check.h"

namespace framewise::api {
namespace {

CheckOptions options_for(const EngineSettings& settings, const Profile& profile, std::optional<double> recorded_step) {
    if (settings.rate) require_between("rate", *settings.rate, kLeastStepRate, kMostStepRate);
    const double step = settings.rate ? 1 / *settings.rate : recorded_step.value_or(kUsualStepSeconds);
    return with_error_kind(ErrorKind::BadArgument,
                           [&] { return with_known_names({step, settings.required, settings.only}, profile); });
}

FieldCheck field_check(const Check& check) {
    CheckVerdict verdict = CheckVerdict::Skipped;
    if (check.verdict != Verdict::Skipped)
        verdict = check.verdict == Verdict::Pass ? CheckVerdict::Pass : CheckVerdict::Fail;
    return {check.body,
            check.field,
            check.unit,
            verdict,
            check.expected.value,
            check.expected.source == Source::Provisional,
            check.measured,
            check.tolerance,
            check.why,
            check.character,
            check.move};
}

CheckResults results_of(const std::vector<Check>& checks, const InputFile& table, const Call& call) {
    Diagnostics diagnostics;
    note_failed_checks(checks, table.path.generic_string(), diagnostics);
    CheckResults results;
    for (const Check& check : checks) {
        results.checks.push_back(field_check(check));
        if (check.verdict == Verdict::Skipped)
            diagnostics.warnings.push_back({table.path.generic_string(), check.title() + ": " + check.finding()});
    }
    call.report(diagnostics, ErrorKind::BadInput, results);
    return results;
}

void list_cells(const std::string& body, const Cells& cells, RecordResults& results) {
    for (const auto& [field, cell] : cells) {
        Estimate estimate{cell.value, cell.low, cell.high, cell.low || cell.high};
        if (!estimate.bracket && cell.uncertainty) estimate = Estimate::around(cell.value, *cell.uncertainty);
        results.fields.push_back(field_value(body, field, estimate, "the engine's traces"));
    }
}

}  // namespace

CheckResults check_controller(const InputFile& table, const Engine& engine, const CheckSettings& settings) {
    require_between("tolerance", settings.tolerance, 0, 1);
    Call call;
    const StoredTable stored = call.run(ErrorKind::BadInput, [&] {
        if (!settings.profile) return read_table(call.path_of(table));
        // An empty name would mean that none is given.
        const Path source = call.path_of(settings.profile->source());
        return read_table(call.path_of(table), source.empty() ? settings.profile->name() : source.generic_string());
    });
    CheckOptions options = options_for(settings.trials, stored.profile, stored.table.step_seconds);
    options.skips_provisional = settings.skips_provisional;
    options.tolerance_share = settings.tolerance;
    const std::vector<Check> checks =
        call.run(ErrorKind::BadInput, [&] { return check_engine(stored.table, stored.profile, engine, options); });
    return results_of(checks, table, call);
}

CheckResults check_combat(const InputFile& table, const AttackEngine& engine, const CombatSettings& settings) {
    require_between("tolerance", settings.tolerance, 0, 1);
    Call call;
    const CombatTable stored = call.run(ErrorKind::BadInput, [&] { return read_combat_table(call.path_of(table)); });
    const EngineCheck asked{
        {.required = settings.required, .only = settings.only, .tolerance_share = settings.tolerance}};
    const CombatOptions options =
        call.run(ErrorKind::BadArgument, [&] { return split_check(asked, nullptr, &stored).combat.value(); });
    return results_of(call.run(ErrorKind::BadInput, [&] { return check_moves(stored, engine, options); }), table, call);
}

RecordResults record_controller(const GameProfile& profile, const Engine& engine, const EngineSettings& settings) {
    CheckOptions options = options_for(settings, *profile.loaded(), {});
    const std::set<std::string> required = std::exchange(options.required, {});
    const auto [table, unmeasured] =
        with_error_kind(ErrorKind::BadInput, [&] { return record_table(*profile.loaded(), engine, options); });
    RecordResults results;
    for (const Check& check : unmeasured)
        (required.contains(check.field) ? results.failures : results.warnings)
            .push_back({profile.name(), check.title() + " is not recorded: " + check.why});
    for (const auto& [body, cells] : table.bodies) list_cells(body, cells, results);
    list_cells("", table.stamina, results);
    if (results.fields.empty()) results.failures.push_back({profile.name(), "no field could be measured"});
    results.table = json_text(table_json(table));
    return results;
}

}  // namespace framewise::api
