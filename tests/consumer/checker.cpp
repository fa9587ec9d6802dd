// Uses the whole library: checker PROJECT OUT. Exits 0 if the project runs, and an engine of its own is caught out in
// the one constant that it has wrong.
#include <iostream>

#include "pipeline/framewise.h"
#include "pipeline/scene_world.h"

int main(int count, char** words) try {
    using namespace framewise;
    if (count != 3 || !run_project_file(words[1], words[2]).errors.empty()) return 2;
    const std::filesystem::path table = std::filesystem::path(words[2]) / "locomotion.json";
    const Engine engine = [&](const std::vector<Trial>& trials, double seconds) {
        std::vector<Trace> traces;
        for (const Trial& trial : trials) {
            Trace& trace = traces.emplace_back(Trace{.unsupported = trial.needs != std::vector<std::string>{"walk"}});
            if (trace.unsupported) continue;
            Controller::Constants constants = read_constants(table, trial.body);
            if (trial.body == "TallMale") constants[Field::WalkSpeed] *= 1.05;
            const World world(trial.boxes);
            Controller body(constants, world, trial.start);
            for (int step = 0; step < trial.steps; ++step) {
                body.step(trial.inputs.front().input, seconds);
                trace.position.push_back(body.feet());
            }
        }
        return traces;
    };
    const std::vector<Problem> failures = check_against_table(table, engine).failures;
    return failures.size() == 1 && failures[0].cause.starts_with("TallMale walkSpeed") ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
