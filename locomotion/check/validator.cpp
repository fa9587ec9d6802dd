#include "locomotion/check/validator.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "locomotion/check/trials.h"

namespace framewise {
namespace {

/// Half of the table's last digit.
constexpr double kRounding = 0.005;

/// Where a check's measurement will come from.
struct Pending {
    size_t check = 0;
    size_t trial = 0;
    Gauge gauge;
};

class Validation {
public:
    Validation(const Table& table, const Profile& profile, double step)
        : table_(table), profile_(profile), step_(step) {}

    void plan(const std::string& owner, const std::string& body, const Cells& cells) {
        const std::vector<PlannedTrial> plans = plan_trials(body, values_for(table_, body, profile_), step_);
        for (const auto& [field, cell] : cells) {
            checks_.push_back({.body = owner, .field = field, .expected = cell});
            checks_.back().why = fmt::format("the reference controller has no trial of \"{}\"", info(field).action);
            for (const PlannedTrial& planned : plans) {
                const auto gauge = std::ranges::find(planned.gauges, field, &Gauge::field);
                if (gauge == planned.gauges.end()) continue;
                checks_.back().why = planned.obstacle;
                if (planned.obstacle.empty()) pending_.push_back({checks_.size() - 1, index_of(planned.trial), *gauge});
            }
        }
    }

    std::vector<Check> run(const Engine& engine) {
        const std::vector<Trace> traces = engine(trials_, step_);
        for (const auto& [check_index, trial_index, gauge] : pending_) {
            Check& check = checks_[check_index];
            check.measured = gauge.read(traces.at(trial_index));
            check.tolerance = check.expected.uncertainty.value_or(0) + kRounding + gauge.resolution;
            check.verdict = check.measured && fits(check) ? Verdict::Pass : Verdict::Fail;
            if (!check.measured) check.why = fmt::format("the trace of {} does not show it", trials_[trial_index].id);
        }
        return checks_;
    }

private:
    static bool fits(const Check& check) {
        const double error = *check.measured - check.expected.value;
        // A bound holds on one side only.
        if (check.expected.high && !check.expected.low) return error <= *check.tolerance;
        if (check.expected.low && !check.expected.high) return -error <= *check.tolerance;
        return std::abs(error) <= *check.tolerance;
    }

    size_t index_of(const Trial& trial) {
        const auto index = static_cast<size_t>(std::ranges::find(trials_, trial.id, &Trial::id) - trials_.begin());
        if (index == trials_.size()) trials_.push_back(trial);
        return index;
    }

    const Table& table_;
    const Profile& profile_;
    double step_;
    std::vector<Check> checks_;
    std::vector<Trial> trials_;
    std::vector<Pending> pending_;
};

}  // namespace

std::string name_of(Verdict verdict) {
    constexpr std::array kNames{"pass", "fail", "skipped"};
    return kNames.at(static_cast<size_t>(verdict));
}

FieldValues values_for(const Table& table, const std::string& body, const Profile& profile) {
    FieldValues values = profile.provisional;
    for (const auto& [field, cell] : table.stamina) values[field] = cell.value;
    if (const auto own = table.bodies.find(body); own != table.bodies.end()) {
        for (const auto& [field, cell] : own->second) values[field] = cell.value;
    }
    return values;
}

std::vector<Check> check_engine(const Table& table, const Profile& profile, const Engine& engine,
                                const CheckOptions& options) {
    Validation validation(table, profile, options.step_seconds);
    for (const auto& [body, cells] : table.bodies) validation.plan(body, body, cells);
    validation.plan("", table.bodies.empty() ? profile.bodies.front().name : table.bodies.begin()->first,
                    table.stamina);
    std::vector<Check> checks = validation.run(engine);
    for (const Field field : options.required) {
        if (std::ranges::count(checks, field, &Check::field) == 0) {
            checks.push_back(
                {.body = "", .field = field, .expected = {.value = NAN}, .why = "the table does not have it"});
        }
    }
    for (Check& check : checks) {
        if (check.verdict != Verdict::Skipped || !options.required.contains(check.field)) continue;
        check.verdict = Verdict::Fail;
        check.why = "required, but " + check.why;
    }
    return checks;
}

size_t count_verdicts(const std::vector<Check>& checks, Verdict verdict) {
    return static_cast<size_t>(std::ranges::count(checks, verdict, &Check::verdict));
}

std::string tally_text(const std::vector<Check>& checks) {
    return fmt::format("{} pass, {} fail, {} skipped", count_verdicts(checks, Verdict::Pass),
                       count_verdicts(checks, Verdict::Fail), count_verdicts(checks, Verdict::Skipped));
}

}  // namespace framewise
