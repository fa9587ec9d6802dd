#include "locomotion/check/recorder.h"

#include <cmath>

#include "core/text.h"

namespace framewise {
namespace {

constexpr int kMostRounds = 4;
/// A figure of 0 may read this far under it.
constexpr double kMostRecordedNoise = 0.005;

/// Every field, with no value unless `known` has one.
Table with_every_field(const Profile& profile, Table known) {
    const Cell unknown{.value = NAN, .source = Source::EngineRecord};
    for (const FieldSpec& field : profile.fields) {
        if (field.topic == Topic::Stamina) known.stamina.try_emplace(field, unknown);
        for (const BodyType& body : profile.bodies) {
            if (field.topic == Topic::Locomotion) known.bodies[body.name].try_emplace(field, unknown);
        }
    }
    return known;
}

}  // namespace

RecordedTable record_table(const Profile& profile, const Engine& engine, const CheckOptions& options) {
    RecordedTable recorded;
    for (int round = 0; round < kMostRounds; ++round) {
        RecordedTable fresh{
            {.bodies = {}, .stamina = {}, .profile = profile.in_a_lock, .step_seconds = options.step_seconds}, {}};
        bool has_settled = round > 0;
        for (Check& check : check_engine(with_every_field(profile, recorded.table), profile, engine, options)) {
            const FieldSpec* field = profile.find_field(check.field);
            if (field == nullptr) continue;
            // More likely a word that the engine does not know than a speed or a jump of 0.
            if ((is_a_steady_rate(field->figure) || field->figure == FigureKind::Apex) && check.measured == 0.0) {
                check.measured.reset();
                check.why = "the body does not move that way";
            }
            if (!check.measured || (*check.measured < -kMostRecordedNoise && field->figure != FigureKind::Rise)) {
                if (check.measured) check.why = "the body goes the other way";
                fresh.unmeasured.push_back(std::move(check));
                continue;
            }
            has_settled = has_settled && check.verdict == Verdict::Pass;
            const double value = field->figure == FigureKind::Rise ? *check.measured : std::max(*check.measured, 0.0);
            (check.body.empty() ? fresh.table.stamina : fresh.table.bodies[check.body])[*field] = {
                .value = rounded(value, kRecordedDecimals), .source = Source::EngineRecord};
        }
        recorded = std::move(fresh);
        if (has_settled) break;
    }
    return recorded;
}

}  // namespace framewise
