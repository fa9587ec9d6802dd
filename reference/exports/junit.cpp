#include "reference/exports/junit.h"

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

std::string test_case(const Check& check) {
    const std::string name = check.field + (check.course.empty() ? "" : " (" + check.course + ")");
    const std::string finding = markup_text(check.title() + ": " + check.finding());
    std::string inside = fmt::format("<system-out>{}</system-out>", finding);
    if (check.verdict == Verdict::Fail) inside = fmt::format("<failure message=\"{0}\">{0}</failure>", finding);
    if (check.verdict == Verdict::Skipped) inside = fmt::format("<skipped message=\"{}\"/>", markup_text(check.why));
    return fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                       check.body.empty() ? "stamina" : markup_text(check.body), markup_text(name), inside);
}

}  // namespace

std::string junit_xml(const std::vector<Check>& checks) {
    std::string cases;
    for (const Check& check : checks) cases += test_case(check);
    const size_t extra = any_was_made(checks) ? 0 : 1;
    if (extra > 0)
        cases +=
            "    <testcase classname=\"framewise\" name=\"anything checked\"><failure message=\"nothing could be "
            "checked\"/></testcase>\n";
    const std::string totals =
        fmt::format(R"(name="framewise" tests="{}" failures="{}" errors="0" skipped="{}")", checks.size() + extra,
                    count_verdicts(checks, Verdict::Fail) + extra, count_verdicts(checks, Verdict::Skipped));
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
        "</testsuite>\n</testsuites>\n",
        totals, cases);
}

}  // namespace framewise
