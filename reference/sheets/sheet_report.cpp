#include "reference/sheets/sheet_report.h"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "core/csv.h"
#include "core/text.h"
#include "reference/sheets/table_formats.h"

namespace framewise {
namespace {

std::string figure_text(std::optional<int> figure, bool is_signed) {
    if (!figure) return "";
    return is_signed && *figure > 0 ? fmt::format("+{}", *figure) : std::to_string(*figure);
}

std::string answers_text(const Answers& answers, const FrameData& of, size_t most) {
    std::vector<std::string> names;
    for (const Answer& answer : answers.fastest) {
        if (names.size() < most)
            names.push_back(fmt::format("{} ({})", of.sheet.moves[answer.move].name, answer.width));
    }
    return join(names, "; ") +
           (answers.count > names.size() ? fmt::format(" and {} more", answers.count - names.size()) : "");
}

/// A blank total or advantage is filled with the one that was worked out.
std::string cell_text(const FrameData& data, size_t i, Column column, bool is_signed) {
    const SheetCell& cell = data.sheet.moves[i].cell(column);
    const bool is_advantage = column == Column::OnHit || column == Column::OnBlock;
    std::optional<int> figure = cell.number;
    if (cell.terms.empty() && is_advantage) figure = data.moves[i].on(column).worked;
    if (cell.terms.empty() && column == Column::Total) figure = data.moves[i].worked_total;
    return figure ? figure_text(figure, is_advantage && is_signed) : cell.text;
}

std::vector<ReportColumn> columns_of(const SheetReport& report, size_t most_named, bool is_signed) {
    const FrameData& data = report.data;
    const FrameSheet& sheet = data.sheet;
    std::vector<ReportColumn> columns{{"character", [&](size_t i) { return sheet.moves[i].character; }},
                                      {"name", [&](size_t i) { return sheet.moves[i].name; }}};
    for (size_t place = 0; place < kColumnCount; ++place) {
        columns.push_back({column_names()[place],
                           [=, &data](size_t i) { return cell_text(data, i, static_cast<Column>(place), is_signed); },
                           false, true});
    }
    columns.push_back({"clip", [&](size_t i) { return sheet.moves[i].clip; }});
    for (const Column side : {Column::OnHit, Column::OnBlock}) {
        const std::string where = side == Column::OnHit ? " on hit" : " on block";
        for (const auto& [kind, member] : {std::pair{"effective", &Outlook::effective},
                                           {"meaty", &Outlook::meaty},
                                           {"cancelled", &Outlook::cancelled}}) {
            columns.push_back({kind + where,
                               [&data, side, is_signed, figure = member](size_t i) {
                                   const Outlook& outlook = data.moves[i].on(side);
                                   return figure == &Outlook::effective && outlook.effective == outlook.advantage
                                              ? ""
                                              : figure_text(outlook.*figure, is_signed);
                               },
                               false, true});
        }
    }
    columns.push_back({"safety", [&](size_t i) { return name_of(data.moves[i].safety); }});
    columns.push_back({"punished by", [&, most_named](size_t i) {
                           return answers_text(punishes_of(data, i, report.defender()), report.defender(), most_named);
                       }});
    columns.push_back(
        {"links to", [&, most_named](size_t i) { return answers_text(links_from(data, i), data, most_named); }});
    std::erase_if(columns, [&](const ReportColumn& column) {
        size_t i = 0;
        while (i < sheet.moves.size() && column.text_of(i).empty()) ++i;
        return i == sheet.moves.size();
    });
    for (const size_t place : sheet.filled_others()) {
        if (!sheet.others[place].is_worked_out)
            columns.push_back({sheet.others[place].heading,
                               [&, place](size_t i) { return std::string(sheet.moves[i].others[place]); }, true});
    }
    if (!sheet.character.empty()) columns.push_back({"character", [&](size_t) { return sheet.character; }, true});
    return columns;
}

template <typename Rule>
std::string basis_text(const Choice<Rule>& choice, const std::string& name) {
    const std::string fit = choice.rows > 0 ? fmt::format("it fits {} of the sheet's {}", choice.fits,
                                                          counted(static_cast<size_t>(choice.rows), "figure"))
                                            : "the sheet has no figure to test it by";
    return fmt::format("{}, {}: {}", name, name_of(choice.basis), fit);
}

View section_view(const char* title, std::vector<std::string> lines) {
    return {{"title", title}, {"lines", View::streamed(std::move(lines))}};
}

WrittenTable written_sheet(const SheetReport& report) {
    return {Path(report.data.sheet.file).filename().string(),
            report_columns(report, kMostAnswers),
            report.data.moves.size(),
            "A punish or a link is followed by its width in ticks.",
            {section_view("Convention", convention_lines(report.data)),
             section_view("Disagreements", disagreement_lines(report)), section_view("Pitfalls", pitfall_lines(report)),
             section_view("String", string_lines(report))}};
}

}  // namespace

std::vector<ReportColumn> report_columns(const SheetReport& report, size_t most_named) {
    return columns_of(report, most_named, true);
}

std::vector<std::string> ignored_columns(const FrameSheet& sheet) {
    std::vector<std::string> headings;
    for (const size_t place : sheet.filled_others()) {
        const OtherColumn& column = sheet.others[place];
        if (column.is_ignored && !column.is_worked_out) headings.push_back(column.heading);
    }
    return headings;
}

std::vector<std::string> convention_lines(const FrameData& data) {
    const Convention& convention = data.convention;
    std::vector<std::string> lines{
        fmt::format("total = {} ({}).", convention.total_formula(),
                    basis_text(convention.startup, startup_names()[static_cast<size_t>(convention.startup.rule)])),
        fmt::format("advantage = {} ({}).", convention.advantage_formula(),
                    basis_text(convention.left, left_to_play_names()[static_cast<size_t>(convention.left.rule)]))};
    if (data.sheet.is_counted)
        lines = {
            "Counted from footage: the startup is the hitmark, and the recovery all that follows it. Footage does not "
            "show the active ticks."};
    if (data.safety.basis != Basis::Assumed) lines.push_back(safety_line(data.safety));
    return lines;
}

std::string safety_line(const SafetyRule& rule) {
    const std::string why =
        rule.fastest.empty()
            ? "as given"
            : fmt::format("since the fastest move, {}, hits on tick {}; --safe and --punishable set others",
                          rule.fastest, number_text(rule.reach, 1));
    return fmt::format("On block at 60 Hz, {} or better is safe and {} or worse punishable, {}.",
                       number_text(rule.safe, 1), number_text(rule.punishable, 1), why);
}

std::vector<std::string> disagreement_lines(const SheetReport& report) {
    std::vector<std::string> lines;
    for (const auto& [move, column, published, worked] : report.disagreements) {
        lines.push_back(fmt::format(
            "{}: {} is published as {}, and works out to {}", report.data.sheet.moves[move].title(), name_of(column),
            figure_text(published, column != Column::Total), figure_text(worked, column != Column::Total)));
    }
    return lines;
}

std::vector<std::string> pitfall_lines(const SheetReport& report) {
    std::vector<std::string> lines;
    for (const Pitfall& pitfall : report.pitfalls)
        lines.push_back(report.data.sheet.moves[pitfall.move].title() + ": " + pitfall.text);
    return lines;
}

std::vector<std::string> string_lines(const SheetReport& report) {
    std::vector<std::string> lines;
    for (const StringStep& step : report.string) {
        std::string blocked = step.gap ? step.verdict : "unknown, for a figure that is not one number";
        if (step.gap > 0) blocked += fmt::format(", with a gap of {}", *step.gap);
        if (step.fastest) blocked += ", against " + report.defender().sheet.moves[*step.fastest].name;
        const char* const hit = step.combos.value_or(false) ? "a combo" : "no combo";
        lines.push_back(fmt::format("{} {} {}: on block, {}; on hit, {}", report.data.sheet.moves[step.from].name,
                                    step.is_cancelled ? "cancelled into" : "then",
                                    report.data.sheet.moves[step.to].name, blocked, step.combos ? hit : "unknown"));
    }
    return lines;
}

std::string change_line(const SheetChange& change) {
    using Kind = SheetChange::Kind;
    const std::string name = SheetMove{change.name, change.character}.title();
    if (change.kind == Kind::Added || change.kind == Kind::Removed)
        return name + (change.kind == Kind::Added ? ": added" : ": removed");
    if (change.kind == Kind::Crossed) return name + ": " + change.remark;
    const auto text = [&](const SheetCell& cell) {
        if (cell.number) return figure_text(cell.number, change.field == "onHit" || change.field == "onBlock");
        return cell.text.empty() ? "blank" : cell.text;
    };
    const char* note = change.kind == Kind::Followed ? " (worked out)" : "";
    if (change.kind == Kind::Restated) note = " (the same figures)";
    return fmt::format("{}: {} {} to {}{}{}", name, change.field, text(change.before), text(change.after), note,
                       change.remark.empty() ? "" : "; " + change.remark);
}

std::string frame_sheet_csv(const SheetReport& report) {
    const std::vector<ReportColumn> columns = columns_of(report, kMostAnswers, false);
    std::string text = csv_text({headings_of(columns)});
    for (size_t i = 0; i < report.data.moves.size(); ++i) text += csv_line(row_of(columns, i));
    return text;
}

std::string frame_sheet_markdown(const SheetReport& report) {
    return table_markdown(written_sheet(report));
}

std::string frame_sheet_wiki(const SheetReport& report) {
    return table_wiki(written_sheet(report));
}

void write_frame_sheet_xlsx(const SheetReport& report, const Path& file) {
    write_table_xlsx(written_sheet(report), file);
}

}  // namespace framewise
