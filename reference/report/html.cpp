#include "reference/report/html.h"

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {

std::string html_table(const std::vector<std::string>& heading, const std::vector<std::vector<std::string>>& rows) {
    if (rows.empty()) return "";
    std::string html = "<div class=\"scroll\"><table><thead><tr>";
    for (const std::string& cell : heading) html += "<th>" + cell + "</th>";
    html += "</tr></thead><tbody>\n";
    for (const std::vector<std::string>& row : rows) {
        html += "<tr><th scope=\"row\">" + row.front() + "</th>";
        for (size_t i = 1; i < row.size(); ++i) html += "<td>" + row[i] + "</td>";
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

std::string html_list(const std::vector<std::string>& lines) {
    std::string items;
    for (const std::string& line : lines) items += "<li>" + markup_text(line) + "</li>\n";
    return items.empty() ? "" : "<ul>" + items + "</ul>\n";
}

std::string html_tag(std::string_view kind, std::string_view word) {
    return fmt::format(R"(<span class="tag {}">{}</span>)", kind, markup_text(word));
}

std::string html_details(const std::string& summary, const std::string& inside, bool is_open) {
    return fmt::format("<details{}><summary>{}</summary>{}</details>\n", is_open ? " open" : "", summary, inside);
}

}  // namespace framewise
