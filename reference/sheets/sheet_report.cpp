#include "reference/sheets/sheet_report.h"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "core/csv.h"
#include "core/text.h"
#include "reference/pages/markdown.h"

namespace framewise {
namespace {

using Rows = std::vector<std::vector<std::string>>;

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

class RowMaker {
public:
    RowMaker(const SheetReport& report, bool is_signed) : report_(report), data_(report.data), is_signed_(is_signed) {}

    Rows make(size_t most_named) {
        rows_.resize(data_.moves.size() + 1);
        add("character", [&](size_t i) { return data_.sheet.moves[i].character; });
        add("name", [&](size_t i) { return data_.sheet.moves[i].name; });
        for (size_t column = 0; column < column_names().size(); ++column)
            add(column_names()[column], [&](size_t i) { return cell_text(i, static_cast<Column>(column)); });
        add("clip", [&](size_t i) { return data_.sheet.moves[i].clip; });
        for (const Column side : {Column::OnHit, Column::OnBlock}) {
            const std::string where = side == Column::OnHit ? " on hit" : " on block";
            for (const auto& [kind, member] : {std::pair{"effective", &Outlook::effective},
                                               {"meaty", &Outlook::meaty},
                                               {"cancelled", &Outlook::cancelled}}) {
                add(kind + where, [&, figure = member](size_t i) {
                    const Outlook& outlook = data_.moves[i].on(side);
                    return figure == &Outlook::effective && outlook.effective == outlook.advantage
                               ? ""
                               : figure_text(outlook.*figure, is_signed_);
                });
            }
        }
        add("safety", [&](size_t i) { return name_of(data_.moves[i].safety); });
        add("punished by", [&](size_t i) {
            return answers_text(punishes_of(data_, i, report_.defender()), report_.defender(), most_named);
        });
        add("links to", [&](size_t i) { return answers_text(links_from(data_, i), data_, most_named); });
        return rows_;
    }

private:
    void add(const std::string& heading, const std::function<std::string(size_t)>& text_of) {
        std::vector<std::string> cells{heading};
        for (size_t i = 0; i < data_.moves.size(); ++i) cells.push_back(text_of(i));
        if (std::all_of(cells.begin() + 1, cells.end(), [](const std::string& cell) { return cell.empty(); })) return;
        for (size_t i = 0; i < cells.size(); ++i) rows_[i].push_back(cells[i]);
    }

    /// A blank total or advantage is filled with the one that was worked out.
    [[nodiscard]] std::string cell_text(size_t i, Column column) const {
        const SheetCell& cell = data_.sheet.moves[i].cell(column);
        const bool is_advantage = column == Column::OnHit || column == Column::OnBlock;
        std::optional<int> figure = cell.number;
        if (cell.terms.empty() && is_advantage) figure = data_.moves[i].on(column).worked;
        if (cell.terms.empty() && column == Column::Total) figure = data_.moves[i].worked_total;
        return figure ? figure_text(figure, is_advantage && is_signed_) : cell.text;
    }

    const SheetReport& report_;
    const FrameData& data_;
    bool is_signed_;
    Rows rows_;
};

template <typename Rule>
std::string basis_text(const Choice<Rule>& choice, const std::string& name) {
    const std::string fit = choice.rows > 0 ? fmt::format("it fits {} of the sheet's {}", choice.fits,
                                                          counted(static_cast<size_t>(choice.rows), "figure"))
                                            : "the sheet has no figure to test it by";
    return fmt::format("{}, {}: {}", name, name_of(choice.basis), fit);
}

std::string section(const char* title, const std::vector<std::string>& lines) {
    std::string text = lines.empty() ? "" : fmt::format("\n## {}\n\n", title);
    for (const std::string& line : lines) text += "- " + markdown_text(line) + "\n";
    return text;
}

}  // namespace

Rows sheet_rows(const SheetReport& report, size_t most_named) {
    return RowMaker(report, true).make(most_named);
}

std::vector<std::string> convention_lines(const FrameData& data) {
    const Convention& convention = data.convention;
    if (data.sheet.is_counted)
        return {
            "Counted from footage: the startup is the hitmark, and the recovery all that follows it. Footage does not "
            "show the active ticks."};
    return {fmt::format("total = {} ({}).", convention.total_formula(),
                        basis_text(convention.startup, startup_names()[static_cast<size_t>(convention.startup.rule)])),
            fmt::format("advantage = {} ({}).", convention.advantage_formula(),
                        basis_text(convention.left, left_to_play_names()[static_cast<size_t>(convention.left.rule)]))};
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
        if (cell.number) return figure_text(cell.number, change.field.starts_with("on"));
        return cell.text.empty() ? "blank" : cell.text;
    };
    return fmt::format("{}: {} {} to {}{}{}", name, change.field, text(change.before), text(change.after),
                       change.kind == Kind::Followed ? " (worked out)" : "",
                       change.remark.empty() ? "" : "; " + change.remark);
}

std::string frame_sheet_csv(const SheetReport& report) {
    return csv_text(RowMaker(report, false).make(kMostAnswers));
}

std::string frame_sheet_markdown(const SheetReport& report) {
    Rows rows = sheet_rows(report, kMostAnswers);
    for (std::vector<std::string>& row : rows) std::ranges::transform(row, row.begin(), markdown_text);
    return fmt::format("# {}\n\n{}\nA punish or a link is followed by its width in ticks.\n",
                       markdown_text(Path(report.data.sheet.file).filename().string()), markdown_table(rows)) +
           section("Convention", convention_lines(report.data)) + section("Disagreements", disagreement_lines(report)) +
           section("Pitfalls", pitfall_lines(report)) + section("String", string_lines(report));
}

}  // namespace framewise
