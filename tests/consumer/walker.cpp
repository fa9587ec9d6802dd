// Uses the controller alone. Exits 0 if a second's run covers the run speed.
#include "locomotion/controller/controller.h"
#include "locomotion/controller/world.h"

int main() {
    using namespace framewise;
    Controller::Constants constants;
    for (int field = 0; field < static_cast<int>(Field::Hitlag); ++field) constants[static_cast<Field>(field)] = 0.5;
    constants[Field::RunSpeed] = 5;
    const World world({{.center = {0, -0.5, 0}, .size = {100, 1, 100}}});
    Controller hero(constants, world, {});
    for (int step = 0; step < 60; ++step) hero.step({.move = {1, 0, 0}}, 1.0 / 60);
    return std::abs(hero.feet().x - 5) < 1e-3 ? 0 : 1;
}
