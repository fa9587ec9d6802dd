#include "reference/report/sheet_bars.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "reference/report/html.h"

namespace framewise {
namespace {

constexpr std::array kParts{Column::Startup, Column::Active, Column::Recovery};

double drawn_ticks(const SheetMove& move) {
    double ticks = 0;
    for (const Column part : kParts) ticks += move.number(part).value_or(0);
    return ticks;
}

/// A part that is not one number has its text in a dashed box of no scale.
std::string bar_of(const SheetMove& move, double full_ticks) {
    std::string bar = "<div class=\"bar\">";
    for (const Column part : kParts) {
        const SheetCell& cell = move.cell(part);
        if (cell.number) {
            bar += fmt::format(R"(<span class="{0}" title="{0}" style="width:{1:.2f}%">{2}</span>)", name_of(part),
                               100 * *cell.number / std::max(full_ticks, drawn_ticks(move)), *cell.number);
        } else if (!cell.terms.empty()) {
            bar += fmt::format(R"(<span class="unscaled" title="{}">{}</span>)", name_of(part), markup_text(cell.text));
        }
    }
    return bar + (drawn_ticks(move) > full_ticks ? "<span title=\"longer than the scale\">»</span></div>" : "</div>");
}

std::string figure_html(const SheetCell& cell, std::optional<int> worked, bool is_signed) {
    const std::optional<int> figure = cell.terms.empty() ? worked : cell.number;
    if (!figure) return markup_text(cell.text);
    const std::string text = fmt::format("{}{}", is_signed && *figure > 0 ? "+" : "", *figure);
    return cell.number ? text : "<i title=\"worked out\">" + text + "</i>";
}

}  // namespace

std::string sheet_bars_html(const SheetReport& sheet) {
    const FrameData& data = sheet.data;
    std::vector<double> lengths;
    std::ranges::transform(data.sheet.moves, std::back_inserter(lengths), drawn_ticks);
    // One super move must not shrink all the rest.
    const double full_ticks = std::max(std::min(1.5 * quantile(lengths, 0.9), quantile(lengths, 1)), 40.0);
    std::vector<std::vector<std::string>> rows;
    for (size_t i = 0; i < data.moves.size(); ++i) {
        const SheetMove& move = data.sheet.moves[i];
        const MoveData& worked = data.moves[i];
        const char* const kind = std::array{"", "good", "plain", "bad"}.at(static_cast<size_t>(worked.safety));
        rows.push_back({markup_text(move.title()), bar_of(move, full_ticks),
                        figure_html(move.cell(Column::Total), worked.worked_total, false),
                        figure_html(move.cell(Column::OnHit), worked.on_hit.worked, true),
                        figure_html(move.cell(Column::OnBlock), worked.on_block.worked, true),
                        worked.safety == Safety::Unknown ? "" : html_tag(kind, name_of(worked.safety))});
    }
    const std::string legend =
        R"(<div class="bar legend"><span class="startup">startup</span><span class="active">active</span><span class="recovery">recovery</span></div>)";
    return html_table({"move", legend, "total", "on hit", "on block", ""}, rows) + html_list(convention_lines(data)) +
           html_list(disagreement_lines(sheet)) + html_list(pitfall_lines(sheet));
}

}  // namespace framewise
