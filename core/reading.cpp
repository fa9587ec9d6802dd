#include "core/reading.h"

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {

const std::vector<std::string>& source_names() {
    static const std::vector<std::string> names{"clip",  "dump",      "formula", "recording",
                                                "sheet", "published", "engine",  "provisional"};
    return names;
}

std::string name_of(Source source) {
    return source_names().at(static_cast<size_t>(source));
}

Estimate Estimate::around(double value, double uncertainty) {
    return {value, value - uncertainty, value + uncertainty, false};
}

Estimate Estimate::between(std::optional<double> low, std::optional<double> high) {
    const double value = low && high ? (*low + *high) / 2 : low.value_or(high.value_or(0));
    return {value, low, high, true};
}

std::optional<double> Estimate::uncertainty() const {
    if (!low || !high) return std::nullopt;
    return (*high - *low) / 2;
}

bool agree(const Estimate& a, const Estimate& b) {
    constexpr double kRoundingNoise = 1e-9;
    const auto lies_above = [](const Estimate& upper, const Estimate& under) {
        return upper.low && under.high && *upper.low > *under.high + kRoundingNoise;
    };
    return !lies_above(a, b) && !lies_above(b, a);
}

Input input_at(const Path& file, const Path& project_folder) {
    return {relative_text(file, project_folder), sha256_of_file(file)};
}

std::string estimate_text(const Estimate& estimate, const FieldSpec& field) {
    const auto text = [](double value) { return number_text(value, 3); };
    const std::string_view unit = field.unit();
    const std::optional<double> uncertainty = estimate.uncertainty();
    if (!uncertainty && estimate.high) return fmt::format("at most {} {}", text(*estimate.high), unit);
    if (!uncertainty && estimate.low) return fmt::format("at least {} {}", text(*estimate.low), unit);
    if (!uncertainty || text(*uncertainty) == "0") return fmt::format("{} {}", text(estimate.value), unit);
    if (estimate.bracket) return fmt::format("{} to {} {}", text(*estimate.low), text(*estimate.high), unit);
    return fmt::format("{} ± {} {}", text(estimate.value), text(*uncertainty), unit);
}

}  // namespace framewise
