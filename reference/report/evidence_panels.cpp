#include "reference/report/evidence_panels.h"

#include <algorithm>

#include "core/text.h"
#include "reference/report/root_curve.h"

namespace framewise {
namespace {

/// A browser still opens a page of this size at once.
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

std::string panel_id(size_t place) {
    return "evidence-" + std::to_string(place + 1);
}

View standing_view(const Reading& reading, Standing standing) {
    const auto tag = [](const char* kind, const char* words) -> View { return {{"kind", kind}, {"words", words}}; };
    if (!reading.field.is_ranked()) return false;
    if (!standing.agrees) return tag("bad", standing.adopted ? "≠ adopted, and disagrees with another" : "≠ disagrees");
    if (reading.only_names_a_field()) return tag("plain", "no check");
    return standing.adopted ? tag("good", "✓ adopted") : tag("plain", "✓ cross-check");
}

}  // namespace

void EvidencePanels::fetch_picture(const std::string& exhibit) {
    if (contents_.curves.contains(exhibit) || frames_.contains(exhibit) || picture_bytes_ >= kMostPictureBytes) return;
    const std::string jpeg = contents_.picture(exhibit);
    if (jpeg.empty()) return;
    const auto [width, height] = size_of_jpeg(jpeg);
    const View frame{
        {"number", pictures_.size()}, {"width", std::to_string(width)}, {"height", std::to_string(height)}};
    const std::string base64 = base64_of(jpeg);
    picture_bytes_ += base64.size();
    pictures_.push_back(frame.with({{"base64", base64}}));
    frames_.emplace(exhibit, frame);
}

std::string EvidencePanels::add(Panel panel) {
    for (const auto& [reading, standing] : panel.readings) {
        for (const std::string& exhibit : reading->exhibits) fetch_picture(exhibit);
    }
    panels_.push_back(std::move(panel));
    return panel_id(panels_.size() - 1);
}

std::string EvidencePanels::add(std::string title, View value, const std::vector<size_t>& readings) {
    Panel panel{std::move(title), std::move(value), false, {}};
    for (const size_t i : readings)
        panel.readings.emplace_back(&contents_.findings.readings[i], contents_.ranked.standings[i]);
    return add(std::move(panel));
}

std::string EvidencePanels::add_move(const MoveName& name, View opening) {
    const RankedMoves& moves = contents_.moves;
    Panel panel{name.title(), false, std::move(opening), {}};
    for (const size_t i : moves.places.at(name))
        panel.readings.emplace_back(&moves.findings.readings[i], moves.standings[i]);
    std::ranges::stable_sort(panel.readings, {}, [](const Judged& each) {
        return std::pair{each.first->field.order, each.first->origin.source};
    });
    return add(std::move(panel));
}

View EvidencePanels::exhibit_view(const std::string& exhibit) const {
    if (const auto curve = contents_.curves.find(exhibit); curve != contents_.curves.end())
        return {{"curve", root_curve_view(curve->second)}};
    if (const auto frame = frames_.find(exhibit); frame != frames_.end()) return {{"picture", frame->second}};
    return {{"has_no_room", true}};
}

View EvidencePanels::reading_view(const Judged& judged, std::set<std::string>& shown) const {
    const Reading& reading = *judged.first;
    std::vector<std::string> paths;
    for (const Input& input : reading.origin.inputs) paths.push_back(input.path);
    std::vector<View> exhibits;
    for (const std::string& exhibit : reading.exhibits) {
        if (shown.insert(exhibit).second) exhibits.push_back(exhibit_view(exhibit));
    }
    return {{"estimate", estimate_text(reading.estimate, reading.field)},
            {"source", name_of(reading.origin.source)},
            {"standing", standing_view(reading, judged.second)},
            {"figure", reading.field.is_of_a_move() ? reading.field.name : ""},
            {"evidence", reading.evidence},
            {"method", reading.origin.method},
            {"paths", join(paths, ", ")},
            {"exhibits", std::move(exhibits)}};
}

View EvidencePanels::panels_view() const {
    return View::streamed(panels_.size(), [this](size_t place) -> View {
        const Panel& panel = panels_[place];
        // A value can have thousands of readings, each with a curve.
        const auto reading_at = [this, &panel, shown = std::make_shared<std::set<std::string>>()](size_t i) {
            return reading_view(panel.readings[i], *shown);
        };
        return {{"id", panel_id(place)},
                {"title", panel.title},
                {"value", panel.value},
                {"move", panel.move},
                {"readings", View::streamed(panel.readings.size(), reading_at)}};
    });
}

View EvidencePanels::pictures_view() const {
    return View::streamed(pictures_.size(), [this](size_t place) { return pictures_[place]; });
}

}  // namespace framewise
