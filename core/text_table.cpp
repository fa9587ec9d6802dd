#include "core/text_table.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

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

std::string table_text(const Rows& rows) {
    if (rows.size() < 2) return "";
    std::vector<size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_of(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (size_t i = 0; i < row.size(); ++i) line += row[i] + std::string(widths[i] - columns_of(row[i]) + 2, ' ');
        text += one_line(line.substr(0, line.find_last_not_of(' ') + 1)) + '\n';
    }
    return text;
}

std::string fixed(std::optional<double> value, int decimals) {
    return value && std::isfinite(*value) ? fmt::format("{:.{}f}", rounded(*value, decimals), decimals) : "-";
}

}  // namespace framewise
