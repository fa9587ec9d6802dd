#include "reference/report/evidence_panels.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"
#include "reference/report/html.h"

namespace framewise {
namespace {

/// A browser still opens this at once. The table's own evidence is asked for first.
constexpr size_t kMostPictureBytes = 32 * kMebibyte;

/// From the JPEG's frame header.
std::pair<int, int> size_of_jpeg(const std::string& bytes) {
    const auto word = [&](size_t at) {
        return static_cast<unsigned char>(bytes.at(at)) * 256 + static_cast<unsigned char>(bytes.at(at + 1));
    };
    size_t at = 2;
    while (word(at) != 0xFFC0) at += 2 + static_cast<size_t>(word(at + 2));
    return {word(at + 7), word(at + 5)};
}

std::string curve_figure(const RootTrack& take) {
    constexpr double kWidth = 640;
    constexpr double kHeight = 200;
    constexpr size_t kMostPoints = 120;
    std::array<std::vector<double>, 2> lines;
    const size_t count = std::min(take.position.size(), kMostPoints);
    for (size_t i = 0; i < count; ++i) {
        const Vec3 moved =
            take.position[i * (take.position.size() - 1) / std::max<size_t>(count - 1, 1)] - take.position.front();
        lines[0].push_back(length(level(moved)));
        lines[1].push_back(moved.y);
    }
    const double least = std::ranges::min(lines[1]);
    const double most = std::max({std::ranges::max(lines[0]), std::ranges::max(lines[1]), least + 0.1});
    const auto height_of = [&](double value) { return kHeight * (most - value) / (most - least); };
    std::string svg = fmt::format(
        R"(<svg class="curve" role="img" viewBox="-60 -16 {} {}"><path class="axis" d="M0 0V{}M0 {:.1f}H{}"/>)",
        kWidth + 190, kHeight + 46, kHeight, height_of(0), kWidth);
    // The two labels are kept a line apart.
    const double apart = std::max(16 - std::abs(height_of(lines[0].back()) - height_of(lines[1].back())), 0.0);
    for (size_t line = 0; line < lines.size(); ++line) {
        std::string points;
        for (size_t i = 0; i < count; ++i)
            points += fmt::format("{:.1f},{:.1f} ",
                                  kWidth * static_cast<double>(i) / static_cast<double>(std::max<size_t>(count - 1, 1)),
                                  height_of(lines.at(line)[i]));
        const char* const name = line == 0 ? "ground" : "rise";
        svg += fmt::format(R"(<polyline class="{0}" points="{1}"/><text x="{2}" y="{3:.1f}">{0} {4}</text>)", name,
                           points, kWidth + 8, height_of(lines.at(line).back()) + 4 - (line == 0 ? apart : 0),
                           number_text(lines.at(line).back(), 3));
    }
    for (const double value : {least, most})
        svg += fmt::format(R"(<text class="end" x="-8" y="{:.1f}">{}</text>)", height_of(value) + 4,
                           number_text(value, 2));
    svg += fmt::format(R"(<text y="{0}">0 s</text><text class="end" x="{1}" y="{0}">{2} s</text></svg>)", kHeight + 22,
                       kWidth, number_text(take.seconds, 3));
    return fmt::format("<figure>{}<figcaption>The root, {}, from where it starts, in {}{}.</figcaption></figure>", svg,
                       markup_text(take.root), take.units == ClipUnits::Metres ? "metres" : "the clip's own units",
                       take.ends_only ? ". The file holds only its two ends" : "");
}

std::string standing_tag(const Reading& reading, Standing standing) {
    if (!reading.field.is_in_the_table()) return "";
    if (!standing.agrees)
        return html_tag("bad", standing.adopted ? "≠ adopted, and disagrees with another" : "≠ disagrees");
    if (reading.only_names_a_field()) return html_tag("plain", "no check");
    return standing.adopted ? html_tag("good", "✓ adopted") : html_tag("plain", "✓ cross-check");
}

}  // namespace

std::string EvidencePanels::figure(const std::string& exhibit) {
    if (const auto curve = contents_.curves.find(exhibit); curve != contents_.curves.end())
        return curve_figure(curve->second);
    if (const auto known = figures_.find(exhibit); known != figures_.end()) return known->second;
    const std::string jpeg = pictures_.size() < kMostPictureBytes ? contents_.picture(exhibit) : "";
    if (jpeg.empty())
        return "<p class=\"faint\">This page has no room for its picture: <code>framewise measure SPEC --evidence "
               "DIR</code> draws it.</p>";
    const auto [width, height] = size_of_jpeg(jpeg);
    const size_t number = figures_.size();
    pictures_ += fmt::format(R"(<image id="picture-{}" width="{}" height="{}" href="data:image/jpeg;base64,)", number,
                             width, height);
    pictures_ += base64_of(jpeg);
    pictures_ += "\"/>\n";
    return figures_[exhibit] = fmt::format(
               R"(<figure><svg role="img" aria-label="Evidence from the recording" viewBox="0 0 {0} {1}" style="max-width:{0}px"><use href="#picture-{2}"/></svg></figure>)",
               width, height, number);
}

std::string EvidencePanels::add(const std::string& title, const std::string& lead,
                                const std::vector<size_t>& readings) {
    std::string id = fmt::format("evidence-{}", ++count_);
    panels_ += fmt::format(
        R"(<aside class="panel" id="{}"><a class="shade" href="#_" aria-hidden="true" tabindex="-1"></a><div><a class="close" href="#_">Close</a><h3>{}</h3>{})",
        id, markup_text(title), lead);
    std::set<std::string> shown;
    for (const size_t i : readings) {
        const Reading& reading = contents_.findings.readings[i];
        std::vector<std::string> paths;
        std::ranges::transform(reading.origin.inputs, std::back_inserter(paths), &Input::path);
        panels_ += fmt::format(
            "<h4>{} {} {}</h4><p>{}<br><span class=\"faint\">{}{}</span></p>",
            estimate_text(reading.estimate, reading.field), html_tag("source", name_of(reading.origin.source)),
            standing_tag(reading, contents_.ranked.standings[i]), markup_text(reading.evidence),
            markup_text(reading.origin.method), paths.empty() ? "" : ": " + markup_text(join(paths, ", ")));
        for (const std::string& exhibit : reading.exhibits) {
            if (shown.insert(exhibit).second) panels_ += figure(exhibit);
        }
    }
    panels_ += "</div></aside>\n";
    return id;
}

std::string EvidencePanels::html() const {
    return panels_ + "<svg class=\"store\" aria-hidden=\"true\"><defs>\n" + pictures_ + "</defs></svg>\n";
}

}  // namespace framewise
