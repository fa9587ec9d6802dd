#include "extract/table/workbook/worksheets.h"

#include <array>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

std::string cell_address(size_t column, size_t row_number) {
    constexpr size_t kLetters = 26;
    std::string letters;
    for (size_t rest = column + 1; rest > 0; rest = (rest - 1) / kLetters)
        letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % kLetters));
    return letters + std::to_string(row_number);
}

}  // namespace

WorksheetGrid::WorksheetGrid(const std::string& name, CellBudget& budget)
    : grid_{fmt::format("worksheet \"{}\"", name), {name}}, budget_(budget) {}

void WorksheetGrid::start_row(size_t place) {
    row_ = {place, place + 1};
}

void WorksheetGrid::add_text(size_t column, std::string_view text) {
    budget_.add(row_, column, text);
}

void WorksheetGrid::add_number(size_t column, std::string_view stored) {
    const bool is_whole = stored.find_first_of(".eE") == std::string_view::npos;
    const std::optional<double> value = is_whole ? std::nullopt : parse_number(stored);
    add_text(column, value ? fmt::format("{:.15g}", *value) : std::string(stored));
}

void WorksheetGrid::add_fault(size_t column, CellFault fault) {
    // A blank total or advantage is worked out, which is what its formula would have done.
    constexpr std::array kShown{"(a date)", "", "(an error)"};
    add_text(column, kShown.at(static_cast<size_t>(fault)));
    budget_.spend(sizeof(std::string));
    faults_[fault].push_back(cell_address(column, row_.number));
}

void WorksheetGrid::end_row(size_t repeats) {
    for (size_t i = 0; i < repeats && !row_.cells.empty(); ++i) {
        if (i > 0) budget_.spend(row_.cells.bytes());
        budget_.add(grid_, GridRow{row_.place + i, row_.number + i, row_.cells});
    }
}

Grid WorksheetGrid::finish() {
    constexpr std::array kWarnings{
        "a date or a time of day gives no figure. If 3-5 was typed, format the cell as text and type it again",
        "a formula with no stored result is read as blank. Open the workbook in a spreadsheet, and save it",
        "a formula's error gives no figure"};
    for (const auto& [fault, cells] : faults_)
        grid_.warnings.push_back(fmt::format("{}: {}", some_of(cells), kWarnings.at(static_cast<size_t>(fault))));
    return std::move(grid_);
}

}  // namespace framewise
