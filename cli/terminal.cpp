#include "cli/terminal.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include <fmt/core.h>

#include "cli/progress_bar.h"
#include "core/text.h"

namespace framewise {
namespace {

size_t columns_of(const std::string& text) {
    size_t columns = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        // Chinese, Japanese and Korean begin with these bytes, and are twice as wide.
        if ((byte & 0xC0) != 0x80) columns += byte >= 0xE3 && byte <= 0xED ? 2 : 1;
    }
    return columns;
}

}  // namespace

void print_table(const Rows& rows) {
    if (rows.size() < 2) return;
    std::vector<size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_of(row[i]));
    }
    for (const auto& row : rows) {
        std::string line;
        for (size_t i = 0; i < row.size(); ++i) line += row[i] + std::string(widths[i] - columns_of(row[i]) + 2, ' ');
        print_line(line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

void print_line(const std::string& text) {
    std::cout << one_line(text) << '\n';
}

void print_json(const Json& document) {
    std::cout << json_text(document);
}

std::string fixed(std::optional<double> value, int decimals) {
    return value && std::isfinite(*value) ? fmt::format("{:.{}f}", rounded(*value, decimals), decimals) : "-";
}

int finish(const Diagnostics& diagnostics) {
    erase_progress_bar();
    const bool printed = static_cast<bool>(std::cout.flush());
    for (const auto& [label, problems] : {std::pair{"warning", &diagnostics.warnings},
                                          {"failed", &diagnostics.failures},
                                          {"error", &diagnostics.errors}}) {
        for (const Problem& problem : *problems) {
            std::cerr << label << ": " << one_line(problem.text()) << '\n';
            for (const std::string& line : split(problem.detail, "\n")) std::cerr << "  | " << one_line(line) << '\n';
        }
    }
    if (!printed) std::cerr << "error: standard output: cannot be written\n";
    if (!printed || !diagnostics.errors.empty()) return 2;
    return diagnostics.failures.empty() ? 0 : 1;
}

}  // namespace framewise
