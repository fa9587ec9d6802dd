#include "core/json_layout.h"

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {
namespace {

std::string compact_text(const Json& value, const std::string& indent) {
    constexpr size_t kLongestLine = 110;
    if (value.is_primitive() || value.empty()) return json_line(value);
    std::vector<std::string> parts;
    for (const auto& [key, member] : value.items())
        parts.push_back((value.is_object() ? json_quoted(key) + ": " : "") + compact_text(member, indent + "  "));
    const std::string open = value.is_object() ? "{" : "[";
    const std::string close = value.is_object() ? "}" : "]";
    const std::string line = join(parts, ", ");
    if (!indent.empty() && indent.size() + line.size() <= kLongestLine && line.find('\n') == std::string::npos)
        return open + line + close;
    return open + "\n  " + indent + join(parts, ",\n  " + indent) + "\n" + indent + close;
}

}  // namespace

std::string compact_json_text(const Json& value) {
    return compact_text(value, "") + "\n";
}

}  // namespace framewise
