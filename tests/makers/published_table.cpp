#include "tests/makers/published_table.h"

namespace framewise {

const FieldSpec& spec_of(Field field) {
    static const Profile profile = load_profile("", {});
    return profile.field_named(name_of(field), "the tests");
}

FilmedAction filmed(const std::string& action, bool on_the_meter) {
    for (const FilmedAction& each : filmed_actions(load_profile("", {}), on_the_meter)) {
        if (each.name == action) return each;
    }
    throw std::invalid_argument(action);
}

Table published_table() {
    const std::map<std::string, std::vector<double>> readings{
        {"MediumFemale", {1.15, 5.25, 6.69, 7.86, 1.22, 0.78, 3.11, 1.08, 1.8, 3.6, 3}},
        {"MediumMale", {1.23, 5.33, 6.86, 8.15, 1.28, 0.8, 3.18, 1.08, 1.17, 3.6, 3}},
        {"TallFemale", {1.24, 5.68, 7.17, 7.89, 1.4, 0.84, 3.3, 1.08, 1.95, 3.9, 3}},
        {"TallMale", {1.2, 5.74, 7.5, 9.47, 1.18, 0.94, 3.72, 1.08, 1.38, 3.9, 3}},
        {"ShortFemale", {0.99, 4.8, 6.43, 7.24, 1.28, 0.78, 3.01, 1.08, 1.8, 3.6, 3}}};
    const Profile profile = load_profile("", {});
    Table table = build_table(profile, profile.published).table;
    for (const auto& [body, values] : readings) {
        for (size_t i = 0; i < values.size(); ++i)
            table.bodies.at(body).at(profile.fields.at(i)) = {values[i], {}, Source::Published};
    }
    table.stamina.at(spec_of(Field::GlideStaminaPerSecond)).uncertainty.reset();
    return table;
}

}  // namespace framewise
