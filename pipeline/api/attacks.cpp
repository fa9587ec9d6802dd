#include "pipeline/api/attacks.h"

#include "core/profile.h"
#include "extract/table/attack_table.h"
#include "pipeline/api/call.h"

namespace framewise::api {

HitlagClock hitlag_clock(const GameProfile& profile, double game_fps) {
    require_between("game_fps", game_fps, 1, kMostGameFps);
    return {game_fps, profile.loaded()->defense_halt_seconds};
}

AttackTable read_attacks(const InputFile& table, const std::string& encoding) {
    Call call;
    AttackTable results;
    std::vector<std::string> warnings;
    results.attacks =
        call.run(ErrorKind::BadInput, [&] { return read_attack_table(call.path_of(table), encoding, warnings); });
    for (const std::string& warning : warnings) results.warnings.push_back({table.path.generic_string(), warning});
    return results;
}

}  // namespace framewise::api
