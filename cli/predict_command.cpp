#include <iostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "core/json_stream.h"
#include "core/text.h"
#include "pipeline/api/attacks.h"

namespace framewise {
namespace {

HitlagClock clock_of(const PredictArguments& arguments) {
    return api::hitlag_clock(api::GameProfile(arguments.profile), arguments.fps);
}

void predict_one(const PredictArguments& arguments, bool json) {
    const int ticks = predict_ticks({.halt_seconds = *arguments.halt, .defense_halt = arguments.defense_halt},
                                    arguments.poise_broken, clock_of(arguments));
    if (json) return print_json({{"ticks", ticks}, {"attackerTicks", arguments.deployable ? 0 : ticks}});
    print_line(counted(static_cast<size_t>(ticks), "tick") + (arguments.deployable ? ", for the victim alone" : ""));
}

void predict_backwards(const PredictArguments& arguments, bool json, Diagnostics& diagnostics) {
    const std::optional<HaltRange> range =
        halt_times_for(*arguments.count, arguments.defense_halt && !arguments.poise_broken, clock_of(arguments));
    if (!range)
        diagnostics.failures.push_back(
            {"--count", "no halt time gives so few ticks: the defense halt alone is longer"});
    if (json) {
        return print_json(
            {{"ticks", *arguments.count}, {"halt", range ? Json{{"low", range->low}, {"high", range->high}} : Json()}});
    }
    if (range)
        print_line(fmt::format("hitHaltTime from {} to {} s", number_text(range->low, 6), number_text(range->high, 6)));
}

void write_table_json(const std::vector<Attack>& attacks, const HitlagClock& clock) {
    JsonWriter writer(std::cout);
    writer.list("attacks");
    for (const Attack& attack : attacks) {
        writer.item({{"character", attack.character},
                     {"ability", attack.ability},
                     {"name", attack.name},
                     {"ticks", predict_ticks(attack, false, clock)},
                     {"ticksPoiseBroken", predict_ticks(attack, true, clock)},
                     {"deployable", attack.deployable}});
    }
    writer.finish();
}

void predict_table(const std::vector<Attack>& attacks, const HitlagClock& clock, bool json) {
    if (json) return write_table_json(attacks, clock);
    Rows rows{{"character", "ability", "name", "ticks", "poise broken", "halts"}};
    for (const Attack& attack : attacks) {
        rows.push_back({attack.character, attack.ability, attack.name,
                        std::to_string(predict_ticks(attack, false, clock)),
                        std::to_string(predict_ticks(attack, true, clock)), attack.deployable ? "the victim" : "both"});
    }
    print_table(rows);
}

void predict_status(const std::vector<Attack>& hits, const PredictArguments& arguments, bool json) {
    const ExtendedStatus status = extend_status(*arguments.status, hits, arguments.poise_broken, clock_of(arguments));
    const double seconds = status.extended_ticks / arguments.fps;
    Json list = Json::array();
    Rows rows{{"hit", "at", "adds"}};
    for (size_t i = 0; i < hits.size(); ++i) {
        list.push_back({{"name", hits[i].name}, {"at", json_number(hits[i].lands_at)}, {"added", status.added[i]}});
        rows.push_back({hits[i].name, fixed(hits[i].lands_at, 3), std::to_string(status.added[i])});
    }
    if (json) {
        return print_json({{"ticks", status.ticks},
                           {"extendedTicks", status.extended_ticks},
                           {"extendedSeconds", json_number(seconds)},
                           {"hits", list}});
    }
    print_table(rows);
    print_line(fmt::format("The status lasts {} ticks ({} s) instead of {}.", status.extended_ticks,
                           number_text(seconds, 3), status.ticks));
}

}  // namespace

void predict_command(const PredictArguments& arguments, bool json, Diagnostics& diagnostics) {
    if (arguments.halt) return predict_one(arguments, json);
    if (arguments.count) return predict_backwards(arguments, json, diagnostics);
    if (arguments.table.empty()) throw Error("predict", "give --halt, --count or --table");
    const api::AttackTable table = api::read_attacks(arguments.table, arguments.encoding);
    diagnostics.add(table.diagnostics());
    if (arguments.status) return predict_status(table.attacks, arguments, json);
    predict_table(table.attacks, clock_of(arguments), json);
}

}  // namespace framewise
