#include "reference/report/report.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "reference/report/evidence_panels.h"
#include "reference/report/html.h"
#include "reference/report/sheet_bars.h"

namespace framewise {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string verdict_tag(Verdict verdict) {
    if (verdict == Verdict::Skipped) return html_tag("plain", "– skipped");
    return verdict == Verdict::Pass ? html_tag("good", "✓ pass") : html_tag("bad", "✗ fail");
}

std::string interval_text(const Cell& cell) {
    if (cell.low && cell.high) return fmt::format("{} to {}", number_text(*cell.low, 3), number_text(*cell.high, 3));
    if (cell.low || cell.high) return cell.low ? "or more" : "or less";
    return cell.uncertainty.value_or(0) > 0 ? "± " + number_text(*cell.uncertainty, 3) : "";
}

class Report {
public:
    explicit Report(const ReportContents& contents)
        : contents_(contents), table_(contents.ranked.table), panels_(contents) {
        for (size_t i = 0; i < contents.findings.readings.size(); ++i) {
            const Reading& reading = contents.findings.readings[i];
            if (reading.field.is_in_the_table()) readings_[{reading.owner, reading.field}].push_back(i);
        }
    }

    std::string page() {
        add_section("table", "Locomotion", locomotion());
        add_section("stamina", "Stamina", stamina());
        add_section("disagreements", "Disagreements", html_list(contents_.ranked.disagreements));
        add_section("checks", "Checks", checks());
        add_section("hitlag", "Hitlag", ticks(hitlag_field()));
        add_section("counts", "Frame counts", ticks(frame_count_field()));
        add_section("sheets", "Frame sheets", sheets());
        add_section("investigations", "Investigations", investigations());
        add_section("owed", "Recordings owed", owed());
        std::string html = fmt::format(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
            "content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; "
            "img-src data:\">\n"
            "<title>{0}: framewise "
            "report</title><style>\n{1}</style></head><body>\n<nav><b>framewise</b>{2}</nav>\n<main><h1>{0}</h1>{3}",
            markup_text(contents_.profile.name), report_style(), links_, summary());
        html += sections_;
        html += "</main>\n";
        html += panels_.html();
        html += "</body></html>\n";
        return html;
    }

private:
    void add_section(std::string_view id, std::string_view title, const std::string& inside) {
        if (inside.empty()) return;
        links_ += fmt::format(R"(<a href="#{}">{}</a>)", id, title);
        sections_ += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, inside);
    }

    [[nodiscard]] std::string summary() const {
        const auto tile = [](std::string_view to, const std::string& figure, std::string_view words) {
            return fmt::format(R"(<a href="#{}"><b>{}</b>{}</a>)", to, figure, words);
        };
        const size_t failed = count_verdicts(contents_.checks, Verdict::Fail);
        return "<div class=\"tiles\">" +
               tile("table", fmt::format("{} of {}", sourced_, ids_.size()), "values have a source") +
               tile("checks",
                    fmt::format("{} of {}", failed > 0 ? failed : count_verdicts(contents_.checks, Verdict::Pass),
                                contents_.checks.size()),
                    failed > 0 ? "checks fail" : "checks pass") +
               tile("disagreements", std::to_string(contents_.ranked.disagreements.size()), "values are disputed") +
               tile("owed", std::to_string(contents_.history.open_questions.size()), "questions are open") + "</div>\n";
    }

    /// Why it has no reading, and how the controller fared.
    [[nodiscard]] std::string lead_for(const std::string& owner, const FieldSpec& field, const Cell& cell) const {
        std::string lead = fmt::format("<p>This is {}.{}</p>", markup_text(field.meaning),
                                       cell.source == Source::Provisional
                                           ? " No reading has settled it: the value is the profile's stand-in."
                                           : "");
        std::vector<std::string> gaps;
        for (const Gap& gap : contents_.findings.gaps) {
            if (gap.field == field && (gap.owner == owner || gap.owner.empty())) gaps.push_back("Not read: " + gap.why);
        }
        lead += html_list(gaps);
        for (const Check& check : contents_.checks) {
            if (check.body == owner && check.field == field.name)
                lead += fmt::format("<p>{} The controller: {}.</p>", verdict_tag(check.verdict),
                                    markup_text(check.finding()));
        }
        return lead;
    }

    std::string cell_html(const std::string& owner, const FieldSpec& field, const Cell& cell) {
        const std::vector<size_t>& own = readings_[{owner, field}];
        const std::string value = number_text(cell.value, kTableDecimals);
        const std::string id = ids_[{owner, field.name}] = panels_.add(
            fmt::format("{}: {} {}", cell_name(owner, field), value, field.unit()), lead_for(owner, field, cell), own);
        sourced_ += size_t{cell.source != Source::Provisional};
        size_t agreeing = 0;
        size_t disagreeing = 0;
        for (const size_t i : own) {
            const Reading& reading = contents_.findings.readings[i];
            const auto [adopted, agrees] = contents_.ranked.standings[i];
            if ((cell.source == Source::Provisional && agrees) || reading.only_names_a_field()) continue;
            agreeing += size_t{agrees && !adopted};
            disagreeing += size_t{!agrees};
        }
        return fmt::format(
            R"(<a class="value {0}" href="#{1}"><b>{2}</b> <span>{3}</span><small>{0}{4}{5}</small></a>)",
            name_of(cell.source), id, value, interval_text(cell),
            agreeing > 0 ? fmt::format(" · ✓ {} agree{}", agreeing, agreeing == 1 ? "s" : "") : "",
            disagreeing > 0
                ? " " + html_tag("bad", fmt::format("≠ {} disagree{}", disagreeing, disagreeing == 1 ? "s" : ""))
                : "");
    }

    static std::string field_html(const FieldSpec& field) {
        return fmt::format(R"({} <span class="faint">{}</span>)", field.name, field.unit());
    }

    std::string locomotion() {
        std::vector<std::string> heading{"field"};
        for (const auto& [body, cells] : table_.bodies) heading.push_back(markup_text(body));
        Rows rows;
        for (const FieldSpec& field : contents_.profile.fields_of(Topic::Locomotion)) {
            rows.push_back({field_html(field)});
            for (const auto& [body, cells] : table_.bodies)
                rows.back().push_back(cells.contains(field) ? cell_html(body, field, cells.at(field)) : "no value");
        }
        return "<p>Click a number for its evidence. Sources rank clip, dump, recording, published. A "
               "<i>provisional</i> value is a stand-in that no reading has settled.</p>" +
               html_table(heading, rows);
    }

    std::string stamina() {
        Rows rows;
        for (const auto& [field, cell] : table_.stamina)
            rows.push_back({field_html(field), cell_html("", field, cell), markup_text(field.meaning)});
        return html_table({"field", "all body types", "meaning"}, rows);
    }

    std::string checks() {
        std::map<Verdict, Rows> rows;
        for (const Check& check : contents_.checks) {
            const auto panel = ids_.find({check.body, check.field});
            const std::string expected =
                std::isnan(check.expected.value) ? "" : number_text(check.expected.value, 3) + " " + check.unit;
            rows[check.verdict].push_back(
                {markup_text(check.title()), verdict_tag(check.verdict),
                 panel == ids_.end() ? expected : fmt::format(R"(<a href="#{}">{}</a>)", panel->second, expected),
                 check.measured ? number_text(*check.measured, 3) : markup_text(check.why),
                 check.tolerance ? "± " + number_text(*check.tolerance, 3) : "", name_of(check.expected.source)});
        }
        std::string html = fmt::format("<p>{}, measured through trials: {}.</p>",
                                       contents_.is_of_an_engine ? "The engine" : "The reference controller",
                                       tally_text(contents_.checks));
        for (const Verdict verdict : {Verdict::Fail, Verdict::Skipped, Verdict::Pass}) {
            if (rows.contains(verdict))
                html += html_details(
                    verdict_tag(verdict) + " " + counted(rows[verdict].size(), "check"),
                    html_table({"value", "verdict", "expected", "measured", "tolerance", "source"}, rows[verdict]),
                    verdict == Verdict::Fail);
        }
        return html;
    }

    std::string ticks(const FieldSpec& field) {
        Rows rows;
        for (size_t i = 0; i < contents_.findings.readings.size(); ++i) {
            const Reading& reading = contents_.findings.readings[i];
            if (reading.field != field) continue;
            rows.push_back({markup_text(reading.owner),
                            fmt::format(R"(<a class="value" href="#{}"><b>{}</b></a>)",
                                        panels_.add(reading.owner, "", {i}), estimate_text(reading.estimate, field)),
                            markup_text(reading.evidence)});
        }
        for (const Gap& gap : contents_.findings.gaps) {
            if (gap.field == field)
                rows.push_back({markup_text(gap.owner), html_tag("plain", "no number"), markup_text(gap.why)});
        }
        return html_table({"recording", "count", "evidence"}, rows);
    }

    [[nodiscard]] std::string sheets() const {
        std::string html;
        for (const SheetReport& sheet : contents_.sheets)
            html += "<h3>" + markup_text(sheet.data.sheet.file) + "</h3>" + sheet_bars_html(sheet);
        return html;
    }

    [[nodiscard]] std::string investigations() const {
        std::string html;
        for (const Investigation& entry : contents_.history.investigations) {
            html += html_details(
                html_tag(entry.outcome == Outcome::Adopted ? "good" : "plain", name_of(entry.outcome)) + " " +
                    markup_text(entry.id.empty() ? entry.method : entry.id),
                fmt::format("<p>{}</p><p class=\"faint\">{}{}</p>", markup_text(entry.result),
                            markup_text(entry.method),
                            entry.superseded_by.empty() ? "" : ". Superseded by " + markup_text(entry.superseded_by)));
        }
        return html;
    }

    [[nodiscard]] std::string owed() const {
        const auto questions_of = [&](std::optional<std::string_view> action) {
            std::vector<std::string> questions;
            for (const OpenQuestion& question : contents_.history.open_questions) {
                if (question.field ? question.field->action == action : !action) questions.push_back(question.question);
            }
            return questions;
        };
        std::string html = html_list(questions_of(std::nullopt));
        for (const Action& action : contents_.profile.actions) {
            if (!action.recording) continue;
            const RecordingScript& script = *action.recording;
            const std::vector<std::string> questions = questions_of(action.name);
            if (questions.empty()) continue;
            Rows steps;
            for (size_t i = 0; i < script.steps.size(); ++i)
                steps.push_back({script.seconds_of(i), markup_text(script.steps[i].what)});
            html += html_details(fmt::format("{} <span class=\"faint\">answers {}</span>", markup_text(script.title),
                                             counted(questions.size(), "question")),
                                 "<p>Where: " + markup_text(script.where) + "</p>" +
                                     html_table({"seconds", "what to do"}, steps) + html_list(questions));
        }
        return html.empty() ? "<p>None: every field has a source.</p>"
                            : "<p>Look for a published recording before making one.</p>" + html;
    }

    const ReportContents& contents_;
    const Table& table_;
    EvidencePanels panels_;
    std::map<std::pair<std::string, FieldSpec>, std::vector<size_t>> readings_;
    std::map<std::pair<std::string, std::string>, std::string> ids_;  ///< Of each value's panel.
    size_t sourced_ = 0;
    std::string links_;
    std::string sections_;
};

}  // namespace

std::string report_page(const ReportContents& contents) {
    return Report(contents).page();
}

}  // namespace framewise
