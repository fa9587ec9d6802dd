#include "core/check.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// A count has no tolerance to show, and may have failed with a number, where its trials differ.
std::string ticks_finding(const Check& check) {
    const Cell& cell = check.expected;
    const std::string expected =
        cell.low && cell.high ? fmt::format("{} to {}", *cell.low, *cell.high) : number_text(cell.value, 0);
    const std::string found = check.measured ? "measured " + number_text(*check.measured, 0) : "not measured";
    return fmt::format("expected {} ticks ({}), {}{}", expected, name_of(cell.source), found,
                       check.why.empty() ? "" : ": " + check.why);
}

}  // namespace

std::string name_of(Verdict verdict) {
    constexpr std::array kNames{"pass", "fail", "skipped"};
    return kNames.at(static_cast<size_t>(verdict));
}

std::string Check::title() const {
    if (!move.empty()) return character + "/" + move + " " + field;
    return (body.empty() ? field : body + " " + field) + (course.empty() ? "" : " (" + course + ")");
}

std::string Check::finding() const {
    if (std::isnan(expected.value)) return why;
    if (!move.empty()) return ticks_finding(*this);
    const std::string_view bound = expected.low ? "at least " : "at most ";
    return fmt::format(
        "expected {}{}{} {} ({}), {}", expected.low.has_value() == expected.high.has_value() ? "" : bound,
        number_text(expected.value, 3), tolerance ? " ± " + number_text(*tolerance, 3) : "", unit,
        name_of(expected.source), measured ? "measured " + number_text(*measured, 3) : "not measured: " + why);
}

Check absent_check(const std::string& name) {
    return {
        .body = "", .field = name, .expected = {.value = NAN}, .why = "the table does not have it, or it is left out"};
}

void require_check(Check& check) {
    if (check.verdict != Verdict::Skipped) return;
    check.verdict = Verdict::Fail;
    check.why = "required, but " + check.why;
}

size_t count_verdicts(const std::vector<Check>& checks, Verdict verdict) {
    return static_cast<size_t>(std::ranges::count(checks, verdict, &Check::verdict));
}

bool any_was_made(const std::vector<Check>& checks) {
    return count_verdicts(checks, Verdict::Skipped) < checks.size();
}

size_t count_provisional_passes(const std::vector<Check>& checks) {
    return static_cast<size_t>(std::ranges::count_if(checks, [](const Check& check) {
        return check.verdict == Verdict::Pass && check.expected.source == Source::Provisional;
    }));
}

std::string tally_text(const std::vector<Check>& checks) {
    const size_t provisional = count_provisional_passes(checks);
    return fmt::format("{} pass, {} fail, {} skipped{}", count_verdicts(checks, Verdict::Pass),
                       count_verdicts(checks, Verdict::Fail), count_verdicts(checks, Verdict::Skipped),
                       provisional == 0 ? ""
                                        : fmt::format("; {} of the passes {} against provisional values", provisional,
                                                      provisional == 1 ? "is" : "are"));
}

}  // namespace framewise
