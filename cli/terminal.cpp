#include "cli/terminal.h"

#include <iostream>

#include "cli/progress_bar.h"
#include "core/text.h"

namespace framewise {

void print_table(const Rows& rows) {
    std::cout << table_text(rows);
}

void print_line(const std::string& text) {
    std::cout << one_line(text) << '\n';
}

void print_json(const Json& document) {
    std::cout << json_text(document);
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
