#include "pipeline/project/storable.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/json.h"
#include "core/text.h"
#include "locomotion/profile/typed_reading.h"
#include "locomotion/table/table.h"

namespace framewise {
namespace {

void make_storable(std::string& owner, Origin& origin, std::string& account) {
    for (std::string* text : {&owner, &origin.method, &account}) *text = storable(*text);
    for (Input& input : origin.inputs) input.path = storable(input.path);
}

bool fits_a_table(const Estimate& estimate, const FieldSpec& field) {
    const double value = rounded(estimate.value, table_decimals(field));
    return value >= least_value_of(field) && value <= kMostFieldValue &&
           estimate.uncertainty().value_or(0) <= kMostFieldValue;
}

}  // namespace

std::string storable(const std::string& text) {
    return Json::parse(json_quoted(text)).get<std::string>();
}

void make_storable(Findings& findings, const Path& project_folder, Diagnostics& diagnostics) {
    std::vector<Reading> kept;
    for (Reading& reading : findings.readings) {
        if (!reading.field.is_in_the_table() || reading.cross_check_only ||
            fits_a_table(reading.estimate, reading.field)) {
            kept.push_back(std::move(reading));
            continue;
        }
        const std::string why = fmt::format("{} reads as {} ({}), and a field's value is from 0 to 1,000,000",
                                            cell_name(reading.owner, reading.field),
                                            estimate_text(reading.estimate, reading.field), reading.evidence);
        diagnostics.errors.push_back({(project_folder / reading.origin.inputs.at(0).path).generic_string(), why});
        findings.gaps.push_back({reading.field, reading.owner, reading.origin, why});
    }
    findings.readings = std::move(kept);
    for (Reading& reading : findings.readings) make_storable(reading.owner, reading.origin, reading.evidence);
    for (Gap& gap : findings.gaps) make_storable(gap.owner, gap.origin, gap.why);
    for (Course& course : findings.courses) course.from = storable(course.from);
}

}  // namespace framewise
