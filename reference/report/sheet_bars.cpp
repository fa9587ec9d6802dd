#include "reference/report/sheet_bars.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/statistics.h"

namespace framewise {
namespace {

constexpr std::array kParts{Column::Startup, Column::Active, Column::Recovery};

double drawn_ticks(const SheetMove& move) {
    double ticks = 0;
    for (const Column part : kParts) ticks += move.number(part).value_or(0);
    return ticks;
}

/// The ticks that a bar of full width stands for.
double full_scale(const std::vector<SheetMove>& moves) {
    // One super move must not shrink all the rest, so the scale ends a little past the length of nine moves in ten.
    constexpr double kUsualQuantile = 0.9;
    constexpr double kRoom = 1.5;
    constexpr double kLeastTicks = 40;  // A sheet of jabs still looks quick.
    std::vector<double> lengths;
    std::ranges::transform(moves, std::back_inserter(lengths), drawn_ticks);
    return std::max(std::min(kRoom * quantile(lengths, kUsualQuantile), quantile(lengths, 1)), kLeastTicks);
}

/// A part that is not one number has its text, and no width.
std::vector<View> parts_view(const SheetMove& move, double full_ticks) {
    std::vector<View> parts;
    for (const Column part : kParts) {
        const SheetCell& cell = move.cell(part);
        if (cell.number) {
            const double percent = 100 * *cell.number / std::max(full_ticks, drawn_ticks(move));
            parts.push_back({{"part", name_of(part)},
                             {"text", std::to_string(*cell.number)},
                             {"percent", fmt::format("{:.2f}", percent)}});
        } else if (!cell.terms.empty()) {
            parts.push_back({{"part", name_of(part)}, {"text", cell.text}});
        }
    }
    return parts;
}

View figure_view(const SheetCell& cell, std::optional<int> worked, bool is_signed) {
    const std::optional<int> figure = cell.terms.empty() ? worked : cell.number;
    if (!figure) return {{"text", cell.text}};
    return {{cell.number ? "text" : "worked_out", (is_signed && *figure > 0 ? "+" : "") + std::to_string(*figure)}};
}

View move_view(const SheetMove& move, const MoveData& worked, double full_ticks) {
    constexpr std::array kSafetyKinds{"", "good", "plain", "bad"};
    return {{"title", move.title()},
            {"parts", parts_view(move, full_ticks)},
            {"overflows", drawn_ticks(move) > full_ticks},
            {"figures", std::vector<View>{figure_view(move.cell(Column::Total), worked.worked_total, false),
                                          figure_view(move.cell(Column::OnHit), worked.on_hit.worked, true),
                                          figure_view(move.cell(Column::OnBlock), worked.on_block.worked, true)}},
            {"safety_kind", kSafetyKinds.at(static_cast<size_t>(worked.safety))},
            {"safety", name_of(worked.safety)}};
}

}  // namespace

View sheet_bars_view(const SheetReport& sheet) {
    const FrameData& data = sheet.data;
    const auto move_at = [&data, full_ticks = full_scale(data.sheet.moves)](size_t i) {
        return move_view(data.sheet.moves[i], data.moves[i], full_ticks);
    };
    const auto notes = [](std::vector<std::string> lines) -> View {
        return {{"lines", View::streamed(std::move(lines))}};
    };
    return {{"file", data.sheet.file},
            {"moves", View::streamed(data.moves.size(), move_at)},
            {"notes", std::vector<View>{notes(convention_lines(data)), notes(disagreement_lines(sheet)),
                                        notes(pitfall_lines(sheet))}}};
}

}  // namespace framewise
