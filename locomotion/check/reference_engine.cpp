#include "locomotion/check/reference_engine.h"

#include <algorithm>

#include "locomotion/check/validator.h"

namespace framewise {
namespace {

Trace run_trial(const Trial& trial, const Controller::Constants& constants, double step_seconds) {
    const World world(trial.boxes, trial.water_level);
    Controller controller(constants, world, trial.start, trial.start_stamina);
    Trace trace;
    ControllerInput input;
    auto next = trial.inputs.begin();
    for (int step = 0; step < trial.steps; ++step) {
        input.jump = input.plunge = input.drop = false;
        for (; next != trial.inputs.end() && next->step <= step; ++next) input = next->input;
        controller.step(input, step_seconds);
        trace.position.push_back(controller.feet());
        trace.stamina.push_back(controller.stamina());
        trace.state.emplace_back(controller.state());
    }
    return trace;
}

bool can_run(const Trial& trial, const Profile& own) {
    return trial.other_buttons.empty() && std::ranges::all_of(trial.needs, [&](const std::string& need) {
               return need == "stamina" || own.find_action(need) != nullptr;
           });
}

}  // namespace

Controller::Constants controller_constants(const FieldValues& values) {
    static const FieldValues own = load_profile("", {}).provisional;
    Controller::Constants constants;
    for (const FieldInfo& field : all_fields()) {
        const std::string name(field.name);
        if (is_in_the_table(field.field)) constants[field.field] = (values.contains(name) ? values : own).at(name);
    }
    return constants;
}

bool is_a_controller_constant(const FieldSpec& field) {
    return std::ranges::any_of(
        all_fields(), [&](const FieldInfo& own) { return own.name == field.name && own.unit == field.unit(); });
}

Engine reference_engine(Table table, Profile profile) {
    return [table = std::move(table), profile = std::move(profile), own = load_profile("", {})](
               const std::vector<Trial>& trials, double step_seconds) {
        std::vector<Trace> traces;
        traces.reserve(trials.size());
        for (const Trial& trial : trials) {
            traces.push_back(
                can_run(trial, own)
                    ? run_trial(trial, controller_constants(values_for(table, trial.body, profile)), step_seconds)
                    : Trace{.unsupported = true});
        }
        return traces;
    };
}

}  // namespace framewise
