#include "reference/report/check_views.h"

#include <array>
#include <cmath>

#include "core/text.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

/// In the order in which they are listed.
enum class Group { Failed, Skipped, ProvisionalPass, Passed };

Group group_of(const Check& check) {
    if (check.verdict != Verdict::Pass) return check.verdict == Verdict::Fail ? Group::Failed : Group::Skipped;
    return check.expected.source == Source::Provisional ? Group::ProvisionalPass : Group::Passed;
}

/// The words carry the meaning, and the colour of their kind only repeats it.
View verdict_view(Group group) {
    constexpr std::array kKinds{"bad", "plain", "unsettled", "good"};
    constexpr std::array kWords{"✗ fail", "– skipped", "≈ matches a provisional value", "✓ pass"};
    return {{"kind", kKinds.at(static_cast<size_t>(group))}, {"words", kWords.at(static_cast<size_t>(group))}};
}

View row_view(const Check& check, const std::string& panel) {
    const bool has_value = !std::isnan(check.expected.value);
    return {{"title", check.title()},
            {"panel", panel},
            {"expected", has_value ? table_number(check.expected.value) + " " + check.unit : ""},
            {"measured", check.measured ? number_text(*check.measured, 3) : check.why},
            {"tolerance", check.tolerance ? number_text(*check.tolerance, 3) : ""},
            {"source", has_value ? name_of(check.expected.source) : ""}};
}

View count_or_nothing(size_t count) {
    return count > 0 ? View(count) : View();
}

}  // namespace

View check_view(const Check& check) {
    return {{"verdict", verdict_view(group_of(check))}, {"field", check.field}, {"finding", check.finding()}};
}

View checks_view(const std::vector<Check>& checks, const std::function<std::string(const Check&)>& panel_of) {
    std::map<Group, std::vector<View>> rows;
    for (const Check& check : checks) rows[group_of(check)].push_back(row_view(check, panel_of(check)));
    const auto group_view = [](const auto& group) -> View {
        return {{"verdict", verdict_view(group.first)},
                {"count", counted(group.second.size(), "check")},
                {"is_open", group.first == Group::Failed},
                {"rows", group.second}};
    };
    const size_t provisional = count_provisional_passes(checks);
    return {{"total", checks.size()},
            {"failed", count_or_nothing(count_verdicts(checks, Verdict::Fail))},
            {"passed", count_verdicts(checks, Verdict::Pass) - provisional},
            {"provisional_passes", count_or_nothing(provisional)},
            {"skipped", count_or_nothing(count_verdicts(checks, Verdict::Skipped))},
            {"tally", tally_text(checks)},
            {"groups", list_view(rows, group_view)}};
}

}  // namespace framewise
