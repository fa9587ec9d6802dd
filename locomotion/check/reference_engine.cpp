#include "locomotion/check/reference_engine.h"

#include "locomotion/check/validator.h"

namespace framewise {
namespace {

Trace run_trial(const Trial& trial, const FieldValues& constants, double step_seconds) {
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

}  // namespace

Engine reference_engine(Table table, Profile profile) {
    return [table = std::move(table), profile = std::move(profile)](const std::vector<Trial>& trials,
                                                                    double step_seconds) {
        std::vector<Trace> traces;
        traces.reserve(trials.size());
        for (const Trial& trial : trials)
            traces.push_back(run_trial(trial, values_for(table, trial.body, profile), step_seconds));
        return traces;
    };
}

}  // namespace framewise
