#include "extract/clip/unity/unity_yaml.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "core/text.h"

namespace framewise {
namespace {

constexpr size_t kIndentStep = 2;

struct Line {
    size_t start = 0;
    size_t end = 0;     ///< Past its newline.
    size_t indent = 0;  ///< The column of its first character, which may be a dash.
    std::string_view content;

    [[nodiscard]] bool opens_item() const { return content.starts_with("- "); }
};

Line line_at(std::string_view text, size_t start) {
    const size_t stop = std::min(text.find('\n', start), text.size());
    const std::string_view whole = text.substr(start, stop - start);
    const size_t indent = std::min(whole.find_first_not_of(' '), whole.size());
    return {start, std::min(stop + 1, text.size()), indent, whole.substr(indent)};
}

bool has_key(std::string_view content, std::string_view key) {
    return content.starts_with(key) && content.substr(key.size()).starts_with(':');
}

/// Where the block that `first` opens ends. Unity does not indent a list under its key.
size_t end_of_block(std::string_view text, const Line& first, size_t indent, bool is_item) {
    for (size_t at = first.end; at < text.size();) {
        const Line line = line_at(text, at);
        const bool inside = line.indent > indent || (line.indent == indent && line.opens_item() && !is_item);
        if (!inside && !trim(line.content).empty()) return at;
        at = line.end;
    }
    return text.size();
}

}  // namespace

std::optional<UnityBlock> UnityBlock::find(std::string_view key) const {
    const size_t wanted = indent_ + kIndentStep;
    // Only lines that hold the key are looked at. After "m_" it has a capital, which few lines do.
    const std::string_view sought = key.substr(key.starts_with("m_") ? 2 : 0);
    for (size_t at = text_.find(sought); at != std::string_view::npos;) {
        const size_t start = text_.rfind('\n', at) + 1;
        const Line line = line_at(text_, start);
        // An item's first key shares the line of its dash.
        const size_t dash = start == 0 && line.opens_item() ? kIndentStep : 0;
        if (line.indent + dash == wanted && has_key(line.content.substr(dash), key)) {
            return UnityBlock(text_.substr(start, end_of_block(text_, line, wanted, false) - start), wanted);
        }
        at = text_.find(sought, line.end);
    }
    return std::nullopt;
}

UnityBlock UnityBlock::at(std::string_view key) const {
    const std::optional<UnityBlock> found = find(key);
    if (!found) throw FileFault{fmt::format("cut short or damaged: {} is missing", key)};
    return *found;
}

std::vector<UnityBlock> UnityBlock::items(std::string_view key) const {
    std::vector<UnityBlock> items;
    const std::optional<UnityBlock> list = find(key);
    if (!list) return items;
    const std::string_view text = list->text_;
    for (size_t at = line_at(text, 0).end; at < text.size();) {
        const Line line = line_at(text, at);
        at = line.opens_item() ? end_of_block(text, line, line.indent, true) : line.end;
        if (line.opens_item()) items.emplace_back(text.substr(line.start, at - line.start), line.indent);
    }
    return items;
}

YAML::Node UnityBlock::value() const {
    std::string lines(text_);
    lines.replace(0, indent_, indent_, ' ');  // Blanks an item's dash.
    try {
        const YAML::Node parsed = YAML::Load(lines);
        return parsed.IsMap() && parsed.size() > 0 ? YAML::Node(parsed.begin()->second) : YAML::Node();
    } catch (const YAML::Exception& error) {
        constexpr size_t kLongestShown = 60;
        throw FileFault{fmt::format("cut short or damaged: {} in \"{}\"", error.msg,
                                    line_at(text_, 0).content.substr(0, kLongestShown))};
    }
}

std::string UnityBlock::text() const {
    const std::string_view written = trim(text_.substr(text_.find(':') + 1));
    // Unity leaves names bare that YAML would not allow so, such as "@Run" or "a: b".
    const bool bare =
        !written.starts_with('"') && !written.starts_with('\'') && written.find('\n') == std::string_view::npos;
    return bare ? std::string(written) : value().Scalar();
}

double UnityBlock::number() const {
    const double number = unity_number(value());
    if (!std::isfinite(number)) throw FileFault{fmt::format("damaged: \"{}\" is not finite", trim(text_))};
    return number;
}

std::optional<double> UnityBlock::plain_number() const {
    return parse_number(text_.substr(text_.find(':') + 1));
}

double UnityBlock::number_or(std::string_view key, double otherwise) const {
    const std::optional<UnityBlock> found = find(key);
    return found ? found->number() : otherwise;
}

Vec3 UnityBlock::vector() const {
    const YAML::Node parts = value();
    return {unity_number(parts["x"]), unity_number(parts["y"]), unity_number(parts["z"])};
}

std::string UnityBlock::reference() const {
    return value()["fileID"].as<std::string>("0");
}

std::vector<UnityObject> split_unity_objects(std::string_view text) {
    std::vector<UnityObject> objects;
    std::string id;
    bool stripped = false;
    for (size_t at = 0; at < text.size();) {
        const Line line = line_at(text, at);
        const std::string_view content = trim(line.content);
        at = line.end;
        if (content.starts_with("---")) {
            const std::vector<std::string> words = split(content.substr(content.find('&') + 1), " ");
            id = words.empty() ? "" : words.front();
            stripped = content.ends_with("stripped");
        } else if (line.indent == 0 && content.ends_with(':')) {
            at = end_of_block(text, line, 0, true);
            objects.push_back({std::string(content.substr(0, content.size() - 1)), id, stripped,
                               UnityBlock(text.substr(line.start, at - line.start), 0)});
        }
    }
    return objects;
}

double unity_number(const YAML::Node& scalar) {
    if (!scalar.IsDefined() || !scalar.IsScalar()) throw FileFault{"cut short or damaged: a number is missing"};
    std::string written = scalar.Scalar();
    std::ranges::replace(written, ',', '.');  // Some exporters follow the system's locale.
    if (written.ends_with("∞")) written = "Infinity";
    const std::optional<double> number = parse_number(written);
    if (!number) throw FileFault{fmt::format("damaged: \"{}\" is not a number", written.substr(0, 40))};
    return *number;
}

}  // namespace framewise
