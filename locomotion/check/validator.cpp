#include "locomotion/check/validator.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "engine/protocol.h"
#include "locomotion/check/gauge.h"
#include "locomotion/check/reference_engine.h"

namespace framewise {
namespace {

/// Half of the table's last digit.
constexpr double kRounding = 0.005;
constexpr int kMostRuns = 3;

Gauge gauge_for(const Stage& stage, const FieldSpec& field) {
    if (field.topic == Topic::Stamina) return stamina_gauge(stage, field);
    return info(field.figure).family == FigureFamily::Sweep ? sweep_gauge(stage, field) : motion_gauge(stage, field);
}

const Probe* first_unsupported(const Probes& probes) {
    const auto found = std::ranges::find_if(probes, [](const Probe& probe) { return probe.trace.unsupported; });
    return found == probes.end() ? nullptr : &*found;
}

bool fits(const Check& check, const Measurement& measurement) {
    const double error = *measurement.value - check.expected.value;
    // A bound holds on one side only.
    if (check.expected.low && !check.expected.high) return -error <= *check.tolerance;
    if (measurement.is_least) return false;
    return (check.expected.high && !check.expected.low ? error : std::abs(error)) <= *check.tolerance;
}

/// A program's traces were checked as they were read. These may be from a function of the library's user.
void require_whole(const Trace& trace, const Trial& trial) {
    const auto fits_the_steps = [&](const auto& samples) { return std::ssize(samples) == trial.steps; };
    if (!fits_the_steps(trace.position) || !(trace.stamina.empty() || fits_the_steps(trace.stamina)))
        throw std::invalid_argument("the trace of " + trial.id + " needs one sample after each step");
    if (!std::ranges::all_of(trace.position, is_finite) ||
        !std::ranges::all_of(trace.stamina, [](double level) { return std::isfinite(level); }))
        throw std::invalid_argument("the trace of " + trial.id + " has a number that is not finite");
}

/// A figure is no measurement if any trace that it was read from is implausible.
std::optional<std::string> first_implausibility(const Probes& probes, const BodyLimits& body, double step) {
    for (const Probe& probe : probes) {
        if (const auto found = find_implausibility(probe.trial, probe.trace, body, step))
            return fmt::format("in the trial {}, {}", probe.trial.id, *found);
    }
    return std::nullopt;
}

class Validation {
public:
    Validation(const CheckOptions& options, std::optional<double> recorded_step)
        : options_(options),
          repeats_a_recording_(recorded_step && std::abs(*recorded_step / options.step_seconds - 1) < 1e-4),
          recorded_step_(recorded_step.value_or(0)) {}

    void add(Check check, const Stage& stage, const std::function<Gauge()>& lay_out) {
        const bool is_left_out = (!options_.only.empty() && !options_.only.contains(check.field)) ||
                                 (options_.skips_provisional && check.expected.source == Source::Provisional);
        if (is_left_out) return;
        try {
            gauges_.emplace(checks.size(), lay_out());
            limits_.emplace(checks.size(), stage.limits());
        } catch (const NoRoom& obstacle) {
            check.why = obstacle.what();
        }
        checks.push_back(std::move(check));
    }

    void add_cells(const std::string& owner, const Stage& stage, const Cells& cells) {
        for (const auto& [field, cell] : cells)
            add({owner, field.name, std::string(field.unit()), cell}, stage, [&, field = field] {
                require_room(!options_.is_of_the_reference || is_a_controller_constant(field),
                             "the reference controller has no such constant; check your own with --engine");
                return gauge_for(stage, field);
            });
    }

    void run(const Engine& engine, double step) {
        for (int count = 1; trace_the_probes(engine, step) && count < kMostRuns; ++count) {
            for (auto& [index, gauge] : gauges_) {
                if (gauge.refine && first_unsupported(gauge.probes) == nullptr)
                    std::ranges::move(gauge.refine(gauge.probes), std::back_inserter(gauge.probes));
            }
        }
        for (const auto& [index, gauge] : gauges_) judge(gauge, limits_.at(index), step, checks[index]);
    }

    std::vector<Check> checks;

private:
    /// Those that have no trace yet, each trial once. False if there were none.
    bool trace_the_probes(const Engine& engine, double step) {
        std::vector<Trial> trials;
        std::map<std::string, size_t> places;
        std::set<std::string> ids;
        std::vector<std::pair<Probe*, size_t>> waiting;
        for (auto& [index, gauge] : gauges_) {
            for (Probe& probe : gauge.probes) {
                if (probe.trace.unsupported || !probe.trace.position.empty()) continue;
                const std::string content = json_line(trials_json({probe.trial}, step));
                const auto [place, is_new] = places.try_emplace(content, trials.size());
                if (is_new) trials.push_back(probe.trial);
                // Two fields of one action may need different trials of it.
                if (is_new) trials.back().id = unused_name(probe.trial.id, ids);
                waiting.emplace_back(&probe, place->second);
            }
        }
        if (trials.empty()) return false;
        const std::vector<Trace> traces = engine(trials, step);
        for (const auto& [probe, place] : waiting) {
            probe->trace = traces.at(place);
            if (!probe->trace.unsupported) require_whole(probe->trace, probe->trial);
        }
        return true;
    }

    /// An engine that is held to its own record, at the same rate, needs no allowance for how a trial reads it.
    [[nodiscard]] double tolerance_of(const Gauge& gauge, const Cell& expected) const {
        constexpr double kRepeatShare = 0.01;  // Physics differs this much between builds and processors.
        const double added = expected.uncertainty.value_or(0) + options_.tolerance_share * std::abs(expected.value);
        if (expected.source != Source::EngineRecord) return added + kRounding + gauge.resolution;
        const double repeated = std::max({kRepeatShare * std::abs(expected.value),
                                          gauge.repeatability * gauge.resolution, std::pow(10, -kRecordedDecimals)});
        return added + repeated +
               (repeats_a_recording_ ? 0 : gauge.resolution * (1 + recorded_step_ / options_.step_seconds));
    }

    void judge(const Gauge& gauge, const BodyLimits& body, double step, Check& check) const {
        const std::string& id = gauge.probes.front().trial.id;
        check.trial = gauge.probes.size() > 1 ? id.substr(0, id.rfind('/')) : id;
        if (const Probe* refused = first_unsupported(gauge.probes)) {
            check.why =
                fmt::format("the engine does not support its trial, which needs {}", join(refused->trial.needs, ", "));
            return;
        }
        Measurement measurement = gauge.read(gauge.probes);
        if (const auto found = first_implausibility(gauge.probes, body, step);
            found && !measurement.is_beyond_the_trace)
            measurement = Measurement::none(*found);
        check.why = measurement.why;
        if (measurement.is_beyond_the_trace) return;
        if (!measurement.is_least) check.measured = measurement.value;
        check.tolerance = tolerance_of(gauge, check.expected);
        check.verdict = measurement.value && fits(check, measurement) ? Verdict::Pass : Verdict::Fail;
    }

    const CheckOptions& options_;
    bool repeats_a_recording_;
    double recorded_step_;
    std::map<size_t, Gauge> gauges_;       ///< By their checks' places.
    std::map<size_t, BodyLimits> limits_;  ///< Likewise.
};

void enforce(const std::set<std::string>& required, std::vector<Check>& checks) {
    for (const std::string& name : required) {
        if (std::ranges::count(checks, name, &Check::field) == 0) checks.push_back(absent_check(name));
    }
    for (Check& check : checks) {
        if (required.contains(check.field)) require_check(check);
    }
}

}  // namespace

CheckOptions with_known_names(CheckOptions options, const Profile& profile) {
    for (const auto& [names, flag] : {std::pair{&options.required, "--require"}, {&options.only, "--only"}}) {
        std::set<std::string> spelt;
        for (const std::string& name : *names) {
            constexpr std::array kOthers{kUnclimbableWall, kTimedRun};
            const auto* other =
                std::ranges::find_if(kOthers, [&](const char* each) { return same_ignoring_case(trim(name), each); });
            spelt.insert(other == kOthers.end() ? profile.field_named(name, flag).name : *other);
        }
        *names = std::move(spelt);
    }
    return options;
}

FieldValues values_for(const Table& table, const std::string& body, const Profile& profile) {
    FieldValues values = profile.provisional;
    const auto own = table.bodies.find(body);
    for (const Cells* cells : {&table.stamina, own == table.bodies.end() ? &table.stamina : &own->second}) {
        for (const auto& [field, cell] : *cells) {
            if (!std::isnan(cell.value)) values[field.name] = cell.value;  // It is not a number until it is recorded.
        }
    }
    return values;
}

std::vector<Check> check_engine(const Table& table, const Profile& profile, const Engine& engine,
                                const CheckOptions& options) {
    const auto stage_of = [&](const std::string& body) {
        return Stage{&profile, body, values_for(table, body, profile), options.step_seconds};
    };
    Validation validation(options, table.step_seconds);
    for (const auto& [body, cells] : table.bodies) {
        const Stage stage = stage_of(body);
        validation.add_cells(body, stage, cells);
        const auto climbs = std::ranges::find_if(cells, [&](const auto& cell) {
            return cell.first.figure == FigureKind::RisePerSecond &&
                   stage.action_of(cell.first).setting == Setting::Wall;
        });
        // The wall is held to nothing, and not to a value that was recorded.
        if (climbs != cells.end())
            validation.add(
                {body,
                 kUnclimbableWall,
                 "m",
                 {.source = climbs->second.source == Source::EngineRecord ? Source::Published : climbs->second.source}},
                stage, [&] { return unclimbable_wall_gauge(stage, stage.action_of(climbs->first)); });
    }
    validation.add_cells("", stage_of(table.bodies.empty() ? profile.bodies.front().name : table.bodies.begin()->first),
                         table.stamina);
    for (const Course& course : table.courses) {
        Check check{course.body, kTimedRun, "s", {course.seconds, course.uncertainty, Source::Recording}};
        check.course = fmt::format("{} {} m{}", course.speed.action, number_text(course.metres, 2),
                                   course.from.empty() ? "" : ", " + course.from);
        const Stage stage = stage_of(course.body);
        validation.add(check, stage, [&] { return course_gauge(stage, course); });
    }
    validation.run(engine, options.step_seconds);
    enforce(options.required, validation.checks);
    for (const std::string& name : options.only) {
        if (std::ranges::count(validation.checks, name, &Check::field) == 0)
            validation.checks.push_back(absent_check(name));
    }
    return validation.checks;
}

}  // namespace framewise
