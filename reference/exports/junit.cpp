#include "reference/exports/junit.h"

#include <cmath>

#include "reference/templates/template.h"

namespace framewise {
namespace {

View case_view(const Check& check) {
    const bool is_of_the_table = !std::isnan(check.expected.value);
    return {{"body", check.move.empty() ? check.body : check.character + "/" + check.move},
            {"is_of_the_table", is_of_the_table},
            {"field", check.field},
            {"course", check.course},
            {"finding", check.title() + ": " + check.finding()},
            {"why", check.why},
            {"passed", check.verdict == Verdict::Pass},
            {"provisional", check.verdict == Verdict::Pass && check.expected.source == Source::Provisional},
            {"failed", check.verdict == Verdict::Fail},
            {"skipped", check.verdict == Verdict::Skipped}};
}

}  // namespace

std::string junit_xml(const std::vector<Check>& checks) {
    const size_t extra = any_was_made(checks) ? 0 : 1;
    return render("exports/junit.xml", {{"tests", checks.size() + extra},
                                        {"failures", count_verdicts(checks, Verdict::Fail) + extra},
                                        {"skips", count_verdicts(checks, Verdict::Skipped)},
                                        {"provisional_passes", count_provisional_passes(checks)},
                                        {"tally", tally_text(checks)},
                                        {"cases", list_view(checks, case_view)},
                                        {"none_was_made", extra > 0}});
}

}  // namespace framewise
